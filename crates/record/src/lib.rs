//! Games as trees of moves with tags and comments, and the files that hold them. It must never need more than the
//! rules: no search, and no opinion of a move.
//!
//! A [`Record`] is one game, and displays as PDN. A [`Collection`] is a file of games, faulty or not.

mod census;
mod collection;
mod encoding;
mod error;
mod identity;
mod index;
mod library;
pub mod link;
mod model;
mod openings;
mod pasted;
mod read;
mod removed;
mod search;
mod splice;

pub use collection::{Collection, Summary};
pub use collection::{read_file, read_limited, read_stream};
pub use encoding::Encoding;
pub use error::{ReadError, ReplaceError};
pub use identity::year_in;
pub use index::Tally;
pub use index::{Indexer, PositionIndex, Sought, Target};
pub use library::{Library, Volume};
pub use model::tags::TagError;
pub use model::{EditError, GameResult, MAX_NESTING, MAX_PLIES, Mark, NodeId, Record};
pub use openings::OpeningName;
pub use pasted::Pasted;
pub use read::game_of_fen;
pub use read::{Game, Problem};
pub use removed::Removed;
pub use search::{Fared, Search, folded, sort_key};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

#[cfg(test)]
pub mod tests;
