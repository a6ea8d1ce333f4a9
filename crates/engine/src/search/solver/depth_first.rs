//! Solving a small position by plain depth-first search. The smaller it is, the less is spent on ordering its moves.

use rules::processor::with_bit_instructions;

use super::Solver;
use crate::score::{LOGIT, Value};
use crate::search::{OutOfBudget, Searchable};

// The thresholds are in the units of `Searchable::difficulty`.

/// From here on, a position is worth a place in the table.
const WORTH_STORING: u32 = 8;
/// From here on, every move's position is looked up before any is searched (enhanced transposition cut-off).
const WORTH_LOOKING_UP: u32 = 14;
/// From here on, the network helps to order the moves.
const WORTH_ESTIMATING: u32 = 22;
/// Where the mover's estimate is below this, every move will have to be refuted, and their order does not matter.
const HOPELESS: Value = -3 * LOGIT;
const HISTORY_PER_RANK: i32 = 48;

#[derive(Clone, Copy)]
pub(super) struct Child<P> {
    position: P,
    key: u64,
    /// The lowest is tried first.
    rank: i32,
    slot: u16,
    /// The network's, or else the opposite of the parent's.
    estimate: i16,
}

impl<G: Searchable> Solver<'_, G> {
    /// Whether the side to move wins.
    pub(super) fn wins(&mut self, position: &G::Position, key: u64, estimate: Value) -> Result<bool, OutOfBudget> {
        with_bit_instructions(
            #[inline(always)]
            || {
                let difficulty = self.game.difficulty(position);
                if difficulty < WORTH_STORING {
                    return self.wins_without_table(position);
                }
                self.budget.count_node()?;
                if let Some(wins) = self.known_result(position, key) {
                    return Ok(wins);
                }
                let (first, nodes_before) = (self.children.len(), self.budget.nodes());
                let wins = self.list_children(position, difficulty) || {
                    self.rank_children(first, difficulty, estimate);
                    self.try_children(first)?
                };
                self.children.truncate(first);
                self.proofs.put_result(key, wins, self.budget.nodes() - nodes_before);
                Ok(wins)
            },
        )
    }

    /// Whether some move is known to win. If not, the moves not known to lose are now among the children.
    #[inline(always)]
    fn list_children(&mut self, position: &G::Position, difficulty: u32) -> bool {
        let (game, first, mut wins) = (self.game, self.children.len(), false);
        game.for_each_move(
            position,
            #[inline(always)]
            |step| {
                let after = game.play(position, step);
                let (key, freedom) = (game.proof_key(&after), game.freedom(&after, game.turn(&after)));
                self.proofs.prefetch_result(key);
                wins |= freedom.is_none();
                let slot = game.move_slot(position, step);
                self.children.push(Child { position: after, key, rank: freedom.unwrap_or(0), slot, estimate: 0 });
            },
        );
        wins || difficulty >= WORTH_LOOKING_UP
            && self.proofs.transposition_cutoff(&mut self.children, first, |child| child.key)
    }

    #[inline(always)]
    fn rank_children(&mut self, first: usize, difficulty: u32, estimate: Value) {
        let children = &mut self.children[first..];
        let estimated = difficulty >= WORTH_ESTIMATING && children.len() > 1 && estimate > HOPELESS;
        for child in children {
            child.rank -= self.move_history.main_score(child.slot) / HISTORY_PER_RANK;
            child.estimate = -estimate as i16;
            if estimated {
                let estimate = self.evaluator.evaluate(self.game, &child.position);
                (child.estimate, child.rank) = (estimate as i16, child.rank + estimate * 3 / 2);
            }
        }
    }

    #[inline(always)]
    fn try_children(&mut self, first: usize) -> Result<bool, OutOfBudget> {
        const BONUS: i32 = 96;
        for place in first..self.children.len() {
            self.bring_forward(place);
            let Child { position, key, estimate, .. } = self.children[place];
            if !self.wins(&position, key, estimate.into())? {
                // Answering the same way whenever it works makes more lines transpose.
                self.children[first..place]
                    .iter()
                    .for_each(|failed| self.move_history.update_main(failed.slot, -BONUS));
                self.move_history.update_main(self.children[place].slot, BONUS);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Swaps the best of the children from `place` on into that place.
    #[inline(always)]
    fn bring_forward(&mut self, place: usize) {
        // Rank and place in one number, so that the minimum needs no branch.
        let rest = &mut self.children[place..];
        let best = rest.iter().zip(0..).fold(i64::MAX, |best, (child, at)| best.min(i64::from(child.rank) << 32 | at));
        rest.swap(0, best as u32 as usize);
    }

    /// With no table, and only the first move chosen with care.
    fn wins_without_table(&mut self, position: &G::Position) -> Result<bool, OutOfBudget> {
        with_bit_instructions(
            #[inline(always)]
            || {
                self.budget.count_node()?;
                let (game, first) = (self.game, self.endings.len());
                let (mut least, mut best) = (Value::MAX, first);
                game.for_each_move(
                    position,
                    #[inline(always)]
                    |step| {
                        let after = game.play(position, step);
                        let freedom = game.freedom(&after, game.turn(&after)).unwrap_or(Value::MIN);
                        best = if freedom < least { self.endings.len() } else { best };
                        least = least.min(freedom);
                        self.endings.push(after);
                    },
                );
                let (mut wins, run) = (least == Value::MIN, first..self.endings.len());
                if !wins && !run.is_empty() {
                    self.endings.swap(first, best);
                    for place in run {
                        let after = self.endings[place];
                        if !self.wins_without_table(&after)? {
                            wins = true;
                            break;
                        }
                    }
                }
                self.endings.truncate(first);
                Ok(wins)
            },
        )
    }
}
