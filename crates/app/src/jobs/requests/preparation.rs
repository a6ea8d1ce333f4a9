//! Requests about the repertoire, the library and kept analysis.

use std::path::{Path, PathBuf};

use engine::score::{MAN, Value};
use engine::{Engine, Limits, Line};
use record::Volume;
use rules::key::PositionKey;
use rules::{History, Move, Position, Stop};
use serde::{Deserialize, Serialize};
use store::Trouble;
use store::analysis::KeptAnalysis;
use store::journal::Entry;

use crate::jobs::{Request, Resources};

/// Every move gets a search of so many nodes, and one that then looks doubtful gets a longer one.
const GLANCE: u64 = 200_000;
const SECOND_LOOK: u64 = 15;
const DOUBTFUL: Value = -MAN / 3;
/// A move loses if it scores no more than this, while another scores more and is [`CLEARLY_BETTER`].
const LOSING: Value = -3 * MAN / 5;
const CLEARLY_BETTER: Value = MAN / 3;

/// Reads the entries of the preparation that this window has not read yet.
#[derive(Serialize, Deserialize)]
pub struct ReadPreparation;

impl Request for ReadPreparation {
    type Answer = (Vec<Entry>, Vec<Trouble>);
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let (store, mut troubles) = (resources.store.as_mut().filter(|_| !stop.is_raised()), Vec::new());
        (store.map(|store| store.journal.news(&mut troubles)).unwrap_or_default(), troubles)
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindAnalysis(pub PositionKey);

impl Request for FindAnalysis {
    type Answer = Option<KeptAnalysis>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        resources.store.as_ref()?.analyses().find(self.0)
    }
}

/// Copies a file into the player's folders, and answers with the copy. With no folders, the file has to do.
#[derive(Serialize, Deserialize)]
pub struct CopyToLibrary(pub PathBuf);

impl Request for CopyToLibrary {
    type Answer = Result<PathBuf, Trouble>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        resources.store.as_ref().map_or(Ok(self.0.clone()), |store| store.journal.copy_in(&self.0))
    }
}

/// Reads and indexes a file of the library, and reports the share that is done.
#[derive(Serialize, Deserialize)]
pub struct ReadVolume(pub PathBuf);

impl Request for ReadVolume {
    type Answer = Result<Volume, String>;
    type Progress = f32;

    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn(f32)) -> Self::Answer {
        store::open_volume(&resources.files, &self.0, stop, report).map_err(|fault| fault.to_string())
    }

    fn file(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

/// For each move that loses, it answers with one that does not.
#[derive(Serialize, Deserialize)]
pub struct CheckMoves(pub Vec<(Position, Move)>);

impl Request for CheckMoves {
    type Answer = Vec<Option<Move>>;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let glance = resources.nodes_for_time.unwrap_or(GLANCE);
        let engine = resources.engine();
        self.0.iter().map(|(position, played)| better_than_losing(engine, position, *played, glance, stop)).collect()
    }
}

fn better_than_losing(
    engine: &mut Engine,
    position: &Position,
    played: Move,
    glance: u64,
    stop: &Stop,
) -> Option<Move> {
    let mut best_in = |position: Position, nodes: u64| -> Option<Line> {
        let limits = Limits::NONE.nodes(engine::nodes_on_board(nodes, position.rules().size()));
        engine.search(&History::new(position), limits, stop, |_| {}).lines.into_iter().next()
    };
    let after = position.play(&played)?;
    best_in(after, glance).filter(|reply| -reply.score.value() <= DOUBTFUL)?;
    let value = -best_in(after, SECOND_LOOK * glance).filter(|reply| -reply.score.value() <= LOSING)?.score.value();
    let best = best_in(*position, SECOND_LOOK * glance)?;
    let holds = best.score.value() > LOSING && best.score.value() - value >= CLEARLY_BETTER;
    best.moves.first().copied().filter(|better| holds && !position.is_same_move(*better, played))
}
