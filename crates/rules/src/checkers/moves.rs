//! The checkers move generator.

use super::position::Position;
use super::squares::{DOWN, UP};
use crate::Side;
use crate::bits::Bits;
use crate::game::MoveSink;

/// The four diagonal steps. A chain's route is a list of indices into this.
const STEPS: [i32; 4] = [DOWN[0], DOWN[1], UP[0], UP[1]];

/// From the lowest bit: the captured squares (32 bits, enough as none is on the last row), the start (6), the
/// end (6), and two bits for the direction of each hop. The route tells apart two chains that end alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(u64);

impl Move {
    const FROM: u32 = 32;
    const TO: u32 = 38;
    const ROUTE: u32 = 44;

    #[inline(always)]
    fn step(from: u32, to: u32) -> Move {
        Move(u64::from(from) << Move::FROM | u64::from(to) << Move::TO)
    }

    /// The chain with one more hop, after the `hops` that it has.
    #[inline(always)]
    fn then_hop(self, hops: u32, direction: usize) -> Move {
        let over = self.to().wrapping_add_signed(STEPS[direction]);
        let further = self.0.wrapping_add_signed(i64::from(2 * STEPS[direction]) << Move::TO);
        Move(further | 1 << over | (direction as u64) << (Move::ROUTE + 2 * hops))
    }

    /// The bit of the start.
    #[inline(always)]
    pub fn from(self) -> u32 {
        (self.0 >> Move::FROM) as u32 & 63
    }

    /// The bit of the end.
    #[inline(always)]
    pub fn to(self) -> u32 {
        (self.0 >> Move::TO) as u32 & 63
    }

    #[inline(always)]
    pub fn captured(self) -> u64 {
        self.0 & u64::from(u32::MAX)
    }

    /// For each hop in order, the bit of the piece that it takes and the bit of its landing. A step takes nothing.
    #[inline]
    pub fn hops(self) -> impl Iterator<Item = (Option<u32>, u32)> {
        let mut at = self.from();
        (0..self.captured().count().max(1)).map(move |hop| {
            if self.captured() == 0 {
                return (None, self.to());
            }
            let step = STEPS[(self.0 >> (Move::ROUTE + 2 * hop)) as usize & 3];
            let jumped = at.wrapping_add_signed(step);
            at = jumped.wrapping_add_signed(step);
            (Some(jumped), at)
        })
    }
}

/// The squares from which a jump in direction `way` passes over one of `prey` and lands on one of `gaps`.
#[inline(always)]
fn launches(prey: u64, gaps: u64, way: usize) -> u64 {
    (prey & gaps.shifted(-STEPS[way])).shifted(-STEPS[way])
}

/// Packs two sets of pieces into the halves of one word, so that one count or one loop serves both. `first` moves in
/// direction `way` (0 for down, 2 for up) and `second` in direction `way + 1`. The function returned turns a bit of
/// that word back into the piece's bit and direction.
///
/// The board takes 35 bits, but each set fits in 32, since a piece on the row at that end has no move that way.
#[inline(always)]
fn pack_two_directions(first: u64, second: u64, way: usize) -> (u64, impl Fn(u32) -> (u32, usize) + Copy) {
    let lowest = if way == 0 { 0 } else { 3 };
    let halves = u64::from((first >> lowest) as u32) | second >> lowest << 32;
    (halves, move |bit: u32| (bit % 32 + lowest, way + usize::from(bit >= 32)))
}

