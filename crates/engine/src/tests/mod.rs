//! The engine's tests.

mod book;
mod draw_rules;
mod ladder;
mod network;
mod opponents;
mod search;
mod solving;
