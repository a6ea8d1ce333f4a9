//! Matches: each opening is played twice, with the colours swapped.

use std::time::{Duration, Instant};
use std::{fmt, io};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rules::{Ballot, History, Position, Rules, Side, eleven_man_ballots};

use super::players::Player;

/// How the games of a match begin.
#[derive(Clone, Copy, Debug)]
pub enum Openings {
    /// The three-move ballots, in a seeded order, each once before any comes again.
    Ballots,
    /// The eleven-man ballots, in the same way.
    ElevenMan,
    /// After this many random plies.
    Random(usize),
}

impl Openings {
    pub fn deal(self, rules: Rules, seed: u64) -> impl Iterator<Item = Position> {
        let mut deck = match self {
            Openings::ElevenMan => eleven_man_ballots(),
            // Random openings shuffle this deck too, so that a seed deals what it always has.
            Openings::Ballots | Openings::Random(_) => Ballot::all().into_iter().map(Ballot::history).collect(),
        };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        deck.shuffle(&mut rng);
        (0..).map(move |round| match self {
            Openings::Ballots | Openings::ElevenMan => *deck[round % deck.len()].position(),
            Openings::Random(plies) => (0..plies).fold(Position::start(rules), |position, _| {
                position.legal_moves().choose(&mut rng).and_then(|chosen| position.play(chosen)).unwrap_or(position)
            }),
        })
    }
}

/// A player that could not go on.
#[derive(Debug)]
pub struct PlayerFailure {
    /// 0 for the first player, 1 for the second.
    pub seat: usize,
    pub cause: io::Error,
}

/// A match so far, for the first player.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Each game's half-points: 2 for a win, 1 for a draw. Games 0 and 1 share an opening, and so on.
    half_points: Vec<u8>,
    /// How long each seat took over each move where it had a choice.
    pub thinking: [Vec<Duration>; 2],
}

impl Tally {
    /// Plays the opening once, with the first player as `side`.
    pub fn play(
        &mut self,
        players: &mut [Box<dyn Player>; 2],
        opening: Position,
        side: Side,
    ) -> Result<(), PlayerFailure> {
        for (seat, player) in players.iter_mut().enumerate() {
            player.new_game().map_err(|cause| PlayerFailure { seat, cause })?;
        }
        let mut game = History::new(opening);
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let (seat, started) = (usize::from(game.position().turn() != side), Instant::now());
            let chosen = match game.position().legal_moves()[..] {
                [forced] => Ok(forced),
                _ => players[seat].choose(&game).inspect(|_| self.thinking[seat].push(started.elapsed())),
            };
            chosen
                .and_then(|chosen| game.play(chosen).map_err(io::Error::other))
                .map_err(|cause| PlayerFailure { seat, cause })?;
        };
        self.half_points.push(outcome.winner().map_or(1, |winner| if winner == side { 2 } else { 0 }));
        Ok(())
    }

    /// The first player's wins, draws and losses.
    pub fn results(&self) -> [usize; 3] {
        [2, 1, 0].map(|half| self.half_points.iter().filter(|game| **game == half).count())
    }

    /// The first player's share of the points.
    pub fn score(&self) -> f64 {
        self.half_points.iter().map(|half| f64::from(*half)).sum::<f64>() / (2 * self.half_points.len().max(1)) as f64
    }

    /// The first player's share of the points in each pair of games. A pair is one sample, since its opening sways both.
    pub fn pairs(&self) -> Vec<f64> {
        self.half_points.as_chunks::<2>().0.iter().map(|[first, second]| f64::from(first + second) / 4.0).collect()
    }

    /// Half the width of the score's 95% interval.
    fn margin(&self) -> Option<f64> {
        let (pairs, score) = (self.pairs(), self.score());
        let squares: f64 = pairs.iter().map(|pair| (pair - score).powi(2)).sum();
        (pairs.len() > 1).then(|| 1.96 * (squares / (pairs.len() * (pairs.len() - 1)) as f64).sqrt())
    }
}

/// Writes `+23 =73 -4  59.5% ± 4.6`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wins, draws, losses] = self.results();
        write!(f, "+{wins} ={draws} -{losses}  {:.1}%", 100.0 * self.score())?;
        self.margin().map_or(Ok(()), |margin| write!(f, " ± {:.1}", 100.0 * margin))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_taken_over_pairs() {
        let tally = |half_points: &[u8]| Tally { half_points: half_points.to_vec(), ..Tally::default() }.to_string();
        assert_eq!(tally(&[2, 0, 2, 0]), "+2 =0 -2  50.0% ± 0.0");
        assert_eq!(tally(&[2, 2, 1, 1]), "+2 =2 -0  75.0% ± 49.0");
        assert_eq!(tally(&[2]), "+1 =0 -0  100.0%");
    }

    #[test]
    fn every_ballot_is_dealt_before_any_comes_again() {
        let key = |position: Position| position.to_string();
        let mut dealt: Vec<_> = Openings::Ballots.deal(Rules::Checkers, 7).take(156).map(key).collect();
        let mut deck: Vec<_> = Ballot::all().iter().map(|ballot| key(*ballot.history().position())).collect();
        dealt.sort();
        deck.sort();
        assert_eq!(dealt, deck);
    }
}
