//! The window. It shows the session and gives it commands, and is the only module that names egui.
//!
//! Each folder imports only those that come after it: `launch`; `shell`; `play`, `study`, `learn` and `dialogs`; `panels`;
//! `board`; `kit` and `sound`.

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
