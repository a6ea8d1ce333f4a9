//! Holding the coach to account on fresh games: do its chances come true, and are its causes the causes?

use std::collections::BTreeMap;

use coach::{Cause, Effort, JudgedMove, Review, chances, final_score};
use engine::{Engine, Level, Opponent, Score};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use record::Record;
use rules::{History, Move, Position, Rules, Stop};

/// A game that is still going after so many plies is a draw.
const LONGEST_GAME: usize = 200;
/// People play the levels near their own, so each level meets itself and its neighbours. Few play as well as Sharp.
const PAIRINGS: [[Level; 2]; 6] = {
    use Level::*;
    [[EasyGoing, EasyGoing], [Steady, EasyGoing], [Steady, Steady], [Keen, Steady], [Keen, Keen], [Sharp, Keen]]
};
/// The chances are checked at one position in so many. It is odd, so that both sides have their turn.
const SAMPLING: usize = 5;
const SAMPLE_EFFORT: Effort = Effort(15_000);
/// A cause is tried by a search four times as long as the coach's own trial of it, or longer.
const TRIAL_EFFORT: Effort = Effort(800_000);
const BANDS: usize = 10;

/// Which games to play.
pub struct GameSeries {
    pub rules: Rules,
    pub games: usize,
    pub seed: u64,
}

impl GameSeries {
    /// Games among the four levels.
    pub fn play(&self) -> impl Iterator<Item = History> + '_ {
        let (mut engine, mut rng) = (Engine::new(), Xoshiro256PlusPlus::seed_from_u64(self.seed));
        PAIRINGS.into_iter().cycle().take(self.games).map(move |mut levels| {
            levels.rotate_left(rng.random_range(0..2));
            play_out(&mut engine, self.rules, levels.map(Opponent::Level), &mut rng)
        })
    }
}

/// One game from the start, between Dark's and Pale's players.
pub(super) fn play_out(engine: &mut Engine, rules: Rules, players: [Opponent; 2], rng: &mut impl RngExt) -> History {
    let mut game = History::new(Position::start(rules));
    while game.outcome().is_none() && game.moves().len() < LONGEST_GAME {
        let line = engine.choose(&game, players[game.position().turn() as usize], rng.random(), &Stop::new());
        if line.is_none_or(|line| game.play(line.moves[0]).is_err()) {
            break;
        }
    }
    game
}

/// The positions that were given about the same chances.
#[derive(Clone, Copy, Debug, Default)]
pub struct CalibrationBin {
    pub positions: usize,
    /// The sums of the chances given, and of the points then scored.
    pub predicted: f32,
    pub scored: f32,
}

/// For the side that stands better, bands of equal width from a half to 1, and last the proved wins.
pub fn calibration(series: &GameSeries, mut on_game: impl FnMut()) -> Vec<CalibrationBin> {
    let (mut engine, mut bands) = (Engine::new(), vec![CalibrationBin::default(); BANDS / 2 + 1]);
    for mut game in series.play() {
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        while game.undo().is_some() {
            if game.moves().len() % SAMPLING != 0 {
                continue;
            }
            let (position, score) = (game.position(), search(&mut engine, &game, SAMPLE_EFFORT));
            let leader = if score >= Score::DRAW { position.turn() } else { !position.turn() };
            let predicted = chances(score.max(-score), position);
            let band = &mut bands[((predicted * BANDS as f32) as usize).clamp(BANDS / 2, BANDS) - BANDS / 2];
            band.positions += 1;
            band.predicted += predicted;
            band.scored += winner.map_or(0.5, |winner| f32::from(winner == leader));
        }
        on_game();
    }
    bands
}

/// How one kind of cause fared.
#[derive(Clone, Copy, Debug, Default)]
pub struct CauseTally {
    /// The poor moves that were given it.
    pub given: usize,
    /// For how many of those moves a longer search bore the cause out.
    pub upheld: usize,
}

/// What the reviews of some games come to.
#[derive(Debug, Default)]
pub struct Audit {
    pub causes: BTreeMap<Cause, CauseTally>,
    /// The mistakes and blunders, and those among them that were given a cause.
    pub errors: usize,
    pub explained: usize,
}

/// Reviews the games, and tries the cause of every inaccuracy, mistake and blunder with an engine of its own.
pub fn audit(series: &GameSeries, effort: Effort, mut on_game: impl FnMut()) -> Audit {
    let (mut coach, mut referee, mut audit) = (Engine::new(), Engine::new(), Audit::default());
    for game in series.play() {
        let review = Review::of(&mut coach, &Record::from(&game), effort, &Stop::new(), |_, _| {});
        let moves = review.iter().flat_map(|review| &review.moves).map(|step| &step.judged);
        for judged in moves.filter(|judged| !judged.grade.is_sound()) {
            audit.errors += usize::from(judged.grade.is_error());
            let Some((cause, trial)) = judged.reason.cause().zip(judged.trial()) else { continue };
            audit.explained += usize::from(judged.grade.is_error());
            let tally = audit.causes.entry(cause).or_default();
            tally.given += 1;
            tally.upheld += usize::from(if trial.is_telling() {
                trial.is_passed(search(&mut referee, &History::new(trial.position), TRIAL_EFFORT))
            } else {
                is_avoided(&mut referee, judged)
            });
        }
        on_game();
    }
    audit
}

/// Whether the better move really does better, if only by putting off the end.
fn is_avoided(referee: &mut Engine, judged: &JudgedMove) -> bool {
    let mut reply_to = |step: Option<Move>| {
        Some(search(referee, &History::new(judged.position().play(&step?)?), TRIAL_EFFORT).value())
    };
    reply_to(judged.better()) < reply_to(Some(judged.played))
}

fn search(engine: &mut Engine, game: &History, effort: Effort) -> Score {
    let report = engine.search(game, effort.limits(game.position()), &Stop::new(), |_| {});
    report.lines.first().map_or(final_score(game.position()), |line| line.score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn most_causes_stand_their_trial_and_most_proved_wins_are_won() {
        let rules = Rules::Konane { size: "5x5".parse().unwrap(), removal: Default::default() };
        let series = GameSeries { rules, games: 48, seed: 1 };
        let audit = audit(&series, Effort(20_000), || {});
        let sum = |of: fn(&CauseTally) -> usize| audit.causes.values().map(of).sum::<usize>();
        let (given, upheld) = (sum(|tally| tally.given), sum(|tally| tally.upheld));
        assert!(given > 3 && 5 * upheld >= 4 * given, "{audit:?}");
        let proved = calibration(&series, || {}).pop().unwrap();
        assert!(proved.scored > 0.6 * proved.positions as f32, "{proved:?}");
    }
}
