//! One game's location in a file, and a game on its way from there into Study.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use platform::Instant;
use record::{Collection, Game, NodeId, Record, Sought};
use rules::Side;

use crate::common::sentence;

/// No more of one game's problems are spelled out.
const PROBLEMS_TOLD: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub path: PathBuf,
    pub games: Arc<Collection>,
    pub index: usize,
    /// When the file was known to hold these games.
    pub as_of: Instant,
}

impl Location {
    /// A location in a file that has just been written.
    pub fn new(path: PathBuf, games: Collection, index: usize) -> Location {
        Location { path, games: Arc::new(games), index, as_of: Instant::now() }
    }

    pub fn open(self) -> Option<Opened> {
        let game = self.games.game(self.index)?;
        // Writing a faulty game back would drop the part of it that could not be read.
        Some(Opened { location: (!game.is_faulty()).then_some(self), ..Opened::from(game) })
    }
}

/// What a change to a collection has done to the indices of its games.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Renumbering {
    Unchanged,
    Removed(usize),
    Inserted(usize),
    /// Other games have taken the place of them all.
    AllGone,
}

impl Renumbering {
    /// A game's new index, if it still has one.
    pub fn apply(self, index: usize) -> Option<usize> {
        match self {
            Renumbering::Unchanged => Some(index),
            Renumbering::Removed(at) => (index != at).then(|| index - usize::from(index > at)),
            Renumbering::Inserted(at) => Some(index + usize::from(index >= at)),
            Renumbering::AllGone => None,
        }
    }
}

/// A game that has been read, and is not yet in Study.
#[derive(Clone, Debug, Default)]
pub struct Opened {
    pub(crate) record: Option<Record>,
    pub(crate) location: Option<Location>,
    pub(crate) warning: Option<String>,
    /// The game's index in the open collection.
    pub(crate) listed: Option<usize>,
    /// The game opens where it first has this position or ending.
    pub(crate) sought: Option<Sought>,
    /// The user's side, if they played the game against the computer.
    pub(crate) you: Option<Side>,
    pub(crate) is_pasted: bool,
}

impl Opened {
    pub(crate) fn first_shown(&self) -> NodeId {
        self.sought.zip(self.record.as_ref()).and_then(|(sought, record)| sought.first_in(record)).unwrap_or_default()
    }
}

impl From<Game> for Opened {
    fn from(Game { record, problems, .. }: Game) -> Opened {
        let mut told: Vec<String> = problems.iter().take(PROBLEMS_TOLD).map(sentence).collect();
        told.extend(
            (problems.len() > PROBLEMS_TOLD).then(|| format!("There are {} more.", problems.len() - PROBLEMS_TOLD)),
        );
        Opened { record, warning: (!told.is_empty()).then(|| told.join(" ")), ..Opened::default() }
    }
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
