//! Pairing the next round. Each system says what it dislikes in a pair, and the best matching of all is taken.

use std::cmp::Reverse;

use integer_blossom::max_weight_matching;
use rules::{Ballot, Side};

use crate::tournament::{Seed, Step, System, Tournament};

/// What is wrong with a pair, the gravest first. Each is less than [`FAULT_LIMIT`].
type Faults = [usize; 5];

const FAULT_LIMIT: usize = 1 << 14;
/// One fault outweighs all the lesser ones of 32 pairs.
const FAULT_WEIGHT: i128 = 64 * FAULT_LIMIT as i128;
/// It has no factor in common with the deck's 156, so no ballot comes twice.
const BALLOT_STRIDE: usize = 59;

/// The colours that a player has had at the board, the earliest first.
struct Colours(Vec<Side>);

impl Colours {
    /// The side that is due to them, and how badly.
    fn due(&self) -> Option<(Need, Side)> {
        let (last, darks) = (*self.0.last()?, self.0.iter().filter(|side| **side == Side::Dark).count());
        let pales = self.0.len() - darks;
        let rarer = if darks < pales { Side::Dark } else { Side::Pale };
        Some(match darks.abs_diff(pales) {
            gap @ 2.. => (Need::Absolute(gap), rarer),
            gap if self.0.ends_with(&[last; 2]) => (Need::Absolute(gap), !last),
            1 => (Need::Strong, rarer),
            _ => (Need::Mild, !last),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// Only to alternate.
    Mild,
    Strong,
    /// Otherwise they have one colour three times running, or three times more than the other. It holds the gap.
    Absolute(usize),
}

/// What is known of the players before a round, each by their seed.
struct Field<'a> {
    tournament: &'a Tournament,
    /// Those to pair, the leader first.
    ranked: Vec<Seed>,
    have_met: Vec<Vec<bool>>,
    /// In half points.
    scores: Vec<usize>,
    due: Vec<Option<(Need, Side)>>,
    /// How many of those present each has yet to meet.
    unmet: Vec<usize>,
}

impl Tournament {
    /// The step that pairs the next round. The same tournament always gives the same one.
    pub fn next_round(&self) -> Option<Step> {
        if !self.can_pair() {
            return None;
        }
        let field = Field::of(self);
        let (mut pairs, mut byes, name) = (Vec::new(), Vec::new(), |player: Seed| self.name_of(player).to_owned());
        let is_on_schedule = self.is_on_schedule();
        for (rank, mate) in field.matching().into_iter().enumerate().take(field.ranked.len()) {
            match mate.filter(|mate| *mate < field.ranked.len()) {
                Some(mate) if mate < rank => {}
                Some(mate) => {
                    let (upper, lower) = (field.ranked[rank], field.ranked[mate]);
                    let side = match is_on_schedule {
                        true => self.scheduled_side(upper, lower),
                        false => field.side_of(upper, lower, pairs.len()),
                    };
                    pairs.push(if side == Side::Dark { [upper, lower] } else { [lower, upper] }.map(name));
                }
                None => byes.push(name(field.ranked[rank])),
            }
        }
        let deck = Ballot::all();
        let drawn =
            deck[(self.id.0.rem_euclid(deck.len() as i64) as usize + self.rounds.len() * BALLOT_STRIDE) % deck.len()];
        let ballot = self.plan.has_ballots.then(|| drawn.number());
        Some(Step::Paired { number: self.rounds.len() + 1, ballot, pairs, byes })
    }

    /// The seats of a Berger table. In a field of odd size, whoever meets the last one has the bye.
    fn seats(&self) -> usize {
        self.entrants.len().next_multiple_of(2)
    }

    /// The round in which a Berger table has the two meet, counting from 0.
    fn scheduled_round(&self, one: Seed, other: Seed) -> usize {
        let last = self.seats() - 1;
        (if one.max(other) == last { 2 * one.min(other) } else { one + other }) % last
    }

    /// The side that a Berger table gives to `one`.
    fn scheduled_side(&self, one: Seed, other: Seed) -> Side {
        let (low, high) = (one.min(other), one.max(other));
        let is_low_dark = if high == self.seats() - 1 { low < self.seats() / 2 } else { (low + high) % 2 == 1 };
        if is_low_dark == (one == low) { Side::Dark } else { Side::Pale }
    }

    /// Whether it is a round robin that no late entry or withdrawal has upset.
    fn is_on_schedule(&self) -> bool {
        self.plan.system == System::RoundRobin
            && self.present().len() == self.entrants.len()
            && self.rounds.iter().enumerate().all(|(number, round)| {
                round.games.len() == self.entrants.len() / 2 * self.games_a_round()
                    && round.games.iter().all(|game| self.scheduled_round(game.players[0], game.players[1]) == number)
            })
    }
}

impl Field<'_> {
    fn of(tournament: &Tournament) -> Field<'_> {
        let (mut ranked, have_met, everyone) =
            (tournament.present(), tournament.meetings(), 0..tournament.entrants.len());
        let scores: Vec<usize> = tournament.points().into_iter().map(|points| points.halves()).collect();
        // Two games of a ballot give everyone both colours.
        let is_counted = |was_played: bool| was_played && !tournament.plan.has_ballots;
        let colours = |player: Seed| {
            let games = tournament.games().filter(|game| is_counted(game.outcome.is_none_or(|end| end.was_played())));
            Colours(games.filter_map(|game| game.side_of(player)).collect())
        };
        let unmet = |one: Seed| ranked.iter().filter(|other| one != **other && !have_met[one][**other]).count();
        let unmet = everyone.clone().map(unmet).collect();
        if tournament.plan.system != System::RoundRobin {
            ranked.sort_by_key(|player| Reverse(scores[*player]));
        }
        Field {
            tournament,
            ranked,
            have_met,
            scores,
            due: everyone.map(|player| colours(player).due()).collect(),
            unmet,
        }
    }

