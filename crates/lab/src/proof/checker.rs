//! Checking a proof with nothing of the engine's but the move generator: no search, no hashed keys and no network.
//!
//! In each listed position, every move must have a reply that leads to a listed position, to a mirror image of one, or
//! to one that is plainly lost. Each move takes a stone, so that cannot go on for ever, and the listed positions are lost.

use rules::game::Game;
use rules::position::Convertible;
use rules::{BoardSize, Position};

use super::lost_set::LostSet;
use super::{Proof, SmallKonane, SmallPosition, Stones, children, for_each_child, native};

/// A side that runs out of moves after no more than this many is plainly lost. Such positions would be most of a proof.
const PLAIN_MOVES: u8 = 2;
/// A side with more stones that can jump is hardly ever plainly lost.
const FEW_JUMPERS: u32 = 3;

/// Why a proof does not hold.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("it is not of Kōnane on a board of up to 64 cells")]
    OtherGame,
    #[error("it lists a position with stones off the board")]
    OffTheBoard,
    #[error("it shows no win from \"{0}\"")]
    Unanswered(Box<Position>),
}

/// How many of the mover's stones can move, counting a removal as one.
#[inline(always)]
fn jumpers(game: &SmallKonane, position: &SmallPosition) -> u32 {
    (game.jumps(position.stones).jumpers & game.mover(position)).count_ones() + u32::from(game.is_opening(position))
}

/// The reply that leaves the other side the fewest stones that can move, and their number.
#[inline(always)]
fn tightest_reply(game: &SmallKonane, position: &SmallPosition) -> (SmallPosition, u32) {
    let mut tightest = (*position, u32::MAX);
    for_each_child(game, position, |reply| {
        let left = jumpers(game, &reply);
        tightest = if left < tightest.1 { (reply, left) } else { tightest };
    });
    tightest
}

/// Whether the tightest reply to each move leaves the mover none within so many. It is quick, and misses some losses.
fn is_squeezed(game: &SmallKonane, position: &SmallPosition, moves: u8) -> bool {
    let mut holds = true;
    for_each_child(game, position, |after| {
        holds = holds && {
            let (reply, left) = tightest_reply(game, &after);
            left == 0 || moves > 1 && left < FEW_JUMPERS && is_squeezed(game, &reply, moves - 1)
        }
    });
    holds
}

pub(super) fn is_plainly_lost(game: &SmallKonane, position: &SmallPosition) -> bool {
    fn is_lost_within(game: &SmallKonane, position: &SmallPosition, moves: u8) -> bool {
        let is_answered =
            |after: SmallPosition| children(game, &after).any(|reply| is_lost_within(game, &reply, moves - 1));
        if moves == 0 { game.count_moves(position) == 0 } else { children(game, position).all(is_answered) }
    }
    is_lost_within(game, position, PLAIN_MOVES)
}

/// The stones under each flip and turn of the board that keeps every cell's colour.
fn mirror_images(stones: Stones, size: BoardSize) -> impl Iterator<Item = Stones> {
    let (width, height) = (u32::from(size.width()), u32::from(size.height()));
    let moved = move |way: u8, bit: u32| {
        let file = if way & 1 == 0 { bit % width } else { width - 1 - bit % width };
        let rank = if way & 2 == 0 { bit / width } else { height - 1 - bit / width };
        if way & 4 == 0 { (file, rank) } else { (rank, file) }
    };
    let ways = (1..if width == height { 8 } else { 4 }).filter(move |way| moved(*way, 0).0 % 2 == moved(*way, 0).1 % 2);
    ways.map(move |way| {
        let cells = (0..width * height).filter(|bit| stones >> bit & 1 == 1).map(|bit| moved(way, bit));
        cells.map(|(file, rank)| 1 << (rank * width + file)).sum()
    })
}

/// The moves of a position to which a quick look found no answer. Only the checker can make one.
#[derive(Clone, Copy)]
pub(super) struct Doubts {
    position: SmallPosition,
    /// A bit for each, by its place among the moves. Each gap of the mover's colour is the end of at most four.
    moves: u128,
}

impl Doubts {
    /// Visits the positions that they lead to.
    #[inline(always)]
    pub fn for_each(self, game: &SmallKonane, mut visit: impl FnMut(SmallPosition)) {
        let mut moves = self.moves;
        for_each_child(game, &self.position, |after| {
            if moves & 1 == 1 {
                visit(after);
            }
            moves >>= 1;
        });
    }
}

pub(super) struct Checker<'a> {
    game: &'a SmallKonane,
    listed: &'a LostSet,
    /// Room for the replies to all of a position's moves, and for where each move's end.
    replies: Vec<Stones>,
    ends: Vec<usize>,
}

