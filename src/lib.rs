//! Checkers (English draughts) and Kōnane: the rules, a computer opponent, and game records.

pub mod engine;
pub mod record;
