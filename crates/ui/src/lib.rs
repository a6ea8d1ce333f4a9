//! The window, on a desktop or in a page: it shows the session, and turns what the user does into commands. It must
//! never decide a rule of a game, search, store anything itself, or reach the system but through a [`Host`].
//!
//! Each folder imports only those that come after it: `shell`; `play`, `study`, `learn` and `dialogs`; `panels`;
//! `board`; `kit`, `sound` and `host`.

mod board;
mod dialogs;
mod host;
mod kit;
mod learn;
mod panels;
mod play;
mod shell;
mod sound;
mod study;
#[cfg(test)]
mod tests;

pub use self::host::{FileAnswer, FileDialogs, FileRequest, Host, Printer};
pub use self::kit::screen::expect_touch;
pub use self::kit::theme::install as install_theme;
pub use self::shell::app::App;
pub use self::shell::{FIRST_WINDOW, SMALLEST_WINDOW};
pub use self::sound::Sound;
