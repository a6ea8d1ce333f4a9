//! The engine's tests.

mod book;
mod draughts;
mod draw_rules;
mod ladder;
mod network;
mod opponents;
mod search;
mod solving;
