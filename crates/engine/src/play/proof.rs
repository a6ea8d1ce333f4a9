//! Proving a position's result, by the book, the oracle, the game's solver or the search.

use std::cmp::Reverse;

use crate::konane::{has_proved_move, proved_score, proved_wins};
use crate::score::{MOST_ESTIMATE, PROVED_WIN, TIMED_WIN, UNTIMED_WIN, Value, WIN};
use crate::search::{Breadth, Budget, Findings, Root, ScoredMove, Searchable, SearcherPool};
use crate::{Score, Solution};

/// The most that the solver may spend in play or analysis, where other work is waiting.
const MOST_SOLVER_NODES: u64 = 100_000_000;

/// After a proof by the solver that took more nodes than this, the end is too far off to count the plies to it.
const SHORT_PROOF: u64 = 5_000;

/// Roughly the nodes that the solver needs, going by self-play positions.
pub(super) fn nodes_to_solve<G: Searchable>(game: &G, position: &G::Position) -> u64 {
    2u64.saturating_pow(game.difficulty(position) / 2 + 3)
}

/// The nodes to allow the solver, or `None` if they are unlikely to be enough. The solver has no depth, so a depth
/// limit is turned into about as many nodes as a search to that depth would take.
pub(super) fn solver_allowance<G: Searchable>(
    game: &G,
    root: &Root<G>,
    depth: Option<u8>,
    budget: &Budget,
) -> Option<u64> {
    let allowance = depth.map_or(u64::MAX, |depth| 4u64.saturating_pow(depth.into())).min(MOST_SOLVER_NODES);
    (nodes_to_solve(game, &root.position) <= allowance.min(budget.nodes_left())).then_some(allowance)
}

/// Runs a proof on at most its allowance, keeping back enough of the budget to search if it fails.
pub(super) fn within<T>(allowance: u64, budget: &mut Budget, prove: impl FnOnce(&mut Budget) -> T) -> T {
    budget.with_share(3, 4, |budget| budget.with_nodes(allowance, prove))
}

/// 1, 0 or -1 if the side to move is sure to win, draw or lose.
pub(super) fn proved_sign<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    budget: &mut Budget,
) -> Option<Value> {
    match pool.main.known_sign(root) {
        None if !G::HAS_DRAWS => pool.prove(&root.position, budget).map(|wins| if wins { 1 } else { -1 }),
        known => known,
    }
}

/// The moves that keep the root's result, by the oracle or the solver. Of winning moves, one is enough.
pub(super) fn prove_root<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    budget: &mut Budget,
) -> Option<Findings<G::Move>> {
    let mut findings = first_look(pool, root, None, budget);
    take_from_book(&pool.main.game, root, &mut findings.moves);
    put_the_win_first(pool, root, &mut findings.moves, budget)?;
    for place in 0..findings.moves.len() {
        if prove_move(pool, root, &mut findings.moves[place], budget)? > 0 {
            return Some(Findings { moves: vec![findings.moves.swap_remove(place)], ..findings });
        }
    }
    let best = findings.moves.iter().map(|scored| scored.score.value().signum()).max()?;
    findings.moves.retain(|scored| scored.score.value().signum() == best);
    Some(findings)
}

/// Lets the solver find its own way to the root's result, which is far quicker than settling the moves in turn.
fn put_the_win_first<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    moves: &mut [ScoredMove<G::Move>],
    budget: &mut Budget,
) -> Option<()> {
    if !G::HAS_DRAWS && !moves.first()?.score.is_proved() && pool.prove(&root.position, budget)? {
        let solver = &pool.main;
        moves.sort_by_key(|scored| solver.proved_result(&solver.game.play(&root.position, scored.step)) != Some(false));
    }
    Some(())
}

/// A search that is short beside the solver's work, to give each move an estimate and a line.
fn first_look<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    depth: Option<u8>,
    budget: &mut Budget,
) -> Findings<G::Move> {
    let nodes = nodes_to_solve(&pool.main.game, &root.position).min(budget.nodes_left()) / 64;
    budget.with_nodes(nodes.clamp(2_000, 500_000), |budget| pool.search(root, Breadth::All, depth, budget, &mut |_| {}))
}

/// Replaces the move's score by a proved one, and returns its sign.
fn prove_move<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    scored: &mut ScoredMove<G::Move>,
    budget: &mut Budget,
) -> Option<Value> {
    if !scored.score.is_proved() {
        mark_proved(scored, -proved_sign(pool, &root.after(&pool.main.game, scored.step), budget)?);
    }
    Some(scored.score.value().signum())
}

fn mark_proved<M>(scored: &mut ScoredMove<M>, sign: Value) {
    // The line was the search's guess, and holds only if the search guessed the result.
    if sign != scored.score.value().signum() {
        scored.continuation.clear();
    }
    // The estimate stays in the score, to keep the clearer win or the more stubborn loss in front.
    let estimate = scored.score.value().clamp(-MOST_ESTIMATE, MOST_ESTIMATE);
    scored.score = if sign == 0 { Score::DRAW } else { Score::of(sign * UNTIMED_WIN + estimate) };
}

/// Marks the moves whose results the book has proved, and keeps the best first.
fn take_from_book<G: Searchable>(game: &G, root: &Root<G>, moves: &mut [ScoredMove<G::Move>]) {
    let position = game.publish(&root.position);
    for scored in moves.iter_mut().filter(|scored| !scored.score.is_proved()) {
        let Some(result) = proved_score(&position, game.describe(&root.position, scored.step)) else { continue };
        mark_proved(scored, result.value().signum());
        let after = game.play(&root.position, scored.step);
        let wins = proved_wins(&game.publish(&after));
        let refutes = |reply: &G::Move| wins.contains(&game.describe(&after, *reply));
        if !wins.is_empty() && !scored.continuation.first().is_some_and(refutes) {
            scored.continuation = game.moves(&after).into_iter().filter(refutes).take(1).collect();
        }
    }
    moves.sort_by_key(|scored| Reverse(scored.score));
}

