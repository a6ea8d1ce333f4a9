//! Points, tie-breaks and places.

use std::cmp::Reverse;
use std::fmt;
use std::iter::Sum;

use rules::Side;

use crate::tournament::{Outcome, Seed, System, Tournament};

/// In quarters, since a draw with someone on half a point adds a quarter to a tie-break. It displays as "2½".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(usize);

impl Points {
    const WIN: Points = Points(4);

    pub(crate) fn halves(self) -> usize {
        self.0 / 2
    }

    fn times(self, other: Points) -> Points {
        Points(self.0 * other.0 / Points::WIN.0)
    }

    fn of(outcome: Outcome, side: Side) -> Points {
        match outcome {
            Outcome::Won(winner) | Outcome::Walkover(winner) if winner == side => Points::WIN,
            Outcome::Drawn => Points(2),
            _ => Points(0),
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(all: I) -> Points {
        Points(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, part) = (self.0 / 4, ["", "¼", "½", "¾"][self.0 % 4]);
        if whole == 0 && !part.is_empty() { f.write_str(part) } else { write!(f, "{whole}{part}") }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    Buchholz,
    SonnebornBerger,
    HeadToHead,
    Wins,
}

impl TieBreak {
    /// In the order in which they apply.
    pub fn of(system: System) -> &'static [TieBreak] {
        use TieBreak::*;
        match system {
            System::RoundRobin => &[HeadToHead, SonnebornBerger, Wins],
            System::Swiss { .. } => &[Buchholz, SonnebornBerger, HeadToHead, Wins],
        }
    }

    /// Short enough to head a column.
    pub fn title(self) -> &'static str {
        match self {
            TieBreak::Buchholz => "Buchholz",
            TieBreak::SonnebornBerger => "S-B",
            TieBreak::HeadToHead => "Direct",
            TieBreak::Wins => "Wins",
        }
    }

    /// A sentence that says how the system breaks ties.
    pub fn explain(system: System) -> String {
        let meaning = |tie_break: &TieBreak| match tie_break {
            TieBreak::Buchholz => "Buchholz (the opponents' points)",
            TieBreak::SonnebornBerger => "Sonneborn-Berger (the points of those beaten, and half of those drawn with)",
            TieBreak::HeadToHead => "the direct results, if all who are tied have met",
            TieBreak::Wins => "wins at the board",
        };
        format!("Ties go by {}.", Vec::from_iter(TieBreak::of(system).iter().map(meaning)).join(", then "))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// From 1. Those whom nothing parts share one.
    pub place: usize,
    pub player: Seed,
    /// The games played at a board.
    pub played: usize,
    pub points: Points,
    /// As [`TieBreak::of`] lists them.
    pub tie_breaks: Vec<Points>,
}

/// One game's result for one player.
struct Score {
    /// For a bye it is the player, who so counts as having beaten someone with their own score.
    opponent: Seed,
    points: Points,
    was_played: bool,
}

impl Tournament {
    /// Each player's, by seed.
    pub fn points(&self) -> Vec<Points> {
        self.scores().iter().map(|scores| scores.iter().map(|score| score.points).sum()).collect()
    }

    /// The leader first.
    pub fn standings(&self) -> Vec<Standing> {
        let (scores, points) = (self.scores(), self.points());
        let standing = |player: Seed| Standing {
            place: 0,
            player,
            played: scores[player].iter().filter(|score| score.was_played).count(),
            points: points[player],
            tie_breaks: Vec::new(),
        };
        let mut table: Vec<Standing> = (0..self.entrants.len()).map(standing).collect();
        let is_level =
            |one: &Standing, other: &Standing| (one.points, &one.tie_breaks) == (other.points, &other.tie_breaks);
        table.sort_by_key(|standing| Reverse(standing.points));
        for tie_break in TieBreak::of(self.plan.system) {
            for tied in table.chunk_by_mut(is_level) {
                let group: Vec<Seed> = tied.iter().map(|standing| standing.player).collect();
                let has_met = |one: Seed, other: Seed| scores[one].iter().any(|score| score.opponent == other);
                let have_all_met =
                    group.iter().all(|one| group.iter().all(|other| one == other || has_met(*one, *other)));
                for Standing { player, tie_breaks, .. } in tied.iter_mut() {
                    let worth = |score: &Score| match tie_break {
                        TieBreak::Buchholz => points[score.opponent],
                        TieBreak::SonnebornBerger => points[score.opponent].times(score.points),
                        TieBreak::HeadToHead if have_all_met && score.opponent != *player => {
                            if group.contains(&score.opponent) { score.points } else { Points(0) }
                        }
                        TieBreak::Wins if score.was_played && score.points == Points::WIN => Points::WIN,
                        TieBreak::HeadToHead | TieBreak::Wins => Points(0),
                    };
                    tie_breaks.push(scores[*player].iter().map(worth).sum());
                }
                tied.sort_by_key(|standing| Reverse(standing.tie_breaks.last().copied()));
            }
        }
        let mut place = 1;
        for tied in table.chunk_by_mut(is_level) {
            tied.iter_mut().for_each(|standing| standing.place = place);
            place += tied.len();
        }
        table
    }

    /// A bye wins the round in a Swiss. In a round robin, where everyone gets the same games, it is only a rest.
    pub fn points_for_bye(&self) -> Points {
        Points(if self.plan.system == System::RoundRobin { 0 } else { self.games_a_round() * Points::WIN.0 })
    }

    fn scores(&self) -> Vec<Vec<Score>> {
        let mut scores: Vec<Vec<Score>> = self.entrants.iter().map(|_| Vec::new()).collect();
        for (players, outcome) in self.games().filter_map(|game| Some((game.players, game.outcome?))) {
            for side in Side::BOTH {
                let (opponent, points) = (players[!side as usize], Points::of(outcome, side));
                scores[players[side as usize]].push(Score { opponent, points, was_played: outcome.was_played() });
            }
        }
        for player in self.rounds.iter().flat_map(|round| &round.byes) {
            let win = |_| Score { opponent: *player, points: Points::WIN, was_played: false };
            scores[*player].extend((0..self.points_for_bye().0 / Points::WIN.0).map(win));
        }
        scores
    }
}