impl Position {
    /// For each of [`STEPS`], the mover's pieces that may go that way.
    #[inline(always)]
    fn headed(&self) -> [u64; 4] {
        let kings = self.mover & self.kings;
        let (down, up) = if self.turn == Side::Dark { (self.mover, kings) } else { (kings, self.mover) };
        [down, down, up, up]
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub fn jumpers(&self) -> u64 {
        self.jumpers_among(self.headed())
    }

    #[inline(always)]
    fn jumpers_among(&self, headed: [u64; 4]) -> u64 {
        let gaps = self.gaps();
        let towards = |way: usize| headed[way] & launches(self.enemy, gaps, way);
        towards(0) | towards(1) | towards(2) | towards(3)
    }

    /// For each of [`STEPS`], the mover's pieces with a gap there.
    #[inline(always)]
    fn steppers_among(&self, headed: [u64; 4]) -> [u64; 4] {
        let gaps = self.gaps();
        let towards = |way: usize| headed[way] & gaps.shifted(-STEPS[way]);
        [towards(0), towards(1), towards(2), towards(3)]
    }

    /// The gaps that the mover can step into without being jumped at once.
    #[inline(always)]
    pub fn safe_steps(&self) -> u64 {
        let (headed, enemies, gaps) = (self.headed(), self.passed().headed(), self.gaps());
        let attacked = |way: usize| enemies[way].shifted(STEPS[way]);
        let exposed = |way: usize| attacked(way) & gaps.shifted(-STEPS[way]);
        // A piece that steps straight at an enemy is jumped into the square that it has just left.
        let reached = |way: usize| headed[way].shifted(STEPS[way]) & !attacked(way ^ 2);
        (reached(0) | reached(1) | reached(2) | reached(3))
            & gaps
            & !(exposed(0) | exposed(1) | exposed(2) | exposed(3))
    }

    /// The mover's pieces that are one step from any of the squares.
    #[inline(always)]
    pub fn steppers_into(&self, squares: u64) -> u64 {
        let headed = self.headed();
        let towards = |way: usize| headed[way] & squares.shifted(-STEPS[way]);
        towards(0) | towards(1) | towards(2) | towards(3)
    }

    /// Whether the mover has a gap to step into, captures aside.
    #[inline(always)]
    pub fn can_step(&self) -> bool {
        self.steppers_among(self.headed()) != [0; 4]
    }

    #[inline(always)]
    pub fn generate(&self, sink: &mut impl MoveSink<Move>) {
        // Until a side has a king, half of the ways have nothing to look at, and the compiler can leave them out.
        match (self.mover & self.kings, self.turn) {
            (0, Side::Dark) => self.generate_for([self.mover, self.mover, 0, 0], sink),
            (0, Side::Pale) => self.generate_for([0, 0, self.mover, self.mover], sink),
            _ => self.generate_for(self.headed(), sink),
        }
    }

    #[inline(always)]
    fn generate_for(&self, headed: [u64; 4], sink: &mut impl MoveSink<Move>) {
        if self.jumpers_among(headed) != 0 {
            return self.generate_captures(headed, sink);
        }
        let steppers = self.steppers_among(headed);
        for way in [0, 2] {
            if headed[way] != 0 {
                let (squares, start_and_way) = pack_two_directions(steppers[way], steppers[way + 1], way);
                sink.push_each(squares, |bit| {
                    let (from, way) = start_and_way(bit);
                    Move::step(from, from.wrapping_add_signed(STEPS[way]))
                });
            }
        }
    }

    #[inline(always)]
    fn generate_captures(&self, headed: [u64; 4], sink: &mut impl MoveSink<Move>) {
        let gaps = self.gaps();
        let launches = |way: usize| launches(self.enemy, gaps, way);
        let (down, up) = (launches(0) | launches(1), launches(2) | launches(3));
        let goes_on = |way: usize| headed[0] & down.shifted(-2 * STEPS[way]) | headed[2] & up.shifted(-2 * STEPS[way]);
        for way in [0, 2] {
            if headed[way] != 0 {
                let (jumpers, start_and_way) =
                    pack_two_directions(headed[way] & launches(way), headed[way] & launches(way + 1), way);
                let (chains, _) = pack_two_directions(goes_on(way), goes_on(way + 1), way);
                let first_hop = |bit: u32| {
                    let (from, way) = start_and_way(bit);
                    Move::step(from, from).then_hop(0, way)
                };
                // Most captures end after one hop, and those are found all at once.
                sink.push_each(jumpers & !chains, first_hop);
                (jumpers & chains).for_each(|bit| self.extend_chain(first_hop(bit), 1, sink));
            }
        }
    }

    /// Gives every way to finish a chain of so many hops. A man keeps its two directions for the whole chain, so
    /// the far row, where it is crowned, stops it.
    fn extend_chain(&self, chain: Move, hops: u32, sink: &mut impl MoveSink<Move>) {
        let (headed, prey, gaps) = (self.headed(), self.enemy ^ chain.captured(), self.gaps() | 1 << chain.from());
        let is_open = |way: usize| (headed[way] >> chain.from() & launches(prey, gaps, way) >> chain.to() & 1) << way;
        let ways = is_open(0) | is_open(1) | is_open(2) | is_open(3);
        if ways == 0 {
            sink.push(chain);
        }
        ways.for_each(|way| self.extend_chain(chain.then_hop(hops, way as usize & 3), hops + 1, sink));
    }
}
