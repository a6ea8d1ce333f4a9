//! What a player's reviewed games show: how far ahead they see, and which causes cost them most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use coach::Cause;
use store::GameId;
use store::reviews::Findings;

/// Games are taken together in spells of so many, counted back from the latest.
pub const SPELL: usize = 5;
const MOST_SPELLS: usize = 10;
/// Fewer choices than this say nothing of a player's sight.
const FEWEST_CHOICES: usize = 60;
/// A player sees what they overlook less often than once in so many choices, which is about every other game.
const RARELY: usize = 40;
/// Sight is not told apart beyond this many moves.
pub const FARTHEST_SIGHT: usize = 4;
/// The causes are those of so many of the latest games.
pub const RECENT: usize = 2 * SPELL;
const CAUSES_SHOWN: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    /// How many of the latest games the causes are from.
    pub games: usize,
    /// The earliest first.
    pub spells: Vec<Spell>,
    /// The costliest first.
    pub causes: Vec<Cost>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spell {
    pub last_game: GameId,
    /// The moves ahead within which they rarely overlook anything. 0 if they still miss what comes next.
    pub sight: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub cause: Cause,
    pub mistakes: usize,
    /// In as many games before those, if there were as many.
    pub earlier_mistakes: Option<usize>,
}

impl Habits {
    /// The games are the latest first.
    pub fn of(games: &[&Findings]) -> Habits {
        let mut periods = games.chunks(RECENT);
        let recent = periods.next().unwrap_or_default();
        let earlier = periods.next().filter(|earlier| earlier.len() == RECENT).map(totals);
        let mut causes: Vec<(Cause, (usize, usize))> = totals(recent).into_iter().collect();
        causes.sort_by_key(|(_, (_, cost))| Reverse(*cost));
        let cost = |(cause, (mistakes, _)): (Cause, (usize, usize))| {
            let earlier_mistakes = earlier.as_ref().map(|earlier| earlier.get(&cause).map_or(0, |(count, _)| *count));
            Cost { cause, mistakes, earlier_mistakes }
        };
        Habits {
            games: recent.len(),
            spells: games.chunks(SPELL).take(MOST_SPELLS).filter_map(spell).rev().collect(),
            causes: causes.into_iter().take(CAUSES_SHOWN).map(cost).collect(),
        }
    }
}

/// Each cause's mistakes, and what they cost.
fn totals(games: &[&Findings]) -> BTreeMap<Cause, (usize, usize)> {
    let mut totals: BTreeMap<Cause, (usize, usize)> = BTreeMap::new();
    for mistake in games.iter().flat_map(|game| &game.mistakes) {
        if let Some(cause) = mistake.cause.as_deref().and_then(Cause::named) {
            let (count, cost) = totals.entry(cause).or_default();
            (*count, *cost) = (*count + 1, *cost + usize::from(mistake.cost));
        }
    }
    totals
}

fn spell(games: &[&Findings]) -> Option<Spell> {
    let choices = games.iter().map(|game| game.choices).fold(0, usize::saturating_add);
    let sights = || games.iter().flat_map(|game| &game.mistakes).filter_map(|mistake| mistake.sight);
    let is_seen = |moves: &usize| RARELY * sights().filter(|plies| plies.div_ceil(2) <= *moves).count() < choices;
    let sight = (1..=FARTHEST_SIGHT).take_while(is_seen).count();
    (choices >= FEWEST_CHOICES).then_some(Spell { last_game: games.first()?.game, sight })
}
