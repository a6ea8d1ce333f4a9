//! Depth-first proof-number search (df-pn), with a new position's numbers guessed from the network's estimate.
//!
//! A position's proof number is the least of its children's disproof numbers, and its disproof number is a weighted
//! sum of their proof numbers. The search stays below a position until one of them reaches its threshold, at which
//! another line becomes the most promising.

use std::sync::atomic::Ordering::Relaxed;

use rules::processor::with_bit_instructions;

use super::Solver;
use super::proof_numbers::ProofNumbers;
use crate::score::Value;
use crate::search::{OutOfBudget, Searchable};

/// A new position with either number below this is solved by plain depth-first search.
const CHEAP: f32 = 64.0;
/// A depth-first search is given up after this many nodes. Where the network is sure of a large position and wrong, it would
/// take many times as long as the rest of the proof.
const MOST_CHEAP_NODES: u64 = 500_000;
/// The 1 + ε trick: a line is followed until it costs this many times the second best, since switching is slow.
const ONE_PLUS_EPSILON: f32 = 3.0;
/// A threshold is at least this many times the number as it stands, so that rounding cannot stall the search.
const LEAST_STEP: f32 = 1.1;
/// The proofs of a position's children overlap, so beyond the dearest each adds only this share of its number.
const UNSHARED: f32 = 0.9;
/// Each thread at work on a line makes it look dearer to the others, by this many times its number.
const VIRTUAL_LOSS: f32 = 2.0;
/// After this many nodes a thread starts again from the top, to take in what the others have found.
const NODES_PER_DESCENT: u64 = 100_000;

/// A child that is not yet solved.
#[derive(Clone, Copy)]
pub(super) struct OpenChild<P> {
    position: P,
    key: u64,
    numbers: ProofNumbers,
    /// The network's estimate, if the position is new and looks cheap enough to solve depth first.
    cheap: Option<Value>,
}

enum ProofStatus {
    /// Whether the side to move wins.
    Solved(bool),
    Open(ProofNumbers),
}

