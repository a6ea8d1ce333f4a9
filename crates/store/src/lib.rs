//! What Leapstone keeps on disk: settings, the games in progress, Study's draft, progress, My games and their
//! reviews, for each named player.

mod atomic;
mod autosave;
mod draft;
mod file_kind;
mod files;
mod keeper;
mod leftovers;
mod my_games;
pub mod progress;
pub mod reviews;
mod roster;
mod saved_game;
pub mod settings;
mod trouble;
mod user_files;
mod versioned;

pub use draft::{Draft, DraftFile};
pub use file_kind::FileKind;
pub use keeper::{Found, Keeper};
pub use leftovers::Leftovers;
pub use my_games::{Kept, Listing, MyGames, Shelf};
pub use roster::{BadName, Name, Profile, Roster};
pub use saved_game::{Aid, Ending, GameId, Players, SavedGame, Summary};
pub use trouble::Trouble;
pub use user_files::{
    add_games, delete_game, read_games, replace_unchanged, restore_game, save_back, save_beside, save_bytes,
    save_games, save_pdn, save_with,
};
use versioned::{Stored, load, save};

#[cfg(test)]
pub mod tests;
