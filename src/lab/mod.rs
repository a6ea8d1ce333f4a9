//! What makes the project's data and measures its engine: self-play, training, matches and benchmarks.

pub(crate) mod book;
pub(crate) mod coach_checks;
pub(crate) mod games_file;
mod header;
pub(crate) mod ladder;
pub(crate) mod matches;
pub(crate) mod players;
pub(crate) mod program;
pub(crate) mod proof;
pub(crate) mod puzzles;
pub(crate) mod samples;
pub(crate) mod self_play;
pub(crate) mod sprt;
#[cfg(test)]
mod tests;
pub(crate) mod trainer;
