//! One thread's work on a proof that one side loses: depth first, with the winner's replies chosen by size.
//!
//! A reply is never refuted. It is left once its proof looks larger than another's. Before a large proof is begun it is
//! *planned*: searched in the same way down to a horizon, below which the guide's sizes are taken on trust. That
//! finds both the replies that fail and those that lead into what is already proved.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use engine::search::Budget;
use rules::bits::scramble;
use rules::game::Game;
use rules::mirror::Mirror;

use super::Shared;
use super::guide::{Guide, Size, UNPROVABLE, combined};
use crate::proof::checker::{Checker, Doubts};
use crate::proof::{Flaw, SmallPosition, Stones, for_each_child};

/// The horizon of a position that has not been looked into, and of one that is proved.
const UNPLANNED: Size = UNPROVABLE;
const PROVED: Size = -1.0;

// These were set by timing proofs from plies 12 and 16 of 8x8.

/// A reply is left once it is this much larger than the next best.
const PATIENCE: Size = 1.2;
/// A smaller proof is made with no plan.
const WORTH_PLANNING: Size = 10.0;
/// For each step of size above that, a plan looks this much further, up to a limit: plans do not outlast a run.
const FORESIGHT: f32 = 0.68;
const FURTHEST: Size = 11.0;
/// A plan's horizon comes down by this much at a time.
const PLAN_STEP: Size = 2.0;
/// Replies that are at most this much larger than the best are planned too, the nearest of them as far.
const RIVALRY: Size = 2.0;
/// After a smaller position's moves, the plans are not worth looking up.
const WORTH_RECALLING: Size = 5.0;
/// From this size, threads leave one another's moves until last.
const WORTH_SHARING: Size = 10.0;
/// From this size, the easiest move is answered first, so that a stopped run has the most to show. Below it the
/// hardest is, since that is where a bad reply shows.
const EASIEST_FIRST: Size = 26.0;
/// The positions that a thread lists before it tells the others.
const UNTOLD: usize = 1 << 7;

/// A position in which the loser is to move, and how far it has been worked on.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    stones: Stones,
    /// The guide's own size for it.
    guess: Size,
    /// What is left to prove.
    pub size: Size,
    horizon: Size,
}

impl Plan {
    pub const PACKED_BITS: u32 = 2 * Plan::BITS;
    const BITS: u32 = 12;
    const STEPS: f32 = 32.0;

    pub fn is_proved(self) -> bool {
        self.horizon == PROVED
    }

    fn pack(self) -> u64 {
        ((self.size.min(UNPROVABLE) * Plan::STEPS).ceil() as u64) << Plan::BITS | (self.horizon * Plan::STEPS) as u64
    }

    fn with_packed(self, packed: u64) -> Plan {
        let [size, horizon] = [packed >> Plan::BITS, packed % (1 << Plan::BITS)].map(|part| part as f32 / Plan::STEPS);
        Plan { size, horizon, ..self }
    }
}

/// A move of the loser that has no answer yet.
#[derive(Clone)]
struct OpenMove {
    after: Stones,
    replies: Range<usize>,
    /// Of the best reply.
    size: Size,
}

pub(super) struct Search<'a> {
    shared: &'a Shared,
    checker: Checker<'a>,
    guide: Guide,
    budget: Budget,
    is_stopped: bool,
    /// Stacks, for the positions on the present line.
    open_moves: Vec<OpenMove>,
    replies: Vec<Plan>,
    listed: usize,
    /// The newly listed positions that are too large to be pieces.
    pub top: Vec<Stones>,
}

