//! A tournament: who is in it, and its rounds so far.

use std::ops::RangeInclusive;

use rules::{Ballot, History, Position, Rules, Side};
use serde::{Deserialize, Serialize};

use crate::Id;
use crate::names::is_same;

/// How many players a tournament can have.
pub const FIELD: RangeInclusive<usize> = 3..=64;
const MOST_SWISS_ROUNDS: usize = 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub title: String,
    pub rules: Rules,
    pub system: System,
    /// Whether each pair plays two games from the round's ballot, one with each colour.
    pub has_ballots: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum System {
    RoundRobin,
    Swiss { rounds: u8 },
}

impl System {
    pub fn title(self) -> &'static str {
        match self {
            System::RoundRobin => "Round robin",
            System::Swiss { .. } => "Swiss",
        }
    }

    /// The most Swiss rounds in which so many players are sure of a new opponent each time. After more, those who have
    /// not met may form groups of odd size.
    pub fn most_swiss_rounds(players: usize) -> u8 {
        let seats = players.next_multiple_of(2);
        (seats + 1 - 2 * seats.div_ceil(4)).min(MOST_SWISS_ROUNDS) as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won(Side),
    Drawn,
    /// This side wins, because the other did not come.
    Walkover(Side),
    /// Neither came, and neither scores.
    Unplayed,
}

impl Outcome {
    pub fn was_played(self) -> bool {
        matches!(self, Outcome::Won(_) | Outcome::Drawn)
    }

    /// [`Outcome::score`], with this side's points first.
    pub fn score_from(self, first: Side) -> &'static str {
        match (self, first) {
            (Outcome::Won(side), Side::Pale) => Outcome::Won(!side).score(),
            (Outcome::Walkover(side), Side::Pale) => Outcome::Walkover(!side).score(),
            _ => self.score(),
        }
    }

    /// With Dark's score first.
    pub fn score(self) -> &'static str {
        match self {
            Outcome::Won(Side::Dark) => "1–0",
            Outcome::Won(Side::Pale) => "0–1",
            Outcome::Drawn => "½–½",
            Outcome::Walkover(Side::Dark) => "1–0 wo",
            Outcome::Walkover(Side::Pale) => "0–1 wo",
            Outcome::Unplayed => "0–0",
        }
    }
}

/// Dark's name and Pale's. No two players meet twice with the same colours, so it tells a game from the others.
pub type Pair = [String; 2];

/// Something that happens in a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// A player joins late, or comes back.
    Entered(String),
    /// A player is left out of the rounds to come.
    Withdrew(String),
    /// Round `number` is paired, counting from 1. `ballot` is a number in the deck.
    Paired { number: usize, ballot: Option<u8>, pairs: Vec<Pair>, byes: Vec<String> },
    /// That round is taken back, if it is the last and has no result.
    Unpaired(usize),
    /// The game is begun in the app, as the game that began at this microsecond.
    Began(Pair, i64),
    /// A result is entered, corrected or cleared.
    Scored(Pair, Option<Outcome>),
}

/// A place in [`Tournament::entrants`].
pub type Seed = usize;

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: String,
    pub is_withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// From 1. Both games of a ballot are on one board.
    pub board: usize,
    /// By [`Side`].
    pub players: [Seed; 2],
    pub outcome: Option<Outcome>,
    /// When each game in the app that was begun for it began.
    pub begun: Vec<i64>,
}

impl Game {
    pub fn side_of(&self, player: Seed) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.players[*side as usize] == player)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub ballot: Option<Ballot>,
    pub games: Vec<Game>,
    pub byes: Vec<Seed>,
}

impl Round {
    pub fn results_missing(&self) -> usize {
        self.games.iter().filter(|game| game.outcome.is_none()).count()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    pub id: Id,
    pub plan: Plan,
    pub entrants: Vec<Entrant>,
    pub rounds: Vec<Round>,
    pub is_removed: bool,
}

impl Tournament {
    pub(crate) fn new(id: Id, plan: Plan, names: &[String]) -> Tournament {
        let mut tournament = Tournament { id, plan, entrants: Vec::new(), rounds: Vec::new(), is_removed: false };
        names.iter().for_each(|name| _ = tournament.take(&Step::Entered(name.clone())));
        tournament
    }

    pub fn seed_of(&self, name: &str) -> Option<Seed> {
        self.entrants.iter().position(|entrant| is_same(&entrant.name, name))
    }

    pub fn name_of(&self, player: Seed) -> &str {
        &self.entrants[player].name
    }

    pub fn pair_of(&self, game: &Game) -> Pair {
        game.players.map(|player| self.name_of(player).to_owned())
    }

    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.rounds.iter().flat_map(|round| &round.games)
    }

    /// The pair's game, and the index of its round.
    pub fn find(&self, [dark, pale]: &Pair) -> Option<(usize, &Game)> {
        let players = [self.seed_of(dark)?, self.seed_of(pale)?];
        let mut rounds = self.rounds.iter().enumerate();
        rounds.find_map(|(index, round)| Some((index, round.games.iter().find(|game| game.players == players)?)))
    }

