//! Checking a proof with nothing of the engine's but the move generator: no search, no hashed keys and no network.
//!
//! In each listed position, every move must have a reply that leads to a listed position, to a mirror image of one, or
//! to one that is plainly lost. Each move takes a stone, so that cannot go on for ever, and the listed positions are lost.

use fnv::FnvHashSet;
use rules::game::Game;
use rules::position::Convertible;
use rules::{BoardSize, Position};

use super::{Proof, SmallKonane, SmallPosition, children, native};

/// A side that runs out of moves after no more than this many is plainly lost. Such positions would be most of a proof.
const PLAIN_MOVES: u8 = 2;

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

pub(super) fn is_plainly_lost(game: &SmallKonane, position: &SmallPosition) -> bool {
    fn is_lost_within(game: &SmallKonane, position: &SmallPosition, moves: u8) -> bool {
        let is_answered =
            |after: SmallPosition| children(game, &after).any(|reply| is_lost_within(game, &reply, moves - 1));
        if moves == 0 { game.count_moves(position) == 0 } else { children(game, position).all(is_answered) }
    }
    is_lost_within(game, position, PLAIN_MOVES)
}

/// The stones under each flip and turn of the board that keeps every cell's colour.
fn mirror_images(stones: u64, size: BoardSize) -> impl Iterator<Item = u64> {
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

pub fn check(proof: &Proof) -> Result<(), Flaw> {
    let (game, start) = native(&proof.position).ok_or(Flaw::OtherGame)?;
    let (size, listed) = (game.rules().size(), proof.lost.iter().copied().collect::<FnvHashSet<u64>>());
    if proof.lost.iter().any(|stones| (u64::BITS - stones.leading_zeros()) as usize > size.area()) {
        return Err(Flaw::OffTheBoard);
    }
    // The cheapest test goes first.
    let is_won = |position: &SmallPosition| {
        children(&game, position).any(|reply| listed.contains(&reply.stones))
            || children(&game, position).any(|reply| is_plainly_lost(&game, &reply))
            || children(&game, position)
                .any(|reply| mirror_images(reply.stones, size).any(|image| listed.contains(&image)))
    };
    let unanswered_after = |position: SmallPosition| children(&game, &position).find(|after| !is_won(after));
    let at_start =
        if start.turn == proof.winner { (!is_won(&start)).then_some(start) } else { unanswered_after(start) };
    let mut lost = proof.lost.iter().map(|&stones| SmallPosition { stones, turn: !proof.winner });
    let unanswered = at_start.or_else(|| lost.find_map(unanswered_after));
    unanswered.map_or(Ok(()), |position| Err(Flaw::Unanswered(Box::new(game.publish(&position)))))
}
