//! What the network sees of a checkers position.

use std::sync::{Arc, LazyLock};

use platform::asset;
use rules::Side;
use rules::bits::Bits;
use rules::checkers::squares::{DOWN, UP, crowning_row, pack, unpack};
use rules::checkers::{Checkers, Position};
use rules::mirror::Mirror;

use crate::network::{Network, NetworkInputs, Shape};

const SQUARES: usize = 32;
const SETS: usize = 12;
/// The last set is not of squares: see [`counts`].
const COUNTS: usize = SETS - 1;
const PLANES: usize = SETS / 2;

impl NetworkInputs for Checkers {
    type Cells = u64;
    /// The mover's men and kings, then the other side's; each side's safe steps; the pieces that threaten a jump; each
    /// side's pieces with no safe step; each side's runaways; and some counts. Two of those sets share each plane,
    /// which halves the loops over them.
    type Planes = [u64; PLANES];

    const SHAPE: Shape = Shape { rows: SETS * SQUARES, buckets: 4 };

    fn network(&self) -> Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> =
            LazyLock::new(|| Network::shipped(Checkers::SHAPE, &asset!("checkers.net")));
        NETWORK.clone()
    }

    #[inline(always)]
    fn planes(&self, position: &Position) -> [u64; PLANES] {
        let (Position { mover, enemy, kings, .. }, passed) = (*position, position.passed());
        let (steps, replies) = (position.safe_steps(), passed.safe_steps());
        let both = |low: u64, high: u64| u64::from(pack(low)) | u64::from(pack(high)) << SQUARES;
        let by_rank = |pieces: u64| both(pieces & !kings, pieces & kings);
        [
            by_rank(mover),
            by_rank(enemy),
            both(steps, replies),
            both(passed.jumpers(), mover & !position.steppers_into(steps)),
            both(enemy & !passed.steppers_into(replies), runaways(position)),
            both(runaways(&passed), 0) | u64::from(counts(position, steps, replies)) << SQUARES,
        ]
    }

    /// The board is turned round for Pale, so the network always sees the mover playing down it.
    fn row(&self, turn: Side, plane: usize, bit: u32) -> u16 {
        let (set, square) = (2 * plane + bit as usize / SQUARES, bit as usize % SQUARES);
        (set * SQUARES + if turn == Side::Dark || set == COUNTS { square } else { SQUARES - 1 - square }) as u16
    }

    #[inline(always)]
    fn bucket(&self, position: &Position) -> usize {
        let pieces = position.occupied().count();
        if position.kings == 0 { usize::from(pieces < 17) } else { 2 + usize::from(pieces < 11) }
    }

    #[inline(always)]
    fn stage(&self, position: &Position) -> usize {
        match position.occupied().count() {
            ..=8 => 0,
            9..=12 => 1,
            13..=17 => 2,
            _ => 3,
        }
    }

    /// Its only mirror leaves the board as it is.
    fn mirrored(&self, position: &Position, _mirror: Mirror) -> Position {
        *position
    }
}

/// The mover's men with a way to the king row, at most four steps long, through gaps that no enemy guards.
#[inline(always)]
fn runaways(position: &Position) -> u64 {
    let spread = |squares: u64, [first, second]: [i32; 2]| squares.shifted(first) | squares.shifted(second);
    let among = |forward: [i32; 2], back: [i32; 2], goal: u64| {
        let guarded = spread(position.enemy, back) | spread(position.enemy & position.kings, forward);
        let open = position.gaps() & !guarded;
        let way = (0..3).fold(goal & position.gaps(), |way, _| way | spread(way, back) & open);
        position.mover & !position.kings & spread(way, back)
    };
    match position.turn {
        Side::Dark => among(DOWN, UP, crowning_row(Side::Dark)),
        Side::Pale => among(UP, DOWN, crowning_row(Side::Pale)),
    }
}

/// Sums that a network works out badly from the squares, each as one bit of a range: the mover's lead in tempo, its
/// lead in pieces with the opposition or without, and each side's safe steps.
#[inline(always)]
fn counts(position: &Position, steps: u64, replies: u64) -> u32 {
    /// The rows whose number, from Dark's side, has each of its three bits set.
    const ROWS: [u64; 3] = [unpack(0xF0F0_F0F0), unpack(0xFF00_FF00), unpack(0xFFFF_0000)];
    let count = |squares: u64| squares.count() as i32;
    let men = position.occupied() & !position.kings;
    let rows = count(men & ROWS[0]) + 2 * count(men & ROWS[1]) + 4 * count(men & ROWS[2]);
    let darks_tempo = rows - 7 * count(men & position.pieces_of(Side::Pale));
    let tempo = if position.turn == Side::Dark { darks_tempo } else { -darks_tempo };
    let lead = count(position.mover) - count(position.enemy);
    let opposition = (count(position.occupied() & ROWS[0]) + position.turn as i32 * lead) & 1;
    1 << ((tempo >> 1).clamp(-6, 5) + 6)
        | 1 << (12 + 2 * (lead.clamp(-2, 2) + 2) + opposition)
        | 1 << (22 + count(steps).min(4))
        | 1 << (27 + count(replies).min(4))
}
