//! What makes the project's data and measures its engine: self-play, training, matches and benchmarks. It must never
//! be needed to play: only the console program uses it.

pub mod book;
pub mod coach_checks;
pub mod games_file;
mod header;
pub mod ladder;
pub mod matches;
pub mod players;
pub mod program;
pub mod proof;
pub mod puzzles;
pub mod samples;
pub mod self_play;
pub mod sprt;
#[cfg(test)]
mod tests;
pub mod trainer;
