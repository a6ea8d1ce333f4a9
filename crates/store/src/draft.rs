//! The game in Study, while it has changes that none of the user's files has, or a position is being set up.

use std::path::PathBuf;

use record::{NodeId, Record};
use rules::{Cell, Piece, Rules, Setup, Side};
use serde::{Deserialize, Serialize};

use super::Stored;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Draft {
    pub record: Record,
    pub at: NodeId,
    /// Whether the game has changes, and not only the position that is being set up.
    pub is_edited: bool,
    /// The side shown at the bottom.
    pub facing: Side,
    /// The user's side, if they played this game against the computer.
    pub you: Option<Side>,
    pub file: Option<DraftFile>,
    /// The file that a new game is to be added to.
    pub meant_for: Option<PathBuf>,
    pub setup: Option<Setup>,
}

/// Where a draft's game is to be saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DraftFile {
    pub path: PathBuf,
    /// The game's place among the file's, from 0.
    pub index: usize,
    /// The game as the file had it, in PDN. It finds the game again if others have come or gone.
    pub original: String,
}

impl Stored for Draft {
    /// Version 1 had only `facing`, `at` and `record`. Version 2 had no `meant_for`, and version 3 no other rules.
    const VERSION: u32 = 4;
}

/// A [`Draft`] in its file.
#[derive(Serialize, Deserialize)]
struct Written {
    facing: Side,
    at: usize,
    record: String,
    #[serde(default)]
    unedited: bool,
    #[serde(default)]
    you: Option<Side>,
    #[serde(default)]
    file: Option<DraftFile>,
    #[serde(default)]
    meant_for: Option<PathBuf>,
    #[serde(default)]
    setup: Option<WrittenSetup>,
}

/// A position's notation would not do, because pieces that are being set up need not make a position.
#[derive(Serialize, Deserialize)]
struct WrittenSetup {
    rules: Rules,
    turn: Side,
    /// Each piece's file, rank and side, and whether it is a king.
    pieces: Vec<(u8, u8, Side, bool)>,
}

impl From<Draft> for Written {
    fn from(Draft { record, at, is_edited, facing, you, file, meant_for, setup }: Draft) -> Written {
        let (record, at) = write_place(&record, at);
        // RON cannot hold a path that is not Unicode, and the draft matters more than its way home.
        let file = file.filter(|file| file.path.to_str().is_some());
        let meant_for = meant_for.filter(|path| path.to_str().is_some());
        let setup = setup.map(|Setup { rules, turn, pieces }| {
            let pieces = pieces.into_iter().map(|(cell, piece)| (cell.file, cell.rank, piece.side, piece.king));
            WrittenSetup { rules, turn, pieces: pieces.collect() }
        });
        Written { facing, at, record, unedited: !is_edited, you, file, meant_for, setup }
    }
}

impl TryFrom<Written> for Draft {
    type Error = String;

    fn try_from(
        Written { facing, at, record, unedited, you, file, meant_for, setup }: Written,
    ) -> Result<Draft, String> {
        let (record, at) = read_place(&record, at)?;
        let setup = setup.map(|WrittenSetup { rules, turn, pieces }| {
            let pieces =
                pieces.into_iter().map(|(file, rank, side, king)| (Cell::new(file, rank), Piece { side, king }));
            Setup { rules, turn, pieces: pieces.collect() }
        });
        if setup.iter().any(|setup| setup.pieces.keys().any(|cell| !setup.rules.is_playable(*cell))) {
            return Err("a piece that is being set up stands off the board".to_owned());
        }
        Ok(Draft { record, at, is_edited: !unedited, facing, you, file, meant_for, setup })
    }
}

/// The game as PDN, and the node as an index into [`Record::nodes`], whose order outlasts writing and reading.
pub(super) fn write_place(record: &Record, at: NodeId) -> (String, usize) {
    let index_of = |wanted: NodeId| record.nodes().position(|node| node == wanted);
    (record.to_string(), index_of(at).or_else(|| index_of(record.end())).unwrap_or_default())
}

pub(super) fn read_place(pdn: &str, index: usize) -> Result<(Record, NodeId), String> {
    let record = pdn.parse::<Record>().map_err(|fault| fault.to_string())?;
    let at = record.nodes().nth(index).ok_or("the game is shorter than the place reached in it")?;
    Ok((record, at))
}
