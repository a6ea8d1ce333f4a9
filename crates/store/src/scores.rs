//! A player's score against each other person, from My games.

use std::collections::BTreeSet;

use rules::GameKind;
use serde::{Deserialize, Serialize};

use super::Listing;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreAgainst {
    pub name: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Listing {
    /// The person most lately met comes first. A game that was taken back and ended again counts by its last end.
    pub fn scores(&self, kind: GameKind) -> Vec<ScoreAgainst> {
        let mut games = Vec::from_iter(self.shelved().map(|(_, kept)| kept));
        games.sort_by_key(|kept| std::cmp::Reverse(kept.summary().last_played));
        let (mut scores, mut counted) = (Vec::<ScoreAgainst>::new(), BTreeSet::new());
        for kept in games.into_iter().filter(|kept| kept.summary().rules.game() == kind) {
            let (Some(name), Some(ending)) = (kept.partner(), kept.summary().ending) else { continue };
            if !counted.insert(kept.packed.origin()) {
                continue;
            }
            let place = scores.iter().position(|score| score.name == name).unwrap_or_else(|| {
                scores.push(ScoreAgainst { name: name.to_owned(), ..ScoreAgainst::default() });
                scores.len() - 1
            });
            match ending.winner() {
                None => scores[place].draws += 1,
                winner if winner == kept.summary().you => scores[place].wins += 1,
                Some(_) => scores[place].losses += 1,
            }
        }
        scores
    }
}
