//! Iterative deepening over the moves of the position asked about.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use rules::History;
use rules::game::Game;

use super::node::Window;
use super::pace::Pace;
use super::repetitions::Repetitions;
use super::{Budget, MOST_PLIES, Node, OutOfBudget, Searchable, Searcher};
use crate::score::{INFINITE, MOST_ESTIMATE, TIMED_WIN, Value, counts_plies};
use crate::{Line, Report, Score};

const MOST_DEPTH: u8 = 100;
/// Once the result is proved, this many more iterations look for a quicker way.
const ITERATIONS_AFTER_PROOF: u8 = 6;

/// A position to search, with as much of its past as the draw rules need.
#[derive(Clone)]
pub struct Root<G: Game> {
    pub position: G::Position,
    /// The earlier positions that play can return to, oldest first.
    repeatable: Vec<G::Position>,
}

impl<G: Searchable> Root<G> {
    pub fn new(position: G::Position) -> Root<G> {
        Root { position, repeatable: Vec::new() }
    }

    /// `None` if the history is of another game or board.
    pub(crate) fn at_end_of(game: &G, history: &History) -> Option<Root<G>> {
        let earlier = history.repeatable().iter().filter_map(|position| game.adopt(position));
        Some(Root { position: game.adopt(history.position())?, repeatable: earlier.collect() })
    }

    pub fn after(&self, game: &G, step: G::Move) -> Root<G> {
        let mut next = Root::new(game.play(&self.position, step));
        if game.is_reversible(&self.position, step) {
            next.repeatable = [&self.repeatable[..], &[self.position]].concat();
        }
        next
    }

    /// The plies since the last move that cannot be taken back.
    pub fn quiet_plies(&self) -> usize {
        self.repeatable.len()
    }

    /// The positions that one more visit would draw, each once. The root's own may be among them.
    pub fn repeated(&self, game: &G) -> impl Iterator<Item = &G::Position> {
        let safe_visits = usize::from(game.draws().repetitions) - 1;
        let run = self.repeatable.iter().chain([&self.position]).enumerate();
        let is_last_safe_visit = move |(place, position): &(usize, &G::Position)| {
            1 + self.repeatable[..*place].iter().filter(|earlier| earlier == position).count() == safe_visits
        };
        run.filter(is_last_safe_visit).map(|(_, position)| position)
    }

    pub(crate) fn is_drawn_by_rule(&self, game: &G) -> bool {
        let repetitions = 1 + self.repeatable.iter().filter(|earlier| **earlier == self.position).count();
        repetitions >= game.draws().repetitions.into() || self.repeatable.len() >= game.draws().quiet_plies()
    }
}

/// Multi-PV: which of the root's moves get an exact value. The rest are only shown to be worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    Best,
    /// The moves that are at most this much worse than the best.
    Within(Value),
    /// The best few.
    Top(NonZeroUsize),
    All,
}

impl Breadth {
    /// The most moves that are reported.
    pub fn most(self) -> usize {
        match self {
            Breadth::Best => 1,
            Breadth::Top(count) => count.get(),
            Breadth::Within(_) | Breadth::All => usize::MAX,
        }
    }
}

#[derive(Clone, Debug)]
pub struct ScoredMove<M> {
    pub step: M,
    pub score: Score,
    /// The play expected after it.
    pub continuation: Vec<M>,
}

/// The moves that a search was asked to value, best first.
#[derive(Clone, Debug)]
pub struct Findings<M> {
    pub depth: u8,
    pub nodes: u64,
    pub moves: Vec<ScoredMove<M>>,
    /// Whether no deeper search could change a value.
    pub complete: bool,
}

impl<M: Copy> Findings<M> {
    pub fn report<G: Game<Move = M>>(&self, game: &G, position: &G::Position) -> Report {
        let line = |scored: &ScoredMove<M>| {
            let steps = std::iter::once(&scored.step).chain(&scored.continuation);
            let moves = steps.scan(*position, |position, step| {
                Some(game.describe(&std::mem::replace(position, game.play(position, *step)), *step))
            });
            Line { score: scored.score, moves: moves.collect() }
        };
        Report { depth: self.depth, nodes: self.nodes, lines: self.moves.iter().map(line).collect() }
    }
}

