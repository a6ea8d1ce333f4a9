//! The names of checkers openings.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use rules::{Ballot, History, Move, Position, Rules};
use serde::{Deserialize, Serialize};

use super::{NodeId, Record};

/// No named position lies further from the start than this many plies.
const DEEPEST: usize = 12;

/// A traditional name, the number of a three-move ballot, or both. With neither it displays as nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpeningName {
    /// Its place in [`Known::names`].
    name: Option<u8>,
    ballot: Option<u8>,
}

struct Known {
    names: Vec<&'static str>,
    named: HashMap<Position, u8>,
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
    Known { names, named: positions.into_iter().zip(0..).collect(), ballots }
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

impl fmt::Display for OpeningName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name.and_then(|place| KNOWN.names.get(usize::from(place))), self.ballot) {
            (Some(name), Some(ballot)) => write!(f, "{name} (ballot {ballot})"),
            (Some(name), None) => f.write_str(name),
            (None, Some(ballot)) => write!(f, "Ballot {ballot}"),
            (None, None) => Ok(()),
        }
    }
}
