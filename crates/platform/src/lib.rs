//! Files and folders, as each system has them. It must never know of games.

pub mod file_system;
pub mod folders;
