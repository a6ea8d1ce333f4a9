//! Checkers (English draughts) and Kōnane: the rules, a computer opponent, and game records.

pub mod engine;
pub mod record;

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
