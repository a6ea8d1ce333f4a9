//! The player's rating, from their results against rungs whose ratings are fixed.
//!
//! It is Glicko-2, with each game a rating period. But Glicko-2 needs a first guess within a few hundred points, and
//! the ladder spans thousands. So the first games are a placement, which weighs every strength on the ladder against
//! the results, and Glicko-2 starts from what that finds.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::engine::ladder::Rating;
use crate::engine::{GameKind, Level, Opponent, Rung};

pub const PLACEMENT_GAMES: usize = 8;
/// The placement weighs strengths this far apart, from 0 to this far above the highest rung.
const GRID_STEP: usize = 20;
const HEADROOM: i32 = 200;
/// Before any game, a strength this much higher is thought `e` times rarer.
const RARITY: f64 = 2_500.0;
/// Less for puzzles, each of which takes only a minute, and says less than a game does.
const PUZZLE_RARITY: f64 = 450.0;
/// The placement leans to the weaker side while it is unsure, and the less this is the more so. It spares a child who
/// wins their first game from meeting a master in the second.
const BOLDNESS: f64 = 500.0;
/// Over twice the usual, because learners improve quickly.
const VOLATILITY: f64 = 0.15;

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
    /// Each strength that the placement weighs, and its probability.
    placement: Vec<(f64, f64)>,
    glicko: Glicko2Rating,
}

impl Strength {
    pub fn unknown(game: GameKind) -> Strength {
        Strength::with_rarity(game, RARITY)
    }

    pub fn unknown_at_puzzles(game: GameKind) -> Strength {
        Strength::with_rarity(game, PUZZLE_RARITY)
    }

    fn with_rarity(game: GameKind, rarity: f64) -> Strength {
        let grid = (0..=Rung::highest(game).rating().0 + HEADROOM).step_by(GRID_STEP).map(f64::from);
        let placement = grid.map(|strength| (strength, (-strength / rarity).exp())).collect();
        Strength { game, games: 0, placement, glicko: Glicko2Rating::new() }
    }

    pub fn add(&mut self, rung: Rung, finish: Finish) {
        self.add_against(rung.rating(), finish);
    }

    /// A result against anything that has a rating on the ladder's scale.
    pub fn add_against(&mut self, Rating(rating): Rating, finish: Finish) {
        let opponent = Glicko2Rating { rating: rating.into(), deviation: 0.0, ..Glicko2Rating::new() };
        let outcome = match finish {
            Finish::Won => Outcomes::WIN,
            Finish::Drawn => Outcomes::DRAW,
            Finish::Lost => Outcomes::LOSS,
        };
        self.games += 1;
        if self.games <= PLACEMENT_GAMES {
            self.place(opponent.rating, outcome.to_chess_points());
        } else {
            self.glicko = glicko2(&self.glicko, &opponent, &outcome, &Glicko2Config::new()).0;
            self.glicko.rating = self.glicko.rating.max(0.0);
        }
    }

    /// `None` before the first game.
    pub fn rating(&self) -> Option<Rating> {
        (self.games > 0).then(|| Rating(self.glicko.rating.round() as i32))
    }

    /// Whether the placement is still going on.
    pub fn is_provisional(&self) -> bool {
        self.games < PLACEMENT_GAMES
    }

    /// The rung for an even game. A newcomer starts against Easy-going.
    pub fn even_rung(&self) -> Rung {
        let rung = match self.rating() {
            Some(rating) => Rung::all(self.game).min_by_key(|rung| rung.rating().0.abs_diff(rating.0)),
            None => Rung::of(self.game, Opponent::Level(Level::EasyGoing)),
        };
        rung.unwrap_or(Rung::lowest(self.game))
    }

    /// Bayes's rule, on Elo's curve.
    fn place(&mut self, opponent: f64, points: f64) {
        for (strength, weight) in &mut self.placement {
            let expected = expected_points(*strength - opponent);
            *weight *= expected.powf(points) * (1.0 - expected).powf(1.0 - points);
        }
        let total: f64 = self.placement.iter().map(|(_, weight)| weight).sum();
        self.placement.iter_mut().for_each(|(_, weight)| *weight /= total);
        let mean_of = |measure: &dyn Fn(f64) -> f64| -> f64 {
            self.placement.iter().map(|(strength, weight)| weight * measure(*strength)).sum()
        };
        let mean = mean_of(&|strength| strength);
        self.glicko = Glicko2Rating {
            // A soft minimum. Unlike the mean less a deviation, it never rises after a loss.
            rating: -BOLDNESS * mean_of(&|strength| (-strength / BOLDNESS).exp()).ln(),
            deviation: mean_of(&|strength| (strength - mean).powi(2)).sqrt(),
            volatility: VOLATILITY,
        };
    }
}

/// The share of the points for a player who is this far ahead in rating.
pub fn expected_points(lead: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-lead / 400.0))
}