    /// Each rank's mate. It has as many pairs as can be, and the fewest faults. One rank past the last is the bye.
    fn matching(&self) -> Vec<Option<usize>> {
        let size = self.ranked.len().next_multiple_of(2);
        let weight = |upper: usize, lower: usize| {
            let faults = match self.ranked.get(lower) {
                _ if upper >= lower => return 0,
                Some(other) if self.have_met[self.ranked[upper]][*other] => return 0,
                Some(_) => self.faults(upper, lower),
                None => self.faults_of_bye(upper),
            };
            let heavier = |weight: i128, fault: usize| weight * FAULT_WEIGHT - fault.min(FAULT_LIMIT) as i128;
            faults.into_iter().fold(1, heavier)
        };
        max_weight_matching(&Vec::from_iter((0..size * size).map(|cell| weight(cell / size, cell % size))), size)
    }

    fn faults(&self, upper: usize, lower: usize) -> Faults {
        let (tournament, one, other) = (self.tournament, self.ranked[upper], self.ranked[lower]);
        let clash = self.due[one].zip(self.due[other]).filter(|(one, other)| one.1 == other.1);
        let need = clash.map(|(one, other)| one.0.min(other.0));
        let is_unfair = usize::from(matches!(need, Some(Need::Absolute(_))));
        let denied = need.map_or(0, |need| if need == Need::Mild { 1 } else { 2 });
        if tournament.plan.system == System::RoundRobin {
            // Those with most games to go must not sit out, or the last rounds would be theirs alone.
            let games_had = 2 * self.ranked.len() - self.unmet[one] - self.unmet[other];
            let is_unscheduled = tournament.scheduled_round(one, other) != tournament.rounds.len();
            return [games_had, is_unscheduled.into(), is_unfair, denied, 0];
        }
        // Among equal scores the top half meets the bottom half, and the last of one group meets the first of the next.
        let group = self.ranked.iter().filter(|player| self.scores[**player] == self.scores[one]).count();
        let gap = self.scores[one].abs_diff(self.scores[other]);
        let wanted = if gap == 0 { group / 2 } else { 1 };
        [0, is_unfair, gap.pow(2), denied, (lower - upper).abs_diff(wanted).pow(2)]
    }

    fn faults_of_bye(&self, rank: usize) -> Faults {
        let (tournament, player) = (self.tournament, self.ranked[rank]);
        if tournament.plan.system == System::RoundRobin {
            let is_unscheduled = tournament.scheduled_round(player, tournament.seats() - 1) != tournament.rounds.len();
            return [2 * self.ranked.len(), is_unscheduled.into(), 0, 0, 0];
        }
        let byes = tournament.rounds.iter().filter(|round| round.byes.contains(&player)).count();
        // Someone who has only just come has the lowest score, but came to play.
        let is_new = !tournament.rounds.is_empty() && !self.have_met[player].contains(&true);
        let lowest = self.ranked.last().map_or(0, |last| self.scores[*last]);
        let above = self.scores[player] - lowest + 1;
        [2 * byes + usize::from(is_new), 0, 2 * above.pow(2), 0, 2 * (self.ranked.len() - rank).pow(2)]
    }

    /// The greater need is met, and between equal ones the higher player's. With none, the boards alternate.
    fn side_of(&self, upper: Seed, lower: Seed, board: usize) -> Side {
        match (self.due[upper], self.due[lower]) {
            (own, Some((need, side))) if own.is_none_or(|(own, _)| own < need) => !side,
            (Some((_, side)), _) => side,
            (None, _) => Side::BOTH[board % 2],
        }
    }
}