    /// Where the round's games start.
    pub fn start_of(&self, round: &Round) -> History {
        round.ballot.map_or_else(|| History::new(Position::start(self.plan.rules)), Ballot::history)
    }

    /// Those who have not withdrawn.
    pub fn present(&self) -> Vec<Seed> {
        (0..self.entrants.len()).filter(|player| !self.entrants[*player].is_withdrawn).collect()
    }

    /// For each player, whether they have been paired with each other one.
    pub(crate) fn meetings(&self) -> Vec<Vec<bool>> {
        let mut have_met = vec![vec![false; self.entrants.len()]; self.entrants.len()];
        for [dark, pale] in self.games().map(|game| game.players) {
            (have_met[dark][pale], have_met[pale][dark]) = (true, true);
        }
        have_met
    }

    pub fn has_rounds_to_pair(&self) -> bool {
        let (present, have_met) = (self.present(), self.meetings());
        let is_short = |rounds: u8| self.rounds.len() < rounds.into();
        (if let System::Swiss { rounds } = self.plan.system { is_short(rounds) } else { true })
            && present.iter().any(|one| present.iter().any(|other| one != other && !have_met[*one][*other]))
    }

    /// A Swiss round is paired by the scores, so it waits for them. A round robin can leave a game for another day.
    pub fn can_pair(&self) -> bool {
        self.has_rounds_to_pair() && (self.plan.system == System::RoundRobin || self.results_missing() == 0)
    }

    pub fn can_unpair(&self) -> bool {
        self.rounds.last().is_some_and(|round| round.results_missing() == round.games.len())
    }

    pub fn results_missing(&self) -> usize {
        self.rounds.iter().map(Round::results_missing).sum()
    }

    pub fn is_finished(&self) -> bool {
        !self.rounds.is_empty() && self.results_missing() == 0 && !self.has_rounds_to_pair()
    }

    /// Such as "Round 2 of 4".
    pub fn stage(&self) -> String {
        match (self.rounds.len(), self.plan.system) {
            (0, _) => "Not begun".to_owned(),
            _ if self.is_finished() => "Finished".to_owned(),
            (round, System::Swiss { rounds }) => format!("Round {round} of {rounds}"),
            (round, System::RoundRobin) => format!("Round {round}"),
        }
    }

    /// `None` if the step does not fit, and so has changed nothing.
    pub(crate) fn take(&mut self, step: &Step) -> Option<()> {
        match step {
            Step::Entered(name) => match self.seed_of(name) {
                Some(player) => self.entrants[player].is_withdrawn = false,
                None if self.entrants.len() == *FIELD.end() => return None,
                None => self.entrants.push(Entrant { name: name.clone(), is_withdrawn: false }),
            },
            Step::Withdrew(name) => self.seed_of(name).map(|player| self.entrants[player].is_withdrawn = true)?,
            Step::Paired { number, ballot, pairs, byes } => {
                let round = self.round_of(*ballot, pairs, byes).filter(|_| *number == self.rounds.len() + 1)?;
                self.rounds.push(round);
            }
            Step::Unpaired(number) if *number == self.rounds.len() && self.can_unpair() => _ = self.rounds.pop(),
            Step::Unpaired(_) => return None,
            Step::Began(pair, began) => self.game_mut(pair)?.begun.push(*began),
            Step::Scored(pair, outcome) => self.game_mut(pair)?.outcome = *outcome,
        }
        Some(())
    }

    pub(crate) fn rename(&mut self, from: &str, to: &str) {
        if let Some(player) = self.seed_of(from).filter(|own| self.seed_of(to).is_none_or(|holder| holder == *own)) {
            to.clone_into(&mut self.entrants[player].name);
        }
    }

    /// `None` if it names a stranger, seats anyone twice or repeats a pairing.
    fn round_of(&self, ballot: Option<u8>, pairs: &[Pair], byes: &[String]) -> Option<Round> {
        let (have_met, mut is_seated) = (self.meetings(), vec![false; self.entrants.len()]);
        let mut seat =
            |name: &String| self.seed_of(name).filter(|seed| !std::mem::replace(&mut is_seated[*seed], true));
        let mut games = Vec::new();
        for (board, [dark, pale]) in (1..).zip(pairs) {
            let (dark, pale) = seat(dark).zip(seat(pale)).filter(|(dark, pale)| !have_met[*dark][*pale])?;
            let seatings = [[dark, pale], [pale, dark]].into_iter().take(self.games_a_round());
            games.extend(seatings.map(|players| Game { board, players, outcome: None, begun: Vec::new() }));
        }
        let ballot = ballot.and_then(|number| Ballot::all().into_iter().find(|ballot| ballot.number() == number));
        Some(Round { ballot, games, byes: byes.iter().map(seat).collect::<Option<_>>()? })
    }

    pub(crate) fn games_a_round(&self) -> usize {
        1 + usize::from(self.plan.has_ballots)
    }

    fn game_mut(&mut self, [dark, pale]: &Pair) -> Option<&mut Game> {
        let players = [self.seed_of(dark)?, self.seed_of(pale)?];
        self.rounds.iter_mut().rev().flat_map(|round| &mut round.games).find(|game| game.players == players)
    }
}
