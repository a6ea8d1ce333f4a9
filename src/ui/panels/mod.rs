//! What several modes show.

pub mod analysis;
pub mod coach;
pub mod command;
pub mod exercise;
pub mod matchup;
pub mod move_list;
pub mod rules;
pub mod stage;
