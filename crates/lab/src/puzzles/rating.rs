//! A puzzle's rating, from which rungs of the ladder solve it.

use coach::rating::expected_points;
use engine::ladder::Rating;
use engine::{Engine, Rung};
use rules::{History, Move, Position, Stop};

use super::solutions::turns;

const TRIES: u64 = 3;
/// Once so many rungs in a row have solved it every time, those above are taken to solve it too.
const SURE_AFTER: usize = 2;
const STEP: usize = 10;

/// The rating at which the rungs would be expected to solve it as often as they did.
pub(super) fn rate(engine: &mut Engine, line: &History) -> Rating {
    let (game, turns) = (line.start().game(), turns(line.start(), line.moves()));
    let (mut solved, mut run) = (0, 0);
    // What one rung has proved must not help the next puzzle's.
    engine.forget();
    for rung in Rung::all(game) {
        let solves = |attempt: &u64| {
            let seed =
                u64::from_le_bytes(line.start().stable_key().to_bytes()) ^ (u64::from(rung.number()) * TRIES + attempt);
            turns.iter().all(|(position, right)| choice(engine, rung, seed, position) == Some(*right))
        };
        let times = if run >= SURE_AFTER { TRIES } else { (0..TRIES).filter(solves).count() as u64 };
        (solved, run) = (solved + times, if times == TRIES { run + 1 } else { 0 });
    }
    let expected = |rating: i32| -> f64 {
        Rung::all(game).map(|rung| TRIES as f64 * expected_points((rung.rating().0 - rating).into())).sum()
    };
    let highest = Rung::highest(game).rating();
    (0..highest.0).step_by(STEP).find(|rating| expected(*rating) <= solved as f64).map_or(highest, Rating)
}

pub(super) fn choice(engine: &mut Engine, rung: Rung, seed: u64, position: &Position) -> Option<Move> {
    Some(engine.choose(&History::new(*position), rung.opponent(), seed, &Stop::new())?.moves[0])
}
