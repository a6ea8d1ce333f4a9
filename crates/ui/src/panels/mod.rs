//! What several modes show.

pub mod analysis;
pub mod boards;
pub mod cheer;
pub mod coach;
pub mod command;
pub mod exercise;
pub mod homework_marks;
pub mod lines;
pub mod matchup;
pub mod milestone;
pub mod move_list;
pub mod opponents;
pub mod picture;
mod plate;
pub mod portrait;
pub mod preparation;
pub mod rating_graph;
pub mod rule_steps;
pub mod rules;
pub mod stage;
pub mod star;
