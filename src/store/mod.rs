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
pub(crate) mod progress;
pub(crate) mod reviews;
mod roster;
mod saved_game;
pub(crate) mod settings;
mod trouble;
mod user_files;
mod versioned;

pub(crate) use draft::{Draft, DraftFile};
pub(crate) use file_kind::FileKind;
pub(crate) use keeper::{Found, Keeper};
pub(crate) use leftovers::Leftovers;
pub(crate) use my_games::{Kept, Listing, MyGames, Shelf};
pub(crate) use roster::{BadName, Name, Profile, Roster};
pub(crate) use saved_game::{Aid, Ending, GameId, Players, SavedGame, Summary};
pub(crate) use trouble::Trouble;
pub(crate) use user_files::{
    add_games, delete_game, read_games, replace_unchanged, restore_game, save_back, save_beside, save_bytes,
    save_games, save_pdn, save_with,
};
use versioned::{Stored, load, save};

#[cfg(test)]
pub(crate) mod tests;
