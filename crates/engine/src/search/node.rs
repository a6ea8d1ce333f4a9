//! The search of one position: principal-variation alpha-beta.

use std::ops::Range;

use super::oracle::Known;
use super::transposition::TtEntry;
use super::{Candidate, MOST_PLIES, Node, OutOfBudget, Oversight, Searchable, Searcher};
use crate::score::{DECIDED, INFINITE, MOST_ESTIMATE, Value, WIN, counts_plies};

/// From this depth, threads leave one another's moves until last.
const SHARED_DEPTH: i32 = 4;
/// The priority of a move that is left until last, less the moves that were taken up before it.
const DEFERRED: i32 = -1 << 30;

/// The alpha-beta window. A search may stop once it knows that the true value is outside it.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    /// A null window, which asks only whether the value is greater than `alpha`.
    pub fn null(alpha: Value) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    pub fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether it is wider than a null window, as it is only on the principal variation.
    fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// Recounts a win's or a loss's distance from `plies` further down the line. The search counts it from the root,
/// and the transposition table from the position stored.
#[inline(always)]
fn counted_from(value: Value, plies: Value) -> Value {
    if counts_plies(value) { value + value.signum() * plies } else { value }
}

/// Four times the logarithm to base two, near enough.
#[inline(always)]
fn quarter_log(number: u32) -> i32 {
    let whole = number.max(1).ilog2();
    (4 * whole + (number << 2 >> whole & 3)) as i32
}

impl<G: Searchable> Searcher<G> {
    #[inline(always)]
    pub(super) fn estimate(&mut self, position: &G::Position) -> Value {
        if self.options.uses_network && self.game.has_network() {
            self.estimates.get_or(self.game.key(position), || self.evaluator.evaluate(&self.game, position))
        } else {
            let handcrafted = self.game.handcrafted_estimate(position).clamp(-MOST_ESTIMATE, MOST_ESTIMATE);
            if self.options.insight == 0 || !self.game.has_network() {
                handcrafted
            } else {
                self.with_insight(position, handcrafted)
            }
        }
    }

    #[inline(always)]
    pub(super) fn child_node(&self, position: &G::Position, step: G::Move, node: Node) -> Node {
        Node {
            ply: node.ply + 1,
            quiet_plies: if self.game.is_reversible(position, step) { node.quiet_plies + 1 } else { 0 },
            last_slot: self.game.move_slot(position, step),
        }
    }

    /// The position's value, or a bound on it that is outside the window.
    pub(super) fn value(
        &mut self,
        position: &G::Position,
        depth: i32,
        window: Window,
        node: Node,
    ) -> Result<Value, OutOfBudget> {
        self.budget.count_node()?;
        let lost = node.ply as Value - WIN;
        self.pv[node.ply].clear();
        let key = self.game.key(position);
        if depth > 0 {
            self.table.prefetch(self.repetitions.transposition_key(key, node));
        }
        let offset = match self.known(position, key, node) {
            Known::Nothing => 0,
            Known::Value(value) => return Ok(value),
            Known::Around(value) if value > 0 && value - MOST_ESTIMATE >= window.beta => {
                return Ok(value - MOST_ESTIMATE);
            }
            Known::Around(value) if value < 0 && value + MOST_ESTIMATE <= window.alpha => {
                return Ok(value + MOST_ESTIMATE);
            }
            Known::Around(value) => value,
            Known::Doubtful(value) if depth <= 0 || node.ply >= MOST_PLIES => {
                self.rests_on_estimates = true;
                return Ok(value);
            }
            Known::Doubtful(_) => 0,
        };
        let tactical = self.options.quiescence && self.game.is_tactical(position);
        if !tactical && !self.game.has_move(position) {
            return Ok(if self.game.is_giveaway() { -lost } else { lost });
        }
        if depth <= 0 && !tactical || node.ply >= MOST_PLIES {
            self.rests_on_estimates = true;
            if self.options.quiescence && node.ply < MOST_PLIES && self.game.has_optional_capture(position) {
                return self.search_optional_captures(position, window, node);
            }
            return Ok(offset + self.estimate(position));
        }
        // Mate-distance pruning: nothing here can end the game sooner than a line already found.
        let soonest_loss = lost + if self.game.is_giveaway() { 1 } else { 2 };
        if -lost - 1 <= window.alpha {
            return Ok(-lost - 1);
        } else if soonest_loss >= window.beta {
            return Ok(soonest_loss);
        }
        self.keys[self.keys_before_root + node.ply] = key;
        match self.options.oversight {
            None => self.search_interior(position, depth.max(0), window, node, tactical, offset),
            Some(oversight) => self.search_noticed(oversight, position, depth.max(0), window, node),
        }
    }

