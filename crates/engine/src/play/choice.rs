//! Choosing a move: searching, then picking among the moves as the opponent's [`Selection`] says.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::proof;
use super::skill::{EQUALLY_GOOD, Selection, Skill};
use crate::Score;
use crate::score::{DECIDED, MAN, Value};
use crate::search::{Breadth, Budget, Findings, Root, ScoredMove, SearchOptions, Searchable, SearcherPool};

/// With this much in hand, an opponent plays its best move, so that it gets on with winning.
const CLEARLY_AHEAD: Value = MAN;
/// A reply that gives away this much is a losing one.
const LOSING: Value = MAN * 2 / 3;
/// How far a player who can be trapped looks.
const GLANCE_DEPTH: u8 = 2;
/// To that player, a reply this close to the best looks good.
const LOOKS_GOOD: Value = MAN / 4;
/// The depth to which a forced move is searched, only to have a score to show.
const FORCED_MOVE_DEPTH: u8 = 6;

/// Chooses one move for an opponent.
pub(super) struct MoveChooser<'a, G: Searchable> {
    pub pool: &'a mut SearcherPool<G>,
    pub root: &'a Root<G>,
    pub skill: Skill,
    /// What it gives up to vary its play, while the game is in its opening.
    pub opening_margin: Option<Value>,
    pub seed: u64,
    pub on_depth: &'a mut dyn FnMut(&Findings<G::Move>),
}

/// A share of an opponent's replies.
#[derive(Clone, Copy)]
struct Share {
    part: usize,
    of: usize,
}

impl Share {
    fn per_million(self) -> usize {
        1_000_000 * self.part / self.of.max(1)
    }
}

