//! What a network sees of a position in a national game.

use std::sync::{Arc, OnceLock};

use platform::asset;
use rules::bits::Bits;
use rules::draughts::squares::{BITS, turned};
use rules::draughts::{Draughts, Position};
use rules::game::Game;
use rules::mirror::Mirror;
use rules::{Rules, Side};

use crate::network::{Network, NetworkInputs, Shape};

const PLANES: usize = 8;
/// The last plane is not of squares: see [`counts`].
const COUNTS: usize = PLANES - 1;

impl NetworkInputs for Draughts {
    type Cells = u64;
    /// The mover's men and kings, then the other side's; each side's safe steps; the pieces that threaten a jump; and
    /// some counts.
    type Planes = [u64; PLANES];

    const SHAPE: Shape = Shape { rows: PLANES * BITS as usize, buckets: 2 };

    /// Games whose pieces move alike share one.
    fn network(&self) -> Arc<Network> {
        static NETWORKS: [OnceLock<Arc<Network>>; 4] = [const { OnceLock::new() }; 4];
        let loaded = |place: usize, load: fn() -> Arc<Network>| NETWORKS[place].get_or_init(load).clone();
        match (self.laws.side, self.laws.men_capture_backwards, self.laws.kings_fly) {
            (10, ..) => loaded(0, || Network::shipped(Draughts::SHAPE, &asset!("international.net"))),
            (_, true, _) => loaded(1, || Network::shipped(Draughts::SHAPE, &asset!("russian.net"))),
            (_, _, true) => loaded(2, || Network::shipped(Draughts::SHAPE, &asset!("spanish.net"))),
            _ => loaded(3, || Network::shipped(Draughts::SHAPE, &asset!("italian.net"))),
        }
    }

    #[inline(always)]
    fn has_network(&self) -> bool {
        matches!(self.rules(), Rules::National(_))
    }

    #[inline(always)]
    fn planes(&self, position: &Position) -> [u64; PLANES] {
        let (Position { mover, enemy, kings, .. }, passed) = (*position, position.passed());
        let (steps, replies) = (self.safe_steps(position), self.safe_steps(&passed));
        let counts = counts(position, steps, replies);
        [mover & !kings, mover & kings, enemy & !kings, enemy & kings, steps, replies, self.jumpers(&passed), counts]
    }

    /// The board is turned round for Pale, so the network always sees the mover playing down it.
    fn row(&self, turn: Side, plane: usize, bit: u32) -> u16 {
        let bit = bit.min(BITS - 1);
        (plane as u32 * BITS + if turn == Side::Dark || plane == COUNTS { bit } else { BITS - 1 - bit }) as u16
    }

    #[inline(always)]
    fn bucket(&self, position: &Position) -> usize {
        usize::from(position.kings != 0)
    }

    #[inline(always)]
    fn stage(&self, position: &Position) -> usize {
        let bounds = if self.laws.side == 10 { [9, 17, 27] } else { [7, 12, 17] };
        bounds.iter().filter(|bound| position.occupied().count() > **bound).count()
    }

    /// Its only mirror leaves the board as it is.
    fn mirrored(&self, position: &Position, _mirror: Mirror) -> Position {
        *position
    }
}

/// Sums that a network works out badly from the squares, each as one bit of a range: the mover's lead in tempo, its
/// lead in pieces, and each side's pieces and safe steps.
#[inline(always)]
fn counts(position: &Position, steps: u64, replies: u64) -> u64 {
    /// The rows whose number, from Dark's side, has each of its four bits set.
    const ROWS: [u64; 4] = {
        let (mut rows, mut bit) = ([0; 4], 0);
        while bit < 4 * BITS {
            let (square, digit) = (bit / 4, bit % 4);
            rows[digit as usize] |= ((((2 * square + 1) / 11) >> digit & 1) as u64) << square;
            bit += 1;
        }
        rows
    };
    let count = |squares: u64| squares.count() as i32;
    let rows = |men: u64| {
        count(men & ROWS[0]) + 2 * count(men & ROWS[1]) + 4 * count(men & ROWS[2]) + 8 * count(men & ROWS[3])
    };
    let [dark, pale] = Side::BOTH.map(|side| position.pieces_of(side) & !position.kings);
    let darks_tempo = rows(dark) - rows(turned(pale));
    let tempo = if position.turn == Side::Dark { darks_tempo } else { -darks_tempo };
    let [own, theirs] = [position.mover, position.enemy].map(count);
    1 << ((tempo >> 1).clamp(-8, 7) + 8)
        | 1 << (16 + (own - theirs).clamp(-4, 4) + 4)
        | 1 << (25 + own.min(6))
        | 1 << (32 + theirs.min(6))
        | 1 << (39 + count(steps).min(6))
        | 1 << (46 + count(replies).min(6))
}