    /// A quiescence node in which the mover may stand pat.
    #[inline(never)]
    fn search_optional_captures(
        &mut self,
        position: &G::Position,
        window: Window,
        node: Node,
    ) -> Result<Value, OutOfBudget> {
        let (mut best, first) = (self.estimate(position), self.candidates.len());
        self.generate(position);
        for place in first..self.candidates.len() {
            let step = self.candidates[place].step;
            if best < window.beta && self.game.gain(position, step) > 0 {
                let (after, child) = (self.game.play(position, step), self.child_node(position, step, node));
                let window = Window { alpha: window.alpha.max(best), ..window };
                best = best.max(-self.value(&after, 0, window.for_opponent(), child)?);
            }
        }
        self.candidates.truncate(first);
        Ok(best)
    }

    /// An interior or quiescence node, for a player who may not notice all of its moves.
    #[inline(never)]
    fn search_noticed(
        &mut self,
        oversight: Oversight,
        position: &G::Position,
        depth: i32,
        window: Window,
        node: Node,
    ) -> Result<Value, OutOfBudget> {
        let first = self.candidates.len();
        self.generate(position);
        let has_overlooked = self.overlook(oversight, position, node, first);
        self.rests_on_estimates |= has_overlooked;
        let run = first..self.candidates.len();
        if run.is_empty() {
            return Ok(self.estimate(position));
        }
        let (value, _) = self.search_moves(position, depth, window, node, run, None)?;
        self.candidates.truncate(first);
        // No loss is proved while a move has gone unseen.
        Ok(if has_overlooked { value.max(-MOST_ESTIMATE) } else { value })
    }

    /// An interior or quiescence node: the transposition table, then forward pruning, then its moves.
    fn search_interior(
        &mut self,
        position: &G::Position,
        depth: i32,
        window: Window,
        node: Node,
        tactical: bool,
        offset: Value,
    ) -> Result<Value, OutOfBudget> {
        let key = self.repetitions.transposition_key(self.keys[self.keys_before_root + node.ply], node);
        let ply = node.ply as Value;
        let first = self.candidates.len();
        if tactical {
            self.generate(position);
            // A lone capture is not worth a place in the table.
            if let [only] = self.candidates[first..] {
                self.candidates.truncate(first);
                let (after, child) = (self.game.play(position, only.step), self.child_node(position, only.step, node));
                let value = -self.value(&after, depth, window.for_opponent(), child)?;
                if window.is_pv() {
                    self.update_pv(node.ply, only.step);
                }
                return Ok(value);
            }
        }

        let uses_transpositions = self.options.uses_transpositions && depth > 0;
        let stored = if uses_transpositions { self.table.get(key) } else { None };
        if let Some(value) = stored.and_then(|entry| self.transposition_cutoff(entry, depth, window, node)) {
            self.rests_on_estimates = true;
            self.candidates.truncate(first);
            return Ok(value);
        }

        let mut estimate = 0;
        if self.options.selective && !tactical {
            estimate = stored.map_or_else(|| self.estimate(position), |entry| entry.estimate);
            if !window.is_pv()
                && offset == 0
                && let Some(value) = self.forward_prune(position, depth, window.beta, node, estimate, stored)?
            {
                self.rests_on_estimates = true;
                return Ok(value);
            }
        }

        if !tactical {
            self.generate(position);
        }
        let run = first..self.candidates.len();
        let tt_move = stored.and_then(|entry| entry.best);
        let (value, best) = self.search_moves(position, depth, window, node, run, tt_move)?;
        self.candidates.truncate(first);
        if uses_transpositions {
            let (is_lower_bound, is_upper_bound) = (value > window.alpha, value < window.beta);
            let (value, depth, best) = (counted_from(value, ply), depth as u8, best.or(tt_move));
            self.table.put(key, TtEntry { value, is_lower_bound, is_upper_bound, depth, estimate, best });
        }
        Ok(value)
    }