impl<G: Searchable> MoveChooser<'_, G> {
    /// The findings, cut down to the move chosen.
    pub fn choose(mut self, budget: &mut Budget) -> Findings<G::Move> {
        let game = &self.pool.main.game;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ game.key(&self.root.position));
        if game.count_moves(&self.root.position) <= 1 {
            self.skill.limits = self.skill.limits.depth(FORCED_MOVE_DEPTH);
            return self.search(Breadth::Best, budget);
        }
        let mut findings = match (self.skill.selection, self.opening_margin) {
            _ if let Some(proved) = self.choose_by_proof(budget) => proved,
            (_, Some(margin)) => {
                let findings = self.search(Breadth::Within(margin), budget);
                Findings { moves: findings.moves.choose(&mut rng).cloned().into_iter().collect(), ..findings }
            }
            (Selection::Noisy(noise), None) => self.choose_with_noise(noise, budget, &mut rng),
            (Selection::Rash(percent), None) => self.choose_rashly(percent, budget, &mut rng),
            (Selection::Trappy, None) => self.choose_a_trap(budget, &mut rng),
            (Selection::Best, None) => self.search(Breadth::Best, budget),
        };
        findings.moves.truncate(1);
        Findings { nodes: budget.nodes(), ..findings }
    }

    fn search(&mut self, breadth: Breadth, budget: &mut Budget) -> Findings<G::Move> {
        self.pool.search(self.root, breadth, self.skill.limits.depth, budget, self.on_depth)
    }

    fn choose_with_noise(&mut self, noise: Value, budget: &mut Budget, rng: &mut impl RngExt) -> Findings<G::Move> {
        let mut findings = self.search(Breadth::Within(noise), budget);
        let best = findings.moves.first().map_or(Score::DRAW, |best| best.score);
        let is_decided = best.is_decided() && best != Score::DRAW;
        let finishing = is_decided || G::HAS_DRAWS && best.value() >= CLEARLY_AHEAD;
        let noise = if finishing { 0 } else { noise };
        findings.moves.shuffle(rng);
        findings.moves.sort_by_cached_key(|scored| -scored.score.value() - rng.random_range(0..=noise));
        findings
    }

    fn choose_rashly(&mut self, percent: u8, budget: &mut Budget, rng: &mut impl RngExt) -> Findings<G::Move> {
        let mut findings = self.search(Breadth::All, budget);
        findings.moves.shuffle(rng);
        if rng.random_range(0..100) < percent {
            let game = &self.pool.main.game;
            findings.moves.sort_by_cached_key(|scored| {
                let after = game.play(&self.root.position, scored.step);
                let jumps = game.moves(&after).into_iter().filter(|reply| game.describe(&after, *reply).is_capture());
                std::cmp::Reverse(jumps.count())
            });
        }
        findings
    }

    fn choose_a_trap(&mut self, budget: &mut Budget, rng: &mut impl RngExt) -> Findings<G::Move> {
        let mut findings = budget.with_share(2, 3, |budget| self.search(Breadth::Within(EQUALLY_GOOD), budget));
        if findings.moves.first().is_some_and(|best| (-DECIDED..CLEARLY_AHEAD).contains(&best.score.value())) {
            findings.moves.shuffle(rng);
            self.put_first_by(&mut findings.moves, budget, Self::share_of_traps);
        }
        findings
    }

    /// Where the result is certain: a winning move, or else the move that is hardest to answer.
    fn choose_by_proof(&mut self, budget: &mut Budget) -> Option<Findings<G::Move>> {
        let (pool, root) = (&mut *self.pool, self.root);
        let allowance = match pool.main.known_sign(root) {
            _ if !self.skill.options.uses_oracle => return None,
            Some(0) if !root.is_drawn_by_rule(&pool.main.game) => u64::MAX,
            _ => proof::solver_allowance(&pool.main.game, root, self.skill.limits.depth, budget)?,
        };
        let mut findings = proof::within(allowance, budget, |budget| proof::prove_root(pool, root, budget))?;
        if findings.moves.first()?.score.value() <= 0 {
            budget
                .with_nodes(allowance, |budget| self.put_first_by(&mut findings.moves, budget, Self::share_of_errors));
        }
        Some(findings)
    }

    /// Sorts the moves by the share that `measure` gives each, largest first, keeping ties in their order.
    fn put_first_by(
        &mut self,
        moves: &mut [ScoredMove<G::Move>],
        budget: &mut Budget,
        measure: fn(&mut Self, &Root<G>, Score, &mut Budget) -> Share,
    ) {
        let mut left = moves.len() as u32;
        moves.sort_by_cached_key(|scored| {
            let after = self.root.after(&self.pool.main.game, scored.step);
            let share = budget.with_share(1, left, |budget| measure(self, &after, -scored.score, budget));
            left -= 1;
            std::cmp::Reverse(share.per_million())
        });
    }

    /// The replies that look good at a glance and lose.
    fn share_of_traps(&mut self, after: &Root<G>, _expected: Score, budget: &mut Budget) -> Share {
        let searcher = &mut self.pool.main;
        let options = std::mem::replace(&mut searcher.options, SearchOptions::PLAIN);
        let tempting = searcher.search(after, Breadth::Within(LOOKS_GOOD), Some(GLANCE_DEPTH), budget, &mut |_| {});
        searcher.options = options;
        let sound = searcher.search(after, Breadth::Within(LOSING), self.skill.limits.depth, budget, &mut |_| {});
        let loses = |reply: &&ScoredMove<G::Move>| sound.moves.iter().all(|sound| sound.step != reply.step);
        Share {
            part: tempting.moves.iter().filter(loses).count(),
            of: searcher.game.count_moves(&after.position) as usize,
        }
    }

    /// The replies that throw away `due`, the result that the replying side gets with best play.
    fn share_of_errors(&mut self, after: &Root<G>, due: Score, budget: &mut Budget) -> Share {
        // The likeliest errors first, since those are the quickest to prove if the budget is short.
        let replies = self.pool.main.search(after, Breadth::All, Some(1), budget, &mut |_| {}).moves;
        let throws_it_away = |reply: &&ScoredMove<G::Move>| {
            let ours = proof::proved_sign(self.pool, &after.after(&self.pool.main.game, reply.step), budget);
            ours.is_some_and(|ours| -ours < due.value().signum())
        };
        Share { part: replies.iter().rev().filter(throws_it_away).count(), of: replies.len() }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::Limits;
    use rules::checkers::Checkers;
    use rules::position::Convertible;
    use rules::{Ballot, Stop};

    const DEPTH: u8 = 5;

    /// In millionths, from a value for every reply.
    fn traps_by_valuing_every_reply(
        pool: &mut SearcherPool<Checkers>,
        after: &Root<Checkers>,
        budget: &mut Budget,
    ) -> usize {
        let [glance, look] =
            [GLANCE_DEPTH, DEPTH].map(|depth| pool.search(after, Breadth::All, Some(depth), budget, &mut |_| {}).moves);
        let shortfall = |replies: &[ScoredMove<_>], step| {
            replies[0].score.value() - replies.iter().find(|reply| reply.step == step).unwrap().score.value()
        };
        let is_trap = |reply: &&ScoredMove<_>| {
            shortfall(&glance, reply.step) <= LOOKS_GOOD && shortfall(&look, reply.step) > LOSING
        };
        1_000_000 * look.iter().filter(is_trap).count() / look.len()
    }

    #[test]
    fn of_equal_moves_a_trappy_opponent_plays_the_one_with_the_most_traps() {
        // With no table and no cuts, a value does not depend on what was searched before.
        let (options, limits) = (SearchOptions::PLAIN, Limits::NONE.depth(DEPTH));
        let skill = Skill { options, selection: Selection::Trappy, variety: 0, limits, usual_time: None };
        let (mut pool, mut budget) = (SearcherPool::new(Checkers), Budget::new(Limits::NONE, &Stop::new()));
        pool.prepare(options, Default::default(), NonZeroUsize::MIN, &budget);
        let mut real_choices = 0;
        for ballot in Ballot::all() {
            let mut root = Root::at_end_of(&Checkers, &ballot.history()).unwrap();
            for seed in 0..6 {
                let equal = pool.search(&root, Breadth::Within(EQUALLY_GOOD), Some(DEPTH), &mut budget, &mut |_| {});
                if equal.moves[0].score.value() >= CLEARLY_AHEAD {
                    break;
                }
                let (opening_margin, on_depth) = (None, &mut |_: &Findings<_>| {});
                let chooser = MoveChooser { pool: &mut pool, root: &root, skill, opening_margin, seed, on_depth };
                let chosen = chooser.choose(&mut budget).moves[0].step;
                let mut traps =
                    |step| traps_by_valuing_every_reply(&mut pool, &root.after(&Checkers, step), &mut budget);
                let shares: Vec<usize> = equal.moves.iter().map(|scored| traps(scored.step)).collect();
                assert_eq!(Some(&traps(chosen)), shares.iter().max(), "{}", Checkers.publish(&root.position));
                real_choices += usize::from(shares.iter().min() != shares.iter().max());
                root = root.after(&Checkers, chosen);
            }
        }
        assert!(real_choices >= 10, "{real_choices}");
    }
}
