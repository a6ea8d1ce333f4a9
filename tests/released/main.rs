//! The commands and the protocol, used as an outside script uses them.
//!
//! A change that needs one of these tests altered breaks somebody's program.

mod book;
mod commands;
mod console;
mod explorer;
mod flags;
mod hub;
mod ladder;
mod matches;
mod my_games;
mod protocol;
mod replacing;
