//! The names of checkers openings.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use rules::{Ballot, History, Move, Position, Rules};
use serde::{Deserialize, Serialize};

use super::search::words_of;
use super::{NodeId, Record};

/// No named position lies further from the start than this many plies.
const DEEPEST: usize = 12;

/// A traditional name, the number of a three-move ballot, or both. With neither it displays as nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OpeningName {
    /// Its place in [`Known::names`].
    name: Option<u8>,
    ballot: Option<u8>,
}

struct Known {
    names: Vec<&'static str>,
    named: HashMap<Position, u8>,
    deck: Vec<Ballot>,
    /// Several ballots may reach one position.
    ballots: HashMap<Position, Vec<(Vec<Move>, u8)>>,
}

static KNOWN: LazyLock<Known> = LazyLock::new(|| {
    let named = |line: &'static str| {
        let (name, moves) = line.split_once('\t')?;
        Some((*History::from_line(Position::start(Rules::Checkers), moves).ok()?.position(), name))
    };
    let mut ballots: HashMap<Position, Vec<_>> = HashMap::new();
    for (game, number) in Ballot::all().into_iter().map(|ballot| (ballot.history(), ballot.number())) {
        ballots.entry(*game.position()).or_default().push((game.moves().to_vec(), number));
    }
    let lines = include_str!("../../../assets/openings.tsv").lines().filter(|line| !line.starts_with('#'));
    let (positions, names): (Vec<Position>, _) = lines.filter_map(named).unzip();
    Known { names, named: positions.into_iter().zip(0..).collect(), deck: Ballot::all(), ballots }
});

impl Record {
    /// The opening of the main line.
    pub fn opening(&self) -> OpeningName {
        self.opening_along(self.main_line())
    }

    /// The opening as far as the node.
    pub fn opening_at(&self, at: NodeId) -> OpeningName {
        self.opening_along(self.path(at).into_iter())
    }

    /// A name belongs to a position, so transpositions have it too, and the last one reached is the most exact.
    fn opening_along(&self, line: impl Iterator<Item = NodeId>) -> OpeningName {
        let (mut opening, mut played) = (OpeningName::default(), Vec::new());
        if !self.game().features().has_named_openings {
            return opening;
        }
        for at in std::iter::once(NodeId::ROOT).chain(line.take(DEEPEST)) {
            played.extend(self.played(at));
            opening.name = KNOWN.named.get(self.position(at)).copied().or(opening.name);
            if let Some(ballots) = KNOWN.ballots.get(self.position(at)) {
                let in_this_order = ballots.iter().find(|(moves, _)| *moves == played);
                opening.ballot = in_this_order.or(ballots.first()).map(|(_, number)| *number);
            }
        }
        opening
    }
}

impl OpeningName {
    /// The ballot's number in the deck.
    pub fn ballot(self) -> Option<u8> {
        self.ballot
    }

    pub fn name(self) -> Option<&'static str> {
        KNOWN.names.get(usize::from(self.name?)).copied()
    }

    /// Whether it has each part of what a person typed: a ballot's number, its first moves, and words of a name.
    pub fn fits(self, typed: &str) -> bool {
        let is_move = |part: &&str| part.starts_with(|sign: char| sign.is_ascii_digit()) && part.contains(['-', 'x']);
        let (moves, others): (Vec<&str>, Vec<&str>) = typed.split([' ', ',']).partition(is_move);
        let ballot = KNOWN.deck.iter().find(|ballot| Some(ballot.number()) == self.ballot);
        let name = words_of(self.name().unwrap_or_default()).concat();
        let has = |word: &String| match word.parse::<u8>() {
            Ok(number) => self.ballot == Some(number),
            Err(_) => name.contains(word) || self.ballot.is_some() && "ballot".starts_with(word) && word.len() > 2,
        };
        ballot.map(Ballot::to_string).unwrap_or_default().starts_with(&moves.join(" "))
            && words_of(&others.join(" ")).iter().all(has)
    }
}

impl fmt::Display for OpeningName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name(), self.ballot) {
            (Some(name), Some(ballot)) => write!(f, "{name} (ballot {ballot})"),
            (Some(name), None) => f.write_str(name),
            (None, Some(ballot)) => write!(f, "Ballot {ballot}"),
            (None, None) => Ok(()),
        }
    }
}
