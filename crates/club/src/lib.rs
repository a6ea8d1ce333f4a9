//! A club: its tournaments and homework, which are worked out from a [`Log`], and the lists of names that make a class.
//! It must never touch a file, read a clock or know what a puzzle holds.

pub mod homework;
mod log;
pub mod names;
mod pairing;
pub mod standings;
#[cfg(test)]
mod tests;
pub mod tournament;

pub use self::log::{Club, Event, Id, Log};

/// The most letters in the title of a tournament or of homework.
pub const LONGEST_TITLE: usize = 40;
