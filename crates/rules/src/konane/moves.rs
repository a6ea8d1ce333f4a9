//! The Kōnane move generator.

use super::board::{Konane, WAYS};
use super::position::Position;
use crate::bits::{Bits, scramble};
use crate::game::{Game, MoveSink, Task};
use crate::{BoardSize, Cell, GameKind, Piece, Rules, Side};

// The longest chain runs the length of the largest board.
const _: () = assert!((*BoardSize::SIDES.end() as usize - 1) / 2 <= crate::Move::MOST_HOPS);

/// A chain of hops one way, or with no hops a removal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// The bit of the start.
    pub from: u16,
    /// One of [`WAYS`].
    pub way: u8,
    pub hops: u8,
}

impl<B: Bits> Konane<B> {
    /// For each way, the cells from which a hop passes over a stone into a gap. The stone passed over is always
    /// of the other colour, so this serves both sides.
    #[inline(always)]
    pub fn launches(&self, stones: B) -> [B; 4] {
        let gaps = self.all ^ stones;
        let towards = |way: usize| self.before(stones & self.before(gaps, way), way);
        [towards(0), towards(1), towards(2), towards(3)]
    }

    /// The stones of the side to move.
    #[inline(always)]
    pub fn mover(&self, position: &Position<B>) -> B {
        position.stones & self.colours[position.turn as usize]
    }

    /// Whether one of the two removals is still to come.
    #[inline(always)]
    pub fn is_opening(&self, position: &Position<B>) -> bool {
        let gaps = self.all ^ position.stones;
        if B::WORDS == 1 { gaps.word(0) & gaps.word(0).wrapping_sub(1) == 0 } else { gaps.count() < 2 }
    }
}

impl<B: Bits> Game for Konane<B> {
    type Position = Position<B>;
    type Move = Move;

    fn rules(&self) -> Rules {
        Rules::Konane { size: self.layout.size, removal: self.layout.removal }
    }

    #[inline(always)]
    fn turn(&self, position: &Position<B>) -> Side {
        position.turn
    }

    fn piece_at(&self, position: &Position<B>, cell: Cell) -> Option<Piece> {
        let stands = self.layout.size.contains(cell) && position.stones.has(self.layout.bit_of(cell));
        stands.then(|| Piece::man(self.layout.colour_of(cell)))
    }

    fn task(&self, position: &Position<B>) -> Task {
        if self.is_opening(position) { Task::Remove } else { Task::Jump }
    }

    #[inline(always)]
    fn generate(&self, position: &Position<B>, sink: &mut impl MoveSink<Move>) {
        let mover = self.mover(position);
        if self.is_opening(position) {
            let gap = self.all ^ position.stones;
            let removable = if gap.is_empty() { self.openings } else { self.beside(gap) };
            sink.push_each(removable & mover, |from| Move { from: from as u16, way: 0, hops: 0 });
            return;
        }
        let launches = self.launches(position.stones);
        for way in WAYS {
            let (mut onward, mut hops) = (launches[way], 1);
            let mut jumpers = mover & onward;
            while !jumpers.is_empty() {
                sink.push_each(jumpers, |from| Move { from: from as u16, way: way as u8, hops });
                onward = onward.shifted(-2 * self.steps()[way]);
                jumpers = jumpers & onward;
                hops += 1;
            }
        }
    }

    #[inline(always)]
    fn play(&self, position: &Position<B>, chosen: Move) -> Position<B> {
        let step = self.steps()[usize::from(chosen.way & 3)];
        let mut at = u32::from(chosen.from);
        let mut stones = position.stones ^ B::bit(at);
        for _ in 0..chosen.hops {
            stones = stones ^ B::bit(at.wrapping_add_signed(step));
            at = at.wrapping_add_signed(2 * step);
        }
        Position { stones: if chosen.hops == 0 { stones } else { stones | B::bit(at) }, turn: !position.turn }
    }

    /// On a board of one word, no two positions with the same turn share a key.
    #[inline(always)]
    fn key(&self, position: &Position<B>) -> u64 {
        let key = (0..B::WORDS).fold(0, |key, index| scramble(key ^ position.stones.word(index)));
        if position.turn == Side::Dark { key } else { !key }
    }

    fn describe(&self, _position: &Position<B>, chosen: Move) -> crate::Move {
        let (from, (east, north)) =
            (self.layout.cell_of(chosen.from.into()), [(1, 0), (-1, 0), (0, 1), (0, -1)][usize::from(chosen.way & 3)]);
        let ahead = |cells: i8| {
            Cell::new(from.file.wrapping_add_signed(east * cells), from.rank.wrapping_add_signed(north * cells))
        };
        let mut described = crate::Move::starting_at(GameKind::Konane, from, false);
        (0..chosen.hops as i8).for_each(|hop| described.add_hop(Some(ahead(2 * hop + 1)), ahead(2 * hop + 2)));
        described
    }

    fn safe_moves(&self, position: &Position<B>, side: Side) -> Option<usize> {
        Some(if self.is_opening(position) { 0 } else { self.count_safe_moves(position.stones, side) })
    }
}
