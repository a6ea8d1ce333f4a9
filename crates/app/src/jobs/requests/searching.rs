//! Requests for the engine's own play and analysis.

use std::num::NonZeroUsize;
use std::time::Duration;

use engine::{Engine, Level, Limits, Line, Opponent, Report, Rung, Score, Verdict};
use platform::Instant;
use rules::{History, Move, Position, Side, Stop};
use serde::{Deserialize, Serialize};

use crate::jobs::{EngineSize, Request, Resources};

/// The computer offers a dead draw after this many plies without progress, and again after as many more.
const PLIES_BEFORE_OFFER: usize = 12;
/// The computer also takes a draw from a player whose chances are this good.
const CLEARLY_AHEAD: f32 = 0.7;
/// With pieces level, the computer resigns only a loss that is this few plies off, which the player can see too.
const PLAIN_LOSS: u16 = 8;
/// Analysis then rests, unless it is asked not to, so that a window left open costs nothing.
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);
/// No search ever reaches this limit, but one that has a time is given the larger table.
const FOR_EVER: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);
/// Over less time than this, a speed is mostly the cost of starting.
const LEAST_TIMED: Duration = Duration::from_millis(200);

/// Where an offer stands. Any move ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offer {
    /// This side has offered a draw, and the other has yet to answer.
    From(Side),
    Declined,
    /// The computer is lost, and will resign unless the player would rather play it out.
    Resignation,
}

/// What the computer has decided.
#[derive(Serialize, Deserialize)]
pub enum Decision {
    Move { chosen: Option<Move>, offer: Option<Offer> },
    Draw { accepted: bool },
}

/// The computer is to move, or else to answer an offer of a draw.
#[derive(Serialize, Deserialize)]
pub struct TakeTurn {
    pub game: History,
    pub opponent: Opponent,
    pub seed: u64,
    pub size: EngineSize,
    pub is_to_move: bool,
}

impl Request for TakeTurn {
    type Answer = Decision;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let (opponent, limits) = match self.opponent {
            Opponent::FullStrength { think } if resources.nodes_for_time.is_some() => {
                (Opponent::FullStrength { think: Duration::MAX }, resources.limits(think))
            }
            opponent => (opponent, Limits::NONE),
        };
        let engine = resources.engine_of(self.size);
        if !self.is_to_move {
            return weigh_offer(engine, &self.game, stop);
        }
        engine.set_uses_book(true);
        let line = engine.choose_within(&self.game, opponent, self.seed, limits, stop, |_| {}).lines.pop();
        let chosen = line.as_ref().and_then(|line| line.moves.first().copied());
        Decision::Move { chosen, offer: line.and_then(|line| offer_with(engine, self.game, opponent, &line, stop)) }
    }
}

/// What the computer offers as it plays the line's first move.
fn offer_with(engine: &mut Engine, mut game: History, opponent: Opponent, line: &Line, stop: &Stop) -> Option<Offer> {
    let before = *game.position();
    game.play(*line.moves.first()?).ok()?;
    // The computer moves at every other ply, so it may meet the multiple itself or the ply after it.
    let has_dragged = game.quiet_plies() >= PLIES_BEFORE_OFFER && game.quiet_plies() % PLIES_BEFORE_OFFER < 2;
    if would_resign(opponent, &before, line.score) {
        Some(Offer::Resignation)
    } else {
        (has_dragged && engine.is_dead_draw(&game, stop)).then_some(Offer::From(before.turn()))
    }
}

/// Keen and those above resign a proved loss, once it is plain to a person. Nobody is robbed of their winning move.
fn would_resign(opponent: Opponent, position: &Position, score: Score) -> bool {
    let (kind, side) = (position.game(), position.turn());
    let is_strong =
        matches!(opponent, Opponent::FullStrength { .. }) || Rung::of(kind, opponent) >= Some(Level::Keen.rung(kind));
    let is_behind = kind.features().material_counts && position.count(side) < position.count(!side);
    is_strong
        && matches!(score.verdict(), Verdict::Loss { plies: Some(plies @ 3..) } if is_behind || plies <= PLAIN_LOSS)
}

fn weigh_offer(engine: &mut Engine, game: &History, stop: &Stop) -> Decision {
    let report = engine.search(game, Limits::NONE.depth(8), stop, |_| {});
    let player_is_ahead = report.lines.first().is_some_and(|line| line.score.winning_chances() >= CLEARLY_AHEAD);
    Decision::Draw { accepted: player_is_ahead || engine.is_dead_draw(game, stop) }
}

/// How widely and how long to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// How many of the best moves to follow, if not all.
    pub lines: Option<NonZeroUsize>,
    pub is_endless: bool,
}

/// What a search knows so far.
#[derive(Serialize, Deserialize)]
pub struct SearchUpdate {
    pub report: Report,
    /// In positions a second, over all threads.
    pub speed: Option<f32>,
    /// The most pieces that the endgame tables hold.
    pub table_pieces: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Analyse {
    pub game: History,
    pub scope: Scope,
    pub size: EngineSize,
}

impl Request for Analyse {
    type Answer = SearchUpdate;
    type Progress = SearchUpdate;

    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn(SearchUpdate)) -> Self::Answer {
        let limits = resources.limits(if self.scope.is_endless { FOR_EVER } else { LONGEST_THOUGHT });
        let (table_pieces, is_timed) = (resources.tables.pieces_built().into(), resources.nodes_for_time.is_none());
        let engine = resources.engine_of(self.size);
        // The clock starts with the first report, by when any wait for the tables is over.
        let (counter, mut start) = (engine.node_counter(), None);
        let mut update = |report: Report| {
            let (began, counted) = *start.get_or_insert((Instant::now(), counter.nodes()));
            let time = Some(began.elapsed()).filter(|time| is_timed && *time >= LEAST_TIMED);
            let speed = time.map(|time| (counter.nodes() - counted) as f32 / time.as_secs_f32());
            SearchUpdate { report, speed, table_pieces }
        };
        let on_report = |so_far: &Report| report(update(so_far.clone()));
        let last = match self.scope.lines {
            Some(count) => engine.analyse_top(&self.game, count, limits, stop, on_report),
            None => engine.analyse(&self.game, limits, stop, on_report),
        };
        update(last)
    }
}

/// Loads the tables that are built, and builds the built-in ones if need be, before any search has to wait for them.
#[derive(Serialize, Deserialize)]
pub struct PrepareTables;

impl Request for PrepareTables {
    type Answer = ();
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) {
        resources.tables.prepare();
    }
}

/// Builds the endgame tables, and reports the share that is done.
#[derive(Serialize, Deserialize)]
pub struct BuildTables {
    pub pieces: u8,
}

impl Request for BuildTables {
    type Answer = Result<(), String>;
    type Progress = f32;

    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn(f32)) -> Self::Answer {
        resources
            .tables
            .build(self.pieces, stop, |progress| report(progress.fraction()))
            .map_err(|fault| fault.to_string())
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReleaseEngine;

impl Request for ReleaseEngine {
    type Answer = ();
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) {
        resources.release_engine();
    }
}
