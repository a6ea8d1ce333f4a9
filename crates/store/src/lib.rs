//! What Leapstone keeps for each named player: settings, the games in progress, Study's draft, progress, My games and
//! their reviews. It also writes backups, and the files that a user names. It must never lose what a person made, and
//! reaches files only through [`platform::Storage`].

pub mod analysis;
mod autosave;
mod backup;
mod club;
mod deleted;
mod draft;
mod file_kind;
mod files;
pub mod journal;
mod my_games;
mod player_store;
pub mod progress;
pub mod reviews;
mod roster;
mod saved_game;
mod scores;
mod seats;
pub mod settings;
mod trouble;
mod user_files;
mod versioned;

pub use self::club::ClubFile;
pub use backup::{BackedUp, Backup, Restored};
pub use deleted::{Bin, DeletedGame};
pub use draft::{Draft, DraftFile};
pub use file_kind::FileKind;
pub use my_games::{Kept, Listing, MyGames, Shelf};
pub use player_store::{Change, Found, PlayerStore};
pub use roster::{BadName, Name, Profile, Roster, RosterChange};
pub use saved_game::{Aid, Ending, GameId, Players, SavedGame, Summary};
pub use scores::ScoreAgainst;
pub use seats::{PlayerId, Post, Seat, Seats};
pub use trouble::Trouble;
pub use user_files::{
    add_games, open_collection, open_collection_by, open_volume, read_games, replace_unchanged, save_back, save_beside,
    save_bytes, save_games, save_pdn, save_with,
};
use versioned::{Stored, load, load_or_default, save};

#[cfg(test)]
pub mod tests;