impl<G: Searchable> Solver<'_, G> {
    /// Whether the side to move wins.
    pub(super) fn solve(&mut self, position: &G::Position) -> Result<bool, OutOfBudget> {
        let key = self.game.proof_key(position);
        loop {
            let last_node = self.budget.nodes() + NODES_PER_DESCENT;
            if let ProofStatus::Solved(wins) = self.df_pn(position, key, ProofNumbers::UNLIMITED, last_node)? {
                return Ok(wins);
            }
        }
    }

    /// Works on the position until it is solved, one of its numbers reaches its threshold, or `last_node` is passed.
    fn df_pn(
        &mut self,
        position: &G::Position,
        key: u64,
        thresholds: ProofNumbers,
        last_node: u64,
    ) -> Result<ProofStatus, OutOfBudget> {
        self.budget.count_node()?;
        if let Some(wins) = self.known_result(position, key) {
            return Ok(ProofStatus::Solved(wins));
        }
        let (first, nodes_before) = (self.open_children.len(), self.budget.nodes());
        let wins_at_once = with_bit_instructions(
            #[inline(always)]
            || self.expand(position),
        );
        self.proofs.visitors(key).fetch_add(1, Relaxed);
        let status = if wins_at_once {
            Ok(ProofStatus::Solved(true))
        } else {
            self.search_children(first, thresholds, last_node)
        };
        self.proofs.visitors(key).fetch_sub(1, Relaxed);
        self.open_children.truncate(first);
        let nodes = self.budget.nodes() - nodes_before;
        match status {
            Ok(ProofStatus::Solved(wins)) => {
                self.proofs.put_result(key, wins, nodes);
                self.proofs.remove_numbers(key);
            }
            Ok(ProofStatus::Open(numbers)) => self.proofs.put_numbers(key, numbers, nodes),
            Err(OutOfBudget) => {}
        }
        status
    }

    /// Whether some move is known to win. If not, the moves not known to lose are now among the open children.
    #[inline(always)]
    fn expand(&mut self, position: &G::Position) -> bool {
        let (game, first, mut wins) = (self.game, self.open_children.len(), false);
        game.for_each_move(
            position,
            #[inline(always)]
            |step| {
                let position = game.play(position, step);
                let key = game.proof_key(&position);
                self.proofs.prefetch_result(key);
                self.proofs.prefetch_numbers(key);
                wins |= !game.has_move(&position);
                self.open_children.push(OpenChild { position, key, numbers: ProofNumbers::UNLIMITED, cheap: None });
            },
        );
        if wins || self.proofs.transposition_cutoff(&mut self.open_children, first, |child| child.key) {
            return true;
        }
        for child in &mut self.open_children[first..] {
            if let Some(numbers) = self.proofs.numbers(child.key) {
                child.numbers = numbers;
                continue;
            }
            let (estimate, turn) = (self.evaluator.evaluate(game, &child.position), game.turn(&child.position));
            let (own, enemy) = (game.freedom(&child.position, turn), game.freedom(&child.position, !turn));
            child.numbers = ProofNumbers::guess(estimate, own.unwrap_or(0), enemy.unwrap_or(0));
            child.cheap = (child.numbers.proof.min(child.numbers.disproof) < CHEAP).then_some(estimate);
        }
        false
    }

    /// Follows the most promising of the open children from `first` on, again and again.
    fn search_children(
        &mut self,
        first: usize,
        thresholds: ProofNumbers,
        last_node: u64,
    ) -> Result<ProofStatus, OutOfBudget> {
        // No return to the root before one child is searched, or a descent could end with nothing done.
        let mut may_pause = false;
        while self.open_children.len() > first {
            let ChildSummary { numbers, chosen, second_best } = self.summarise_children(first);
            if numbers.proof >= thresholds.proof
                || numbers.disproof >= thresholds.disproof
                || may_pause && self.budget.nodes() >= last_node
            {
                return Ok(ProofStatus::Open(numbers));
            }
            let child = self.open_children[chosen];
            let status = match child.cheap {
                Some(estimate) => self.try_depth_first(chosen, estimate)?,
                None => {
                    let proof = (thresholds.disproof - numbers.disproof + child.numbers.proof)
                        .max(child.numbers.proof * LEAST_STEP);
                    let disproof =
                        thresholds.proof.min(second_best * ONE_PLUS_EPSILON).max(child.numbers.disproof * LEAST_STEP);
                    self.df_pn(&child.position, child.key, ProofNumbers { proof, disproof }, last_node)?
                }
            };
            match status {
                ProofStatus::Solved(false) => return Ok(ProofStatus::Solved(true)),
                ProofStatus::Solved(true) => _ = self.open_children.swap_remove(chosen),
                ProofStatus::Open(numbers) => self.open_children[chosen].numbers = numbers,
            }
            may_pause = true;
        }
        Ok(ProofStatus::Solved(false))
    }

    /// Solves the open child depth first, or finds that it is not cheap after all.
    fn try_depth_first(&mut self, place: usize, estimate: Value) -> Result<ProofStatus, OutOfBudget> {
        let child = self.open_children[place];
        let outer = self.budget.narrow(MOST_CHEAP_NODES);
        let wins = self.wins(&child.position, child.key, estimate);
        self.budget.widen(outer);
        if wins.is_ok() || self.budget.is_spent() {
            return wins.map(ProofStatus::Solved);
        }
        self.children.clear();
        self.endings.clear();
        self.open_children[place].cheap = None;
        self.proofs.put_numbers(child.key, child.numbers, MOST_CHEAP_NODES);
        Ok(ProofStatus::Open(child.numbers))
    }

    #[inline(always)]
    fn summarise_children(&self, first: usize) -> ChildSummary {
        let (mut chosen, mut best, mut second_best) = (first, f32::MAX, f32::MAX);
        let (mut cheapest, mut dearest, mut total) = (f32::MAX, 0f32, 0.0);
        for (child, place) in self.open_children[first..].iter().zip(first..) {
            let ProofNumbers { proof, disproof } = child.numbers;
            (cheapest, dearest, total) = (cheapest.min(disproof), dearest.max(proof), total + proof);
            let crowded = disproof * (1.0 + VIRTUAL_LOSS * f32::from(self.proofs.visitors(child.key).load(Relaxed)));
            second_best = second_best.min(crowded.max(best));
            if crowded < best {
                (chosen, best) = (place, crowded);
            }
        }
        ChildSummary {
            numbers: ProofNumbers { proof: cheapest, disproof: dearest + UNSHARED * (total - dearest) },
            chosen,
            second_best,
        }
    }
}

/// A position's numbers, worked out from its open children.
struct ChildSummary {
    numbers: ProofNumbers,
    /// The place of the child to follow.
    chosen: usize,
    /// The disproof number of the next most promising child.
    second_best: f32,
}