impl<'a> Search<'a> {
    pub fn new(shared: &'a Shared, budget: Budget) -> Search<'a> {
        let (checker, guide) = (Checker::new(&shared.game, &shared.lost), Guide::new(&shared.game, &shared.guide));
        let (open_moves, replies, top) = Default::default();
        Search { shared, checker, guide, budget, is_stopped: false, open_moves, replies, listed: 0, top }
    }

    /// Works on the start until it is proved, shown to have no proof, or the budget or the room runs out. Returns the
    /// start's plan or, if the winner is to move, the best move's.
    pub fn run(&mut self, start: SmallPosition) -> Result<Option<Plan>, Flaw> {
        if start.turn == self.shared.loser {
            self.add_reply(start.stones);
        } else {
            self.add_replies(start);
        }
        self.size_replies(0, true);
        // However small, these belong to the top.
        self.replies.iter_mut().for_each(|plan| plan.guess = UNPROVABLE);
        let all = 0..self.replies.len();
        self.answer(all.clone(), UNPROVABLE, PROVED)?;
        self.shared.listed.fetch_add(self.listed % UNTOLD, Relaxed);
        Ok(self.best_two(all).map(|(best, _)| self.replies[best]).filter(|best| best.size < UNPROVABLE))
    }

    fn add_replies(&mut self, position: SmallPosition) {
        let game = &self.shared.game;
        if game.is_opening(&position) {
            // Mirror images meet in the removals, and hardly ever after them.
            for_each_child(game, &position, |reply| {
                let images = Mirror::all_for(game.rules()).map(|mirror| game.image(&reply, mirror).stones);
                self.add_reply(images.fold(reply.stones, Stones::min));
            });
        } else {
            for_each_child(game, &position, |reply| self.add_reply(reply.stones));
        }
    }

    #[inline(always)]
    fn add_reply(&mut self, stones: Stones) {
        self.guide.prefetch(stones);
        self.replies.push(Plan { stones, guess: 0.0, size: 0.0, horizon: UNPLANNED });
    }

    /// Gives each reply from `first` on the guide's size, or if it `recalls`, the plan as any thread last left it.
    fn size_replies(&mut self, first: usize, recalls: bool) {
        let Shared { game, plans, loser, .. } = self.shared;
        for plan in &mut self.replies[first..] {
            recalls.then(|| plans.prefetch(scramble(plan.stones)));
            plan.guess = self.guide.size(game, &SmallPosition { stones: plan.stones, turn: *loser });
            plan.size = plan.guess;
        }
        for plan in self.replies[first..].iter_mut().filter(|_| recalls) {
            *plan = plans.get(scramble(plan.stones)).map_or(*plan, |packed| plan.with_packed(packed));
        }
    }

    /// Plans the position down to the horizon, or proves it. It gives up once the size is over the limit.
    fn work(&mut self, plan: Plan, limit: Size, horizon: Size) -> Result<Plan, Flaw> {
        let shared = self.shared;
        if shared.lost.contains(plan.stones) {
            return Ok(Plan { size: 0.0, horizon: PROVED, ..plan });
        }
        self.is_stopped |= self.budget.count_node().is_err();
        let doubts = self.checker.doubts(SmallPosition { stones: plan.stones, turn: shared.loser });
        let (first_move, first_reply) = (self.open_moves.len(), self.replies.len());
        doubts.for_each(&shared.game, |after| {
            let first = self.replies.len();
            self.add_replies(after);
            self.open_moves.push(OpenMove { after: after.stones, replies: first..self.replies.len(), size: 0.0 });
        });
        self.size_replies(first_reply, plan.size > WORTH_RECALLING);
        for open in &mut self.open_moves[first_move..] {
            open.size = self.replies[open.replies.clone()].iter().map(|reply| reply.size).fold(UNPROVABLE, f32::min);
        }
        let is_done = self.answer_all(first_move, plan.size, limit, horizon)?;
        let size = || combined(self.open_moves[first_move..].iter().map(|open| open.size));
        let plan = match is_done {
            true if horizon == PROVED => self.list(plan, doubts)?,
            true => Plan { size: size(), horizon: horizon.min(plan.horizon), ..plan },
            false if self.is_stopped => Plan { size: size(), ..plan },
            false => Plan { size: size().max(limit.next_up()), ..plan },
        };
        if !plan.is_proved() {
            let work = (plan.size.max(plan.guess) - plan.horizon.min(plan.size)).exp2() as u64;
            shared.plans.put(scramble(plan.stones), plan.pack(), work);
        }
        self.open_moves.truncate(first_move);
        self.replies.truncate(first_reply);
        Ok(plan)
    }

    fn list(&mut self, plan: Plan, doubts: Doubts) -> Result<Plan, Flaw> {
        self.checker.admit(doubts)?;
        self.top.extend((plan.guess > self.shared.largest_piece).then_some(plan.stones));
        self.listed += 1;
        if self.listed.is_multiple_of(UNTOLD) {
            self.is_stopped |= self.shared.listed.fetch_add(UNTOLD, Relaxed) >= self.shared.lost.capacity();
        }
        Ok(Plan { size: 0.0, horizon: PROVED, ..plan })
    }

    /// Whether each of the open moves from `first` on has been answered, down to the horizon and within the limit.
    fn answer_all(&mut self, first: usize, size: Size, limit: Size, horizon: Size) -> Result<bool, Flaw> {
        let (claims, end) = (&self.shared.claims, self.open_moves.len());
        self.open_moves[first..].sort_unstable_by(|one, other| other.size.total_cmp(&one.size));
        if horizon == PROVED && size > EASIEST_FIRST {
            self.open_moves[first..].reverse();
        }
        for place in first..end {
            let rest = &mut self.open_moves[place..];
            let is_shared = size > WORTH_SHARING;
            if is_shared && let Some(free) = rest.iter().position(|open| !claims.is_claimed(open.key())) {
                rest[..=free].rotate_right(1);
            }
            let is_near_limit = rest.iter().any(|open| open.size + 2.0 > limit);
            if self.is_stopped || is_near_limit && combined(rest.iter().map(|open| open.size)) > limit {
                return Ok(false);
            }
            let open = rest[0].clone();
            is_shared.then(|| claims.claim(open.key()));
            let is_answered = self.answer(open.replies.clone(), limit, horizon)?;
            is_shared.then(|| claims.release(open.key()));
            self.open_moves[place].size =
                self.best_two(open.replies).map_or(UNPROVABLE, |(at, _)| self.replies[at].size);
            if !is_answered {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether one of the replies has been worked on down to the horizon, within the limit.
    fn answer(&mut self, replies: Range<usize>, limit: Size, horizon: Size) -> Result<bool, Flaw> {
        while let Some((place, second)) = self.best_two(replies.clone()) {
            let best = self.replies[place];
            if best.size > limit || best.size >= UNPROVABLE {
                break;
            } else if best.horizon <= horizon || best.size < horizon {
                return Ok(true);
            } else if self.is_stopped {
                break;
            }
            let (mut place, mut limit, mut horizon) = (place, limit.min(second + PATIENCE), horizon);
            if horizon == PROVED && best.size > WORTH_PLANNING {
                let wanted = best.size - FURTHEST.min(1.0 + FORESIGHT * (best.size - WORTH_PLANNING));
                let next_horizon = |plan: Plan| wanted.max(plan.horizon.min(plan.size) - PLAN_STEP);
                let is_rival = |other: &usize| {
                    let behind = (self.replies[*other].size - best.size) / RIVALRY;
                    behind < 1.0 && self.replies[*other].horizon > wanted + 1.0 + 3.0 * behind
                };
                if best.horizon > wanted + 0.7 {
                    horizon = next_horizon(best);
                } else if let Some(rival) = replies.clone().find(is_rival) {
                    (place, limit, horizon) = (rival, best.size + RIVALRY, next_horizon(self.replies[rival]));
                }
            }
            self.replies[place] = self.work(self.replies[place], limit, horizon)?;
        }
        Ok(false)
    }

    /// The place of the smallest of the replies, and the size of the next.
    #[inline(always)]
    fn best_two(&self, replies: Range<usize>) -> Option<(usize, Size)> {
        let (mut place, mut best, mut second) = (None, f32::MAX, UNPROVABLE);
        for (reply, at) in self.replies[replies.clone()].iter().zip(replies) {
            second = second.min(reply.size.max(best));
            if reply.size < best {
                (place, best) = (Some(at), reply.size);
            }
        }
        Some((place?, second))
    }
}

impl OpenMove {
    fn key(&self) -> u64 {
        scramble(self.after)
    }
}
