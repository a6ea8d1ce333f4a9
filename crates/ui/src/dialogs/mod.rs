//! What opens over the window. Each is handed only what it shows, and asks for anything more as a command.

pub mod about;
pub mod chooser;
pub mod club;
pub mod details;
pub mod diagram;
pub mod export;
mod game_search;
pub mod games;
pub mod library;
pub mod my_games;
pub mod play_on;
pub mod players;
pub mod question;
pub mod repertoire;
pub mod rules;
pub mod seats;
pub mod share;
pub mod shortcuts;
pub mod which_rules;