impl<'a> Checker<'a> {
    pub fn new(game: &'a SmallKonane, listed: &'a LostSet) -> Checker<'a> {
        Checker { game, listed, replies: Vec::new(), ends: Vec::new() }
    }

    /// The first half of a position's check.
    pub fn doubts(&mut self, position: SmallPosition) -> Doubts {
        let Checker { game, listed, replies, ends } = self;
        replies.clear();
        ends.clear();
        // Asked for together, the scattered slots wait for memory only once.
        for_each_child(game, &position, |after| {
            for_each_child(game, &after, |reply| {
                listed.prefetch(reply.stones);
                replies.push(reply.stones);
            });
            ends.push(replies.len());
        });
        let (mut moves, mut start) = (0, 0);
        for (place, end) in ends.iter().enumerate() {
            let replies = &mut replies[std::mem::replace(&mut start, *end)..*end];
            if replies.iter().any(|stones| listed.contains(*stones)) {
                continue;
            }
            let at = |stones: &Stones| SmallPosition { stones: *stones, ..position };
            let mut tightest = [(u32::MAX, position); 2];
            for reply in replies.iter().map(at) {
                let found = (jumpers(game, &reply), reply);
                tightest[1] = if found.0 < tightest[1].0 { found } else { tightest[1] };
                tightest = if tightest[1].0 < tightest[0].0 { [tightest[1], tightest[0]] } else { tightest };
            }
            let is_plain = |(left, reply): &(u32, _)| *left <= FEW_JUMPERS && is_squeezed(game, reply, PLAIN_MOVES);
            moves |= u128::from(!tightest.iter().any(is_plain)) << place;
        }
        Doubts { position, moves }
    }

    /// The second half: every doubtful move must have an answer by now.
    fn settle(&self, doubts: Doubts) -> Result<(), Flaw> {
        let mut settled = Ok(());
        doubts.for_each(self.game, |after| {
            if settled.is_ok() {
                settled = self.check_won(&after);
            }
        });
        settled
    }

    /// Lists the position, if its check ends well.
    pub fn admit(&self, doubts: Doubts) -> Result<(), Flaw> {
        self.settle(doubts).map(|()| self.listed.insert(doubts.position.stones))
    }

    /// The listed positions that the moves lead to, and the listed mirror images of those.
    pub fn listed_replies(&self, position: &SmallPosition) -> Vec<Stones> {
        let replies = || children(self.game, position).map(|reply| reply.stones);
        let images = replies().flat_map(|stones| mirror_images(stones, self.game.rules().size()));
        replies().chain(images).filter(|stones| self.listed.contains(*stones)).collect()
    }

    fn check_lost(&mut self, position: SmallPosition) -> Result<(), Flaw> {
        let doubts = self.doubts(position);
        self.settle(doubts)
    }

    fn check_won(&self, position: &SmallPosition) -> Result<(), Flaw> {
        // The cheapest test goes first.
        let mut is_won = false;
        for_each_child(self.game, position, |reply| is_won = is_won || self.listed.contains(reply.stones));
        let is_won = is_won
            || children(self.game, position).any(|reply| is_plainly_lost(self.game, &reply))
            || !self.listed_replies(position).is_empty();
        if is_won { Ok(()) } else { Err(Flaw::Unanswered(Box::new(self.game.publish(position)))) }
    }
}

/// Checks that each lost position follows from the others and from the pieces. Returns them all, with the game and its
/// start.
fn check_listed(proof: &Proof) -> Result<(SmallKonane, SmallPosition, LostSet), Flaw> {
    let (game, start) = native(&proof.position).ok_or(Flaw::OtherGame)?;
    if proof.lost.iter().chain(&proof.pieces).any(|stones| stones & !game.all != 0) {
        return Err(Flaw::OffTheBoard);
    }
    let listed = LostSet::of(&[&proof.lost, &proof.pieces]);
    let mut checker = Checker::new(&game, &listed);
    proof.lost.iter().try_for_each(|&stones| checker.check_lost(SmallPosition { stones, turn: !proof.winner }))?;
    Ok((game, start, listed))
}

/// Checks a proof that need not have reached its start.
pub fn check_so_far(proof: &Proof) -> Result<(), Flaw> {
    check_listed(proof).map(drop)
}

pub fn check(proof: &Proof) -> Result<(), Flaw> {
    let (game, start, listed) = check_listed(proof)?;
    let mut checker = Checker::new(&game, &listed);
    if start.turn == proof.winner { checker.check_won(&start) } else { checker.check_lost(start) }
}