/// Gives the solver most of the budget if that is likely to be enough, then searches. What it or the book has proved
/// overrules the search's estimates.
pub(super) fn analyse<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    breadth: Breadth,
    depth: Option<u8>,
    budget: &mut Budget,
    on_depth: &mut dyn FnMut(&Findings<G::Move>),
) -> Findings<G::Move> {
    let (game, mut proved) = (pool.main.game.clone(), Vec::new());
    let allowance = solver_allowance(&game, root, depth, budget);
    let is_in_book = has_proved_move(&game.publish(&root.position));
    if allowance.is_none() && !is_in_book {
        return pool.search(root, breadth, depth, budget, on_depth);
    }
    let overrule = |findings: &Findings<G::Move>, proved: &[ScoredMove<G::Move>]| {
        let mut findings = findings.clone();
        for scored in findings.moves.iter_mut().filter(|scored| !scored.score.is_proved()) {
            *scored = proved.iter().find(|proof| proof.step == scored.step).unwrap_or(scored).clone();
        }
        if is_in_book {
            take_from_book(&game, root, &mut findings.moves);
        }
        findings.moves.sort_by_key(|scored| Reverse(scored.score));
        findings.moves.truncate(breadth.most());
        findings
    };
    let first = first_look(pool, root, depth, budget);
    on_depth(&overrule(&first, &proved));
    let settle = |budget: &mut Budget| {
        let mut moves = first.moves.clone();
        put_the_win_first(pool, root, &mut moves, budget)?;
        for mut scored in moves {
            let sign = prove_move(pool, root, &mut scored, budget)?;
            proved.push(scored);
            on_depth(&Findings { nodes: budget.nodes(), ..overrule(&first, &proved) });
            if sign > 0 && breadth == Breadth::Best {
                break;
            }
        }
        Some(())
    };
    let settled = allowance.and_then(|allowance| within(allowance, budget, settle));
    // Once a move is proved to lose, the search's best may be that one, so it has to value them all.
    let breadth = if proved.is_empty() && !is_in_book { breadth } else { Breadth::All };
    let mut report = |findings: &Findings<G::Move>| on_depth(&overrule(findings, &proved));
    let deeper = settled.is_none().then(|| pool.search(root, breadth, depth, budget, &mut report));
    let deepest = deeper.filter(|deeper| deeper.depth >= first.depth).unwrap_or(first);
    Findings { nodes: budget.nodes(), ..overrule(&deepest, &proved) }
}

/// The root's result with best play, unless the budget runs out first.
pub(super) fn solve<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    depth: Option<u8>,
    budget: &mut Budget,
) -> Option<Solution> {
    if !pool.main.game.has_move(&root.position) {
        return Some(Solution {
            score: if pool.main.game.is_giveaway() { -Score::LOST } else { Score::LOST },
            best: None,
        });
    }
    let needs_search = G::HAS_DRAWS && pool.main.known_sign(root) != Some(0);
    let found =
        if needs_search { search_for_proof(pool, root, depth, budget) } else { prove_root(pool, root, budget)? };
    let proved = found.moves.first().filter(|best| best.score.value().abs() >= PROVED_WIN || best.score == Score::DRAW);
    let mut best = proved.filter(|best| best.score != Score::DRAW || pool.main.known_sign(root) == Some(0))?.clone();
    if best.score != Score::DRAW {
        let untimed = ScoredMove { score: Score::of(best.score.value().signum() * UNTIMED_WIN), ..best };
        let is_near = G::HAS_DRAWS || budget.nodes() <= SHORT_PROOF;
        best = is_near.then(|| measure_distance(pool, root, budget)).flatten().unwrap_or(untimed);
    }
    Some(Solution { score: best.score, best: Some(pool.main.game.describe(&root.position, best.step)) })
}

/// Searches in ever larger slices of the budget, to end as soon as a win or a loss is proved.
fn search_for_proof<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    depth: Option<u8>,
    budget: &mut Budget,
) -> Findings<G::Move> {
    let mut slice = 10_000;
    loop {
        let findings = budget.with_nodes(slice, |budget| pool.search(root, Breadth::Best, depth, budget, &mut |_| {}));
        let proved = findings.moves.first().is_some_and(|best| best.score.value().abs() >= PROVED_WIN);
        if proved || findings.complete || depth.is_some_and(|depth| findings.depth >= depth) || budget.is_spent() {
            return findings;
        }
        slice = slice.saturating_mul(2);
    }
}

/// The best move with the exact length of the game, if a short search of every move finds it. A selective search
/// proves a result, but may miss a quicker way to it.
fn measure_distance<G: Searchable>(
    pool: &mut SearcherPool<G>,
    root: &Root<G>,
    budget: &mut Budget,
) -> Option<ScoredMove<G::Move>> {
    let (searcher, nodes) = (&mut pool.main, if G::HAS_DRAWS { 200_000 } else { 4 * SHORT_PROOF });
    searcher.become_exhaustive(nodes);
    let mut exact = None;
    budget.with_nodes(nodes, |budget| {
        searcher.search(root, Breadth::Best, None, budget, &mut |findings| {
            let seen_whole =
                |value: Value| value >= TIMED_WIN && (findings.complete || WIN - value <= findings.depth.into());
            exact =
                exact.take().or(findings.moves.first().filter(|best| seen_whole(best.score.value().abs())).cloned());
        })
    });
    exact
}
