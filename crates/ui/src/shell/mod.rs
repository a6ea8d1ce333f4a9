//! The frame around the modes: the menus, the notices, the settings, and the carrying out of commands.

pub(super) mod app;
mod appearance;
mod files;
mod layout;
mod menus;
mod notices;
mod perform;
mod preparation;
pub(super) mod report;
mod settings;
mod sheets;
mod top_bar;
mod when;

pub use self::appearance::{FIRST_WINDOW, SMALLEST_WINDOW};