#[derive(Clone)]
struct RootMove<M> {
    step: M,
    value: Value,
    /// Whether `value` is this iteration's and more than a bound.
    valued: bool,
    continuation: Vec<M>,
}

impl<G: Searchable> Searcher<G> {
    /// Searches one ply deeper at a time, and tells `on_depth` what each iteration finds. However soon the budget
    /// ends, a legal move is found if there is one.
    pub fn search(
        &mut self,
        root: &Root<G>,
        breadth: Breadth,
        depth_limit: Option<u8>,
        budget: &mut Budget,
        on_depth: &mut dyn FnMut(&Findings<G::Move>),
    ) -> Findings<G::Move> {
        std::mem::swap(&mut self.budget, budget);
        self.reset_stacks(root);
        let mut moves = self.root_moves(root);
        let mut findings = self.findings(root, &moves, breadth, 0);
        let (mut proved_at, mut pace, mut nodes_on_first) = (None, Pace::new(), 0);
        let nodes_before = self.budget.nodes();
        let deepest = if moves.is_empty() { 0 } else { depth_limit.unwrap_or(MOST_DEPTH).clamp(1, MOST_DEPTH) };
        for depth in 1..=deepest {
            self.rests_on_estimates = false;
            let iteration = self.iterate(root, &mut moves, breadth, depth.into());
            let finished = iteration.is_ok();
            // An unfinished iteration can still name a better move, but its values cannot be ranked with older ones.
            if finished || breadth == Breadth::Best && moves.iter().any(|candidate| candidate.valued) {
                moves.sort_by_key(|candidate| Reverse(candidate.valued.then_some(candidate.value)));
                findings = self.findings(root, &moves, breadth, depth - u8::from(!finished));
            }
            if !finished {
                break;
            }
            findings.complete = !self.rests_on_estimates;
            on_depth(&findings);
            let proved = moves.iter().filter(|candidate| candidate.valued).all(|m| m.value.abs() >= TIMED_WIN);
            proved_at = proved.then(|| proved_at.unwrap_or(depth));
            nodes_on_first += iteration.unwrap_or(0);
            let share = nodes_on_first as f32 / (self.budget.nodes() - nodes_before) as f32;
            if findings.complete
                || self.budget.has_taken(pace.after(moves[0].step, moves[0].value, share))
                || self.options.selective && proved_at.is_some_and(|at| depth >= at + ITERATIONS_AFTER_PROOF)
            {
                break;
            }
        }
        std::mem::swap(&mut self.budget, budget);
        Findings { nodes: budget.nodes(), ..findings }
    }

    fn reset_stacks(&mut self, root: &Root<G>) {
        self.candidates.clear();
        self.repetitions = Repetitions::at(root, &self.game, |position| self.probe(position));
        self.keys.clear();
        self.keys.extend(root.repeatable.iter().map(|position| self.game.key(position)));
        self.keys_before_root = self.keys.len();
        self.keys.resize(self.keys_before_root + MOST_PLIES + 1, self.game.key(&root.position));
    }

    /// The moves, ordered by the estimate of the position after each.
    fn root_moves(&mut self, root: &Root<G>) -> Vec<RootMove<G::Move>> {
        let steps = self.game.moves(&root.position);
        let estimated = |step: G::Move| {
            let value = -self.estimate(&self.game.play(&root.position, step));
            RootMove { step, value, valued: true, continuation: Vec::new() }
        };
        let mut moves: Vec<_> = steps.into_iter().map(estimated).collect();
        moves.sort_by_key(|candidate| Reverse(candidate.value));
        moves
    }