    /// The entry's bound, if it is outside a null window and comes from a deep enough search.
    #[inline(always)]
    fn transposition_cutoff(&self, entry: TtEntry, depth: i32, window: Window, node: Node) -> Option<Value> {
        if window.is_pv() {
            return None;
        }
        let certain = self.under_forty_move_rule(entry.value, node);
        let [least, most] = [entry.value.min(certain), entry.value.max(certain)];
        let deep_enough = |sign: Value| {
            i32::from(entry.depth) >= depth || sign * entry.value >= DECIDED && sign * window.beta < DECIDED
        };
        let from_root = |value: Value| counted_from(value, -(node.ply as Value));
        if entry.is_lower_bound && from_root(least) >= window.beta && deep_enough(1) {
            Some(from_root(least))
        } else if entry.is_upper_bound && from_root(most) <= window.alpha && deep_enough(-1) {
            Some(from_root(most))
        } else {
            None
        }
    }

    /// Reverse futility pruning and ProbCut: a value of at least beta, if a full search is very unlikely to say
    /// otherwise. There is no null-move pruning, since both games turn on zugzwang.
    #[inline(always)]
    fn forward_prune(
        &mut self,
        position: &G::Position,
        depth: i32,
        beta: Value,
        node: Node,
        estimate: Value,
        stored: Option<TtEntry>,
    ) -> Result<Option<Value>, OutOfBudget> {
        if beta.abs() >= MOST_ESTIMATE {
            return Ok(None);
        }
        let improves =
            |entry: &TtEntry| if entry.value > estimate { entry.is_lower_bound } else { entry.is_upper_bound };
        let searched = stored.filter(|entry| entry.value.abs() < MOST_ESTIMATE).filter(improves);
        let estimate = searched.map_or(estimate, |entry| entry.value);
        if G::TUNING.reverse_futility.is_some_and(|cut| depth <= cut.depth && estimate - cut.margin_at(depth) >= beta) {
            return Ok(Some(estimate.midpoint(beta)));
        }
        let Some(probcut) = G::TUNING.probcut.filter(|cut| depth >= cut.depth) else { return Ok(None) };
        let margin = probcut.margin_at(depth);
        let shallower = depth * 2 / 5;
        let ruled_out =
            |entry: TtEntry| entry.is_upper_bound && i32::from(entry.depth) >= shallower && entry.value < beta + margin;
        if estimate >= beta && !stored.is_some_and(ruled_out) {
            let value = self.value(position, shallower, Window::null(beta + margin - 1), node)?;
            if value >= beta + margin {
                return Ok(Some(if value >= DECIDED { value } else { value - margin }));
            }
        }
        Ok(None)
    }

