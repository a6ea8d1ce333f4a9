//! One game's place in a file, and a game on its way from there into Study.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use platform::Instant;
use record::{Collection, Game, NodeId, Record, Sought};
use rules::Side;

use crate::common::sentence;

/// No more of one game's problems are spelled out.
const PROBLEMS_TOLD: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub path: PathBuf,
    pub games: Arc<Collection>,
    pub index: usize,
    /// When the file was known to hold these games.
    pub as_of: Instant,
}

impl Place {
    /// In a file that has just been written.
    pub fn new(path: PathBuf, games: Collection, index: usize) -> Place {
        Place { path, games: Arc::new(games), index, as_of: Instant::now() }
    }

    pub fn open(self) -> Option<Opened> {
        let game = self.games.game(self.index)?;
        // Writing a faulty game back would drop the part of it that could not be read.
        Some(Opened { place: (!game.is_faulty()).then_some(self), ..Opened::from(game) })
    }
}

/// A game that has been read, and is not yet in Study.
#[derive(Clone, Debug, Default)]
pub struct Opened {
    pub(super) record: Option<Record>,
    pub(super) place: Option<Place>,
    pub(super) warning: Option<String>,
    /// Its number in the open list, from 0.
    pub(super) listed: Option<usize>,
    /// It opens where it first has this.
    pub(super) sought: Option<Sought>,
    /// The user's side, if they played it against the computer.
    pub(super) you: Option<Side>,
    pub(super) is_pasted: bool,
}

impl Opened {
    pub(super) fn first_shown(&self) -> NodeId {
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

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
