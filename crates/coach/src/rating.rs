//! The player's rating, from their results against rungs or puzzles whose ratings are fixed.
//!
//! It is Elo's rule: a game moves the estimate by a K-factor times the surprise, which is the points scored less the
//! points expected. So a win never lowers it, a loss never raises it, and no game moves it by more than K. The ladder
//! spans thousands of points, so K starts large. It shrinks with each game, and grows while the surprises lean one way.

use engine::ladder::Rating;
use engine::{Level, Rung};
use rules::GameKind;

/// A first win in an even game is worth half of this: enough to cross the ladder in six.
const FIRST_K: f64 = 1_100.0;
/// About twice what federations use, because learners improve quickly.
const LEAST_K: f64 = 50.0;
/// K is multiplied by this after an even game, and by less of it after one whose result was foregone.
const SHRINKAGE: f64 = 0.75;
/// The share of the trend that is left after each game.
const MEMORY: f64 = 0.5;
/// The rating is shown once K has fallen this far, or after [`MOST_HIDDEN_GAMES`].
const SETTLED_K: f64 = 75.0;
pub const MOST_HIDDEN_GAMES: usize = 20;
/// No game moves a rating that is shown by more.
pub const MOST_CHANGE: i32 = 150;
const FLOOR: f64 = 100.0;
/// Low enough for the easiest puzzles to come first.
const FIRST_AT_PUZZLES: Rating = Rating(200);

/// How a game went for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Won,
    Drawn,
    Lost,
}

/// All that is known of one player's strength in one game.
#[derive(Clone, Debug)]
pub struct Strength {
    game: GameKind,
    games: usize,
    estimate: f64,
    k_factor: f64,
    /// The sum of the surprises, in which the latest weigh most.
    trend: f64,
    is_settled: bool,
}

impl Strength {
    /// A newcomer is taken to be as strong as Easy-going.
    pub fn unknown(game: GameKind) -> Strength {
        let rung = Level::EasyGoing.rung(game);
        Strength::starting_at(game, rung.rating())
    }

    pub fn unknown_at_puzzles(game: GameKind) -> Strength {
        Strength::starting_at(game, FIRST_AT_PUZZLES)
    }

    /// For a player of whom there is a first guess.
    pub fn starting_at(game: GameKind, Rating(guess): Rating) -> Strength {
        Strength { game, games: 0, estimate: guess.into(), k_factor: FIRST_K, trend: 0.0, is_settled: false }
    }

    pub fn add(&mut self, Rating(opponent): Rating, finish: Finish) {
        let expected = expected_points(self.estimate - f64::from(opponent));
        let points = match finish {
            Finish::Won => 1.0,
            Finish::Drawn => 0.5,
            Finish::Lost => 0.0,
        };
        let surprise = points - expected;
        let most_k = if self.is_settled { MOST_CHANGE.into() } else { FIRST_K };
        self.k_factor = (self.k_factor * (surprise * self.trend).exp()).clamp(LEAST_K, most_k);
        self.estimate = (self.estimate + self.k_factor * surprise).max(FLOOR);

        // 1 for an even game, and near 0 for a foregone one.
        let doubt = 2.0 * (expected * (1.0 - expected)).sqrt();
        self.k_factor *= SHRINKAGE.powf(doubt);
        self.trend = MEMORY * self.trend + surprise;
        self.games += 1;
        self.is_settled |= self.k_factor <= SETTLED_K || self.games >= MOST_HIDDEN_GAMES;
    }

    /// How many results it rests on.
    pub fn games(&self) -> usize {
        self.games
    }

    /// The best guess so far, to choose opponents and puzzles by. At first it swings too widely to be shown.
    pub fn estimate(&self) -> Rating {
        Rating(self.estimate.round() as i32)
    }

    /// The number to show, once it means something.
    pub fn rating(&self) -> Option<Rating> {
        self.is_settled.then(|| self.estimate())
    }

    /// The rung for an even game.
    pub fn even_rung(&self) -> Rung {
        let Rating(own) = self.estimate();
        Rung::all(self.game).min_by_key(|rung| rung.rating().0.abs_diff(own)).unwrap_or(Rung::lowest(self.game))
    }
}

/// The share of the points for a player who is this far ahead in rating.
pub fn expected_points(lead: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-lead / 400.0))
}
