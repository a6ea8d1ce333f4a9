//! Which of a game's passages are played: the choice that is legal and departs least from how they look.

use rules::Position;

use super::draft::{Kind, Token, along};
use super::prose::{Lean, Passage};
use super::written::Notation;

/// How many choices are followed at once. The cheapest are kept.
const MOST_TRIALS: usize = 16;
/// How many passages of one game may be read against their lean. The bound keeps the search linear.
const MOST_DEPARTURES: usize = 100;

/// How unlikely a choice is. Playing every passage that looks like play, and no other, costs nothing.
type Cost = usize;

/// Of playing a passage that looks like prose.
const PLAYED_PROSE: Cost = 1;
/// Of an illegal move, on top of the moves that it cuts off.
const FAULT: Cost = 1;

/// Of leaving this many of a passage's moves unplayed.
fn unplayed(lean: Lean, moves: usize) -> Cost {
    match lean {
        Lean::Sure => 100 * moves,
        Lean::Likely | Lean::AfterWords => 2 * moves,
        Lean::Unlikely => 0,
    }
}

/// Of taking a whole passage for prose. Unless words lead into it, that is dearer than a fault at its first move.
fn skipped(passage: &Passage) -> Cost {
    unplayed(passage.lean, passage.moves) + if passage.lean == Lean::Likely { FAULT + 1 } else { 0 }
}

/// The default follows every passage's lean.
#[derive(Clone, Debug, Default)]
pub(super) struct Interpretation {
    cost: Cost,
    moves: usize,
    /// The passages that are read against their lean, in order.
    departures: Vec<usize>,
    has_fault: bool,
    /// Whether it leaves a side with no move.
    pub is_played_out: bool,
}

impl Interpretation {
    /// A beam search over the passages, with the position as its state.
    pub fn best(notation: Notation, start: Position, tokens: &[Token], passages: &[Passage]) -> Interpretation {
        let mut ahead: Cost = passages.iter().map(|passage| unplayed(passage.lean, passage.moves)).sum();
        let (mut trials, mut faulty) = (vec![(start, Interpretation::default())], None::<Interpretation>);
        for (index, passage) in passages.iter().enumerate() {
            ahead -= unplayed(passage.lean, passage.moves);
            let is_prose = passage.lean == Lean::Unlikely;
            let choosing = |departs: bool, cost: Cost| {
                let open = trials
                    .iter()
                    .filter(|(_, interpretation)| !departs || interpretation.departures.len() < MOST_DEPARTURES);
                open.map(|(position, interpretation)| (*position, interpretation.then(departs.then_some(index), cost)))
                    .collect::<Vec<_>>()
            };
            let skipping = if passage.is_sure() { Vec::new() } else { choosing(!is_prose, skipped(passage)) };
            trials = choosing(is_prose, if is_prose { PLAYED_PROSE } else { 0 });
            let mut left = passage.moves;
            for (token, _, after) in along(&tokens[passage.tokens.clone()]) {
                let is_move = usize::from(token.kind == Kind::Move);
                for (position, mut interpretation) in std::mem::take(&mut trials) {
                    let successors = notation.successors(&position, token, after);
                    let cost = interpretation.cost + FAULT + unplayed(passage.lean, left) + ahead;
                    if successors.is_empty() && !is_prose && faulty.as_ref().is_none_or(|best| cost < best.cost) {
                        faulty = Some(Interpretation { cost, has_fault: true, ..interpretation.clone() });
                    }
                    interpretation.moves += is_move;
                    trials.extend(successors.into_iter().map(|next| (next, interpretation.clone())));
                }
                keep_cheapest(&mut trials);
                left = left.saturating_sub(is_move);
            }
            trials.extend(skipping);
            keep_cheapest(&mut trials);
        }
        let whole = trials.into_iter().next().map(|(end, interpretation)| Interpretation {
            is_played_out: end.legal_moves().is_empty(),
            ..interpretation
        });
        whole.into_iter().chain(faulty).min_by_key(|interpretation| interpretation.cost).unwrap_or_default()
    }

    fn then(&self, departure: Option<usize>, cost: Cost) -> Interpretation {
        let departures = self.departures.iter().copied().chain(departure).collect();
        Interpretation { cost: self.cost + cost, departures, ..*self }
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// How many moves it plays, up to any fault.
    pub fn moves(&self) -> usize {
        self.moves
    }

    pub fn is_whole(&self) -> bool {
        !self.has_fault
    }

    /// The passages that it takes for prose.
    pub fn prose<'a>(&self, passages: &'a [Passage]) -> impl Iterator<Item = &'a Passage> {
        let departs = |index: &usize| self.departures.binary_search(index).is_ok();
        let is_prose = move |(index, passage): &(usize, &Passage)| (passage.lean == Lean::Unlikely) != departs(index);
        passages.iter().enumerate().filter(is_prose).map(|(_, passage)| passage)
    }
}

/// Keeps the cheapest way to each position, the cheapest first.
fn keep_cheapest(trials: &mut Vec<(Position, Interpretation)>) {
    trials.sort_by_key(|(_, interpretation)| interpretation.cost);
    for (position, interpretation) in std::mem::take(trials) {
        if trials.len() < MOST_TRIALS && trials.iter().all(|(kept, _)| *kept != position) {
            trials.push((position, interpretation));
        }
    }
}
