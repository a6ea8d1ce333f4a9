//! Checkers (English draughts) and Kōnane: the rules, a computer opponent, and game records.

#[cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "the console only lists the players"))]
mod career;
mod cli;
mod coach;
pub mod engine;
mod export;
mod file_system;
mod folders;
mod lab;
pub mod record;
#[cfg(feature = "gui")]
mod session;
#[cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "the console only reads My games"))]
mod store;
#[cfg(feature = "gui")]
mod ui;

#[doc(hidden)]
pub use cli::run as run_console;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub use ui::launch::run as run_window;
