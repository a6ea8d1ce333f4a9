//! What several modes show.

pub mod analysis;
pub mod boards;
pub mod coach;
pub mod command;
pub mod exercise;
pub mod lines;
pub mod matchup;
pub mod move_list;
pub mod opponents;
mod plate;
mod portrait;
pub mod rules;
pub mod stage;