    /// The best value among the run of candidates, and the index of its move if it is above alpha.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G::Position,
        depth: i32,
        mut window: Window,
        node: Node,
        run: Range<usize>,
        tt_move: Option<u16>,
    ) -> Result<(Value, Option<u16>), OutOfBudget> {
        let (is_pv_node, forced) = (window.is_pv(), run.len() == 1 && self.options.quiescence);
        let full_depth = depth - i32::from(!forced);
        let may_reduce = self.options.selective && !self.game.is_tactical(position);
        let tt_move = tt_move.map(|index| run.start + usize::from(index)).filter(|place| run.contains(place));
        let (mut best_value, mut best) = (-INFINITE, None);
        let is_shared = self.claims.is_some() && depth >= SHARED_DEPTH;
        let (mut place, mut taken_up) = (run.start, 0);
        while place < run.end {
            // The transposition table's move often cuts off, so the others are not ranked until it has failed to.
            let next = match (taken_up, tt_move) {
                (0, Some(tt_move)) => tt_move,
                (0, None) | (1, Some(_)) => {
                    self.rank(position, node, place..run.end);
                    self.most_promising(place..run.end)
                }
                _ => self.most_promising(place..run.end),
            };
            self.candidates.swap(place, next);
            let Candidate { step, index, priority } = self.candidates[place];
            let (after, child) = (self.game.play(position, step), self.child_node(position, step, node));
            let was_deferred = priority <= DEFERRED;
            let tried = if was_deferred { (DEFERRED - priority) as usize } else { taken_up };
            taken_up += 1;
            let claim = (is_shared && tried > 0).then(|| self.game.key(&after));
            if let Some((claims, key)) = self.claims.as_ref().zip(claim) {
                if !was_deferred && claims.is_claimed(key) {
                    self.candidates[place].priority = DEFERRED - tried as i32;
                    continue;
                }
                claims.claim(key);
            }
            let reduction = if may_reduce { self.late_move_reduction(depth, tried, is_pv_node) } else { 0 };
            let value = if tried == 0 {
                -self.value(&after, full_depth, window.for_opponent(), child)?
            } else {
                self.scout(&after, full_depth, reduction, window, child)?
            };
            if let Some((claims, key)) = self.claims.as_ref().zip(claim) {
                claims.release(key);
            }

            best_value = best_value.max(value);
            if value > window.alpha {
                (window.alpha, best) = (value, Some(index));
                if is_pv_node {
                    self.update_pv(node.ply, step);
                }
                if value >= window.beta {
                    self.update_history(position, depth, node, run.start..place);
                    break;
                }
            }
            place += 1;
        }
        Ok((best_value, best))
    }

    /// The value of a late move that leads to `after`: a reduced null-window search, then re-searches at full depth
    /// and with the full window for as long as it beats alpha.
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        after: &G::Position,
        depth: i32,
        reduction: i32,
        window: Window,
        node: Node,
    ) -> Result<Value, OutOfBudget> {
        let test = Window::null(window.alpha).for_opponent();
        let mut value = -self.value(after, depth - reduction, test, node)?;
        if value > window.alpha && reduction > 0 {
            value = -self.value(after, depth, test, node)?;
        }
        if value > window.alpha && value < window.beta {
            value = -self.value(after, depth, window.for_opponent(), node)?;
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn late_move_reduction(&self, depth: i32, tried: usize, is_pv_node: bool) -> i32 {
        if depth < 2 || tried == 0 {
            return 0;
        }
        let sixteenths = G::TUNING.late_move_reduction * quarter_log(depth as u32) * quarter_log(tried as u32 + 1) / 16;
        ((sixteenths + if is_pv_node { 0 } else { 12 }) / 16).min(depth - 1)
    }

    #[inline(always)]
    fn generate(&mut self, position: &G::Position) {
        let mut index = 0;
        self.game.generate(position, &mut |step| {
            self.candidates.push(Candidate { step, priority: 0, index });
            index += 1;
        });
    }

    #[inline(always)]
    fn rank(&mut self, position: &G::Position, node: Node, run: Range<usize>) {
        const PER_GAIN: i32 = 1 << 15;
        for candidate in &mut self.candidates[run] {
            let mut score = self.move_history.score(node.last_slot, self.game.move_slot(position, candidate.step));
            if G::TUNING.offer_penalty > 0 && self.game.is_tactical(&self.game.play(position, candidate.step)) {
                score -= G::TUNING.offer_penalty;
            }
            candidate.priority = score + PER_GAIN * self.game.gain(position, candidate.step);
        }
    }

    #[inline(always)]
    fn most_promising(&self, run: Range<usize>) -> usize {
        // Priority and place in one number, so that the maximum needs no branch.
        let ranked =
            self.candidates[run.clone()].iter().zip(run).map(|(c, place)| i64::from(c.priority) << 32 | place as i64);
        ranked.fold(i64::MIN, i64::max) as u32 as usize
    }

    /// Gives a bonus to the move that cut off, which is at `failed.end`, and a malus to those tried before it.
    #[inline(always)]
    fn update_history(&mut self, position: &G::Position, depth: i32, node: Node, failed: Range<usize>) {
        let bonus = (depth * 96).min(1_200);
        for place in failed.start..=failed.end {
            let slot = self.game.move_slot(position, self.candidates[place].step);
            self.move_history.update(node.last_slot, slot, if place == failed.end { bonus } else { -bonus });
        }
    }

    fn update_pv(&mut self, ply: usize, step: G::Move) {
        if let [line, child, ..] = &mut self.pv[ply..] {
            line.clear();
            line.push(step);
            line.extend_from_slice(child);
        }
    }
}
