//! Measuring the ladder: how each rung scores against the one below, and how deep its errors lie.

use std::collections::BTreeMap;
use std::io;

use coach::{Cause, Effort, Review};
use engine::{Engine, Rung, Tables};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use record::Record;
use rules::{History, Move, Position, Side, Stop};

use super::coach_checks::{GameSeries, play_out};
use super::matches::{PlayerFailure, Tally};
use super::players::Player;

/// A fifth of a review's, which is enough to find what a rung's errors allow.
const ERROR_EFFORT: Effort = Effort(20_000);

struct RungPlayer {
    engine: Engine,
    rung: Rung,
    rng: Xoshiro256PlusPlus,
}

impl Player for RungPlayer {
    fn choose(&mut self, game: &History) -> io::Result<Move> {
        let line = self.engine.choose(game, self.rung.opponent(), self.rng.random(), &Stop::new());
        line.map(|line| line.moves[0]).ok_or_else(|| io::Error::other("it found no move"))
    }
}

/// A match between two rungs from the start position, with the colours in turn.
pub fn play_match(
    series: &GameSeries,
    rungs: [Rung; 2],
    tables: &Tables,
    so_far: impl Fn(&Tally),
) -> Result<Tally, PlayerFailure> {
    const REPORT_EVERY: usize = 50;
    let (start, mut rng) = (Position::start(series.rules), Xoshiro256PlusPlus::seed_from_u64(series.seed));
    let mut players = rungs.map(|rung| -> Box<dyn Player> {
        let mut engine = Engine::with_tables(tables.clone());
        engine.get_ready(&start, rung.opponent());
        Box::new(RungPlayer { engine, rung, rng: Xoshiro256PlusPlus::from_rng(&mut rng) })
    });
    let mut tally = Tally::default();
    for (played, side) in Side::BOTH.into_iter().cycle().take(series.games).enumerate() {
        if played > 0 && played % REPORT_EVERY == 0 {
            so_far(&tally);
        }
        tally.play(&mut players, start, side)?;
    }
    Ok(tally)
}

/// What the coach finds in a rung's games.
#[derive(Debug, Default)]
pub struct ErrorCounts {
    /// The moves for which there was a choice.
    pub choices: usize,
    /// The mistakes and blunders.
    pub count: usize,
    /// For each of those that has a cause, the plies that it took to see.
    pub sights: Vec<usize>,
    pub causes: BTreeMap<Cause, usize>,
}

/// Reviews games that the rung plays against itself.
pub fn errors(series: &GameSeries, rung: Rung, engine: &mut Engine) -> ErrorCounts {
    let (mut rng, mut errors) = (Xoshiro256PlusPlus::seed_from_u64(series.seed), ErrorCounts::default());
    for _ in 0..series.games {
        let game = play_out(engine, series.rules, [rung.opponent(); 2], &mut rng);
        let review = Review::of(engine, &Record::from(&game), ERROR_EFFORT, &Stop::new(), |_, _| {});
        for judged in review.iter().flat_map(|review| &review.moves).map(|step| &step.judged) {
            errors.choices += usize::from(judged.position().legal_moves().len() > 1);
            if judged.grade.is_error() {
                errors.count += 1;
                errors.sights.extend(judged.reason.sight());
                judged.reason.cause().into_iter().for_each(|cause| *errors.causes.entry(cause).or_default() += 1);
            }
        }
    }
    errors
}