    /// Returns the nodes that the first move took.
    fn iterate(
        &mut self,
        root: &Root<G>,
        moves: &mut [RootMove<G::Move>],
        breadth: Breadth,
        depth: i32,
    ) -> Result<u64, OutOfBudget> {
        let (nodes_before, mut nodes_on_first) = (self.budget.nodes(), 0);
        moves.iter_mut().for_each(|candidate| candidate.valued = false);
        let start = Node { ply: 0, quiet_plies: root.repeatable.len(), last_slot: 0 };
        let may_reduce = self.options.selective && !self.game.is_tactical(&root.position);
        // The exact values so far, best first.
        let mut values: Vec<Value> = Vec::with_capacity(moves.len());
        for (tried, candidate) in moves.iter_mut().enumerate() {
            let after = self.game.play(&root.position, candidate.step);
            let node = self.child_node(&root.position, candidate.step, start);
            let at_place = |place: usize| values.get(place).copied().unwrap_or(-INFINITE);
            let floor = match breadth {
                Breadth::Best | Breadth::Top(_) => at_place(breadth.most() - 1),
                Breadth::Within(margin) => (at_place(0) - margin - 1).max(-INFINITE),
                Breadth::All => -INFINITE,
            };
            if floor > -INFINITE {
                let reduction = if may_reduce { self.late_move_reduction(depth, tried, true) } else { 0 };
                if self.scout(&after, depth - 1, reduction, Window::null(floor), node)? <= floor {
                    continue;
                }
            }
            let guess = (tried == 0).then_some(candidate.value);
            let value = self.value_above(&after, depth - 1, floor, guess, node)?;
            if tried == 0 {
                nodes_on_first = self.budget.nodes() - nodes_before;
            }
            if value > floor {
                (candidate.value, candidate.valued) = (value, true);
                values.insert(values.partition_point(|other| *other >= value), value);
                candidate.continuation.clone_from(&self.pv[1]);
            }
        }
        Ok(nodes_on_first)
    }

    /// The value of the root move that leads to `after`, if it is above `floor`. With a guess, the search begins with
    /// an aspiration window around it, which widens until the value falls inside.
    fn value_above(
        &mut self,
        after: &G::Position,
        depth: i32,
        floor: Value,
        guess: Option<Value>,
        node: Node,
    ) -> Result<Value, OutOfBudget> {
        const SETTLED_DEPTH: i32 = 4;
        let guess =
            guess.filter(|guess| self.options.selective && depth >= SETTLED_DEPTH && guess.abs() < MOST_ESTIMATE / 2);
        if let Some((guess, reach)) = guess.zip(G::TUNING.aspiration) {
            for reach in [reach, 4 * reach, 16 * reach] {
                let window = Window { alpha: guess - reach, beta: guess + reach };
                let value = -self.value(after, depth, window.for_opponent(), node)?;
                if window.alpha < value && value < window.beta {
                    return Ok(value);
                }
            }
        }
        Ok(-self.value(after, depth, Window { alpha: floor, beta: INFINITE }.for_opponent(), node)?)
    }

    fn findings(&self, root: &Root<G>, moves: &[RootMove<G::Move>], breadth: Breadth, depth: u8) -> Findings<G::Move> {
        let best = moves.first().map_or(0, |best| best.value);
        let wanted = |(place, candidate): &(usize, &RootMove<G::Move>)| match breadth {
            Breadth::Best | Breadth::Top(_) => *place < breadth.most(),
            Breadth::Within(margin) => candidate.valued && candidate.value >= best - margin,
            Breadth::All => true,
        };
        let scored = |(_, candidate): (usize, &RootMove<G::Move>)| {
            let mut continuation = candidate.continuation.clone();
            // A line that ends in a draw by rule may end in a position that the tables give as won.
            if counts_plies(candidate.value) {
                self.extend_pv_from_tables(&self.game.play(&root.position, candidate.step), &mut continuation);
            }
            ScoredMove { step: candidate.step, score: self.score(root, candidate), continuation }
        };
        let moves = moves.iter().enumerate().filter(wanted).map(scored).collect();
        Findings { depth, nodes: self.budget.nodes(), moves, complete: false }
    }

    fn score(&self, root: &Root<G>, candidate: &RootMove<G::Move>) -> Score {
        let (value, after) = (candidate.value, root.after(&self.game, candidate.step));
        if value == 0 && self.known_sign(&after) == Some(0) {
            return Score::DRAW;
        }
        Score::of(value)
    }
}
