//! Games as trees of moves with tags and comments, and the files that hold them.
//!
//! A [`Record`] is one game, and displays as PDN. A [`Collection`] is a file of games, faulty or not.
//!
//! ```
//! use leapstone::record::{NodeId, Record};
//!
//! let mut record: Record = "1. 11-15 23-19 {the usual reply}".parse()?;
//! let other = record.start().parse_move("9-14")?;
//! let variation = record.add(NodeId::ROOT, other)?;
//! record.set_comment(variation, "also good");
//! assert!(record.to_string().ends_with("1. 11-15 (1. 9-14 {also good}) 1... 23-19 {the usual reply} *\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod collection;
mod encoding;
mod error;
mod index;
mod model;
mod openings;
mod pasted;
mod read;
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
mod removed;
mod search;
mod splice;

pub use collection::{Collection, Summary};
pub(crate) use collection::{read_file, read_stream};
pub(crate) use encoding::Encoding;
pub use error::{ReadError, ReplaceError};
#[cfg(feature = "gui")]
pub(crate) use index::Tally;
pub(crate) use index::{Indexer, PositionIndex, Sought, Target};
pub use model::tags::TagError;
pub use model::{EditError, GameResult, MAX_NESTING, MAX_PLIES, Mark, NodeId, Record};
pub(crate) use openings::OpeningName;
pub use pasted::Pasted;
pub(crate) use read::game_of_fen;
pub use read::{Game, Problem};
pub(crate) use removed::Removed;
pub use search::Search;
pub(crate) use search::sort_key;

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

#[cfg(test)]
pub(crate) mod tests;
