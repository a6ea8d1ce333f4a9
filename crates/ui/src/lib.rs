//! The window: it shows the session, and turns what the user does into commands. It must never decide a rule of a game,
//! search, or store anything itself, and no other crate may name egui.
//!
//! Each folder imports only those that come after it: `launch`; `shell`; `play`, `study`, `learn` and `dialogs`;
//! `panels`; `board`; `kit` and `sound`.

mod board;
mod dialogs;
mod kit;
pub mod launch;
mod learn;
mod panels;
mod play;
mod shell;
mod sound;
mod study;
#[cfg(test)]
mod tests;
