//! The tests of the rules. They stand outside the crate so that they can use `testing`, which depends on it.

mod draughts;
mod notation;
mod plain;
mod play;
