//! Which table holds a position, and where.
//!
//! Each side's pieces are numbered as that side sees the board, so colour plays no part. Men and kings are numbered
//! apart, as if they could share a square: that leaves holes in a table, but an index takes only a few additions.

use std::fmt;

use rules::Side;
use rules::checkers::Position;
use rules::checkers::squares::unpack;

use super::distance::BUILT_IN_PIECES;

/// The most pieces in any table.
pub(super) const MOST_PIECES: u8 = 7;
/// Up to this many pieces, every material has a table. Beyond, only four against three does: other odds are seldom in
/// doubt.
pub(super) const MOST_IN_FULL: u8 = 6;
/// A man never stands on the last row.
const MEN_SQUARES: usize = 28;
const KING_SQUARES: usize = 32;

const fn choose(from: usize, count: usize) -> usize {
    match count {
        0 => 1,
        _ => choose(from, count - 1) * from.saturating_sub(count - 1) / count,
    }
}

/// What the `n`th lowest piece of a set adds to its rank, by the piece's bit.
static RANK_TERMS: [[u32; 64]; 8] = {
    let mut terms = [[0; 64]; 8];
    let mut square = 0;
    while square < KING_SQUARES {
        let mut nth = 0;
        while nth < terms.len() {
            terms[nth][unpack(1 << square).trailing_zeros() as usize] = choose(square, nth + 1) as u32;
            nth += 1;
        }
        square += 1;
    }
    terms
};

/// The size of a small set, and its place among the sets of that size in numerical order.
#[inline(always)]
pub(super) fn count_and_rank(mut squares: u64) -> (usize, usize) {
    let (mut count, mut rank) = (0, 0);
    while squares != 0 {
        rank += RANK_TERMS[count & 7][squares.trailing_zeros() as usize] as usize;
        count += 1;
        squares &= squares - 1;
    }
    (count, rank)
}

/// The squares as the side sees them, with its own back row first. Doing this twice undoes it.
#[inline(always)]
pub(super) fn seen_by(side: Side, squares: u64) -> u64 {
    if side == Side::Dark { squares } else { squares.reverse_bits() >> unpack(u32::MAX).leading_zeros() }
}

/// Every set of `count` of the first `squares`, by rank.
fn placements(squares: usize, count: u8) -> Vec<u64> {
    let next_with_as_many_bits = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | ((set ^ carried) >> 2).checked_shr(set.trailing_zeros())?)
    };
    let sets = std::iter::successors(Some((1 << count) - 1), next_with_as_many_bits);
    sets.take(choose(squares, count.into())).map(|set| unpack(set as u32)).collect()
}

/// How many pieces of each kind one side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Army {
    pub kings: u8,
    pub men: u8,
}

impl Army {
    pub fn of(position: &Position, side: Side) -> Army {
        let pieces = position.pieces_of(side);
        Army { kings: (pieces & position.kings).count_ones() as u8, men: (pieces & !position.kings).count_ones() as u8 }
    }

    /// Whether losses and crownings can turn this army into the other.
    fn can_become(self, other: Army) -> bool {
        other.men <= self.men && other.size() <= self.size()
    }

    /// Where the men can stand, by rank and as their side sees it.
    pub fn men_placements(self) -> Vec<u64> {
        placements(MEN_SQUARES, self.men)
    }

    /// Where the kings can stand, by rank and as their side sees it.
    pub fn king_placements(self) -> Vec<u64> {
        placements(KING_SQUARES, self.kings)
    }

    fn size(self) -> u8 {
        self.kings + self.men
    }

    fn strength(self) -> (u8, u8) {
        (self.size(), self.kings)
    }
}

/// The pieces of both sides, which name a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material {
    pub mover: Army,
    pub enemy: Army,
}

impl Material {
    /// One more than the highest [`Material::key`].
    pub const KEYS: usize = (MOST_PIECES as usize).pow(4);

    /// The materials of so many pieces that have tables, with the stronger side to move. A crowning leads to an earlier
    /// one.
    pub fn all_of(pieces: u8) -> Vec<Material> {
        let armies = |size: u8| (0..=size).map(move |men| Army { kings: size - men, men });
        let mut all: Vec<Material> = (1..pieces)
            .flat_map(armies)
            .flat_map(|mover| armies(pieces - mover.size()).map(move |enemy| Material { mover, enemy }))
            .filter(|material| material.stronger_moves() && (pieces <= MOST_IN_FULL || material.enemy.size() == 3))
            .collect();
        all.sort_by_key(|material| material.mover.men + material.enemy.men);
        all
    }

    /// The materials of the tables of results, in the order of solving.
    pub fn optional() -> impl Iterator<Item = Material> {
        (BUILT_IN_PIECES + 1..=MOST_PIECES).flat_map(Material::all_of)
    }

    pub fn pieces(self) -> u8 {
        self.mover.size() + self.enemy.size()
    }

    pub fn of(position: &Position) -> Material {
        Material { mover: Army::of(position, position.turn), enemy: Army::of(position, !position.turn) }
    }

    /// Whether play can lead from this material to the other, with either side to move.
    pub fn can_become(self, other: Material) -> bool {
        other.turns().any(|turn| self.mover.can_become(turn.mover) && self.enemy.can_become(turn.enemy))
    }

    /// Whether solving this material may probe the other, with the side to move that it has: after captures, or
    /// straight after a crowning.
    pub fn looks_up(self, other: Material) -> bool {
        let crowns = |turn: Material| turn.enemy == other.mover && turn.mover.men == other.enemy.men + 1;
        self.can_become(other) && (other.pieces() < self.pieces() || self.turns().any(crowns))
    }

    /// The material with each side to move: itself, then its opposite if that differs.
    pub fn turns(self) -> impl Iterator<Item = Material> {
        let passed = Material { mover: self.enemy, enemy: self.mover };
        std::iter::once(self).chain((passed != self).then_some(passed))
    }

    fn stronger_moves(self) -> bool {
        self.mover.strength() >= self.enemy.strength()
    }

    pub fn key(self) -> usize {
        key_of(self.counts())
    }

    fn counts(self) -> [usize; 4] {
        [self.mover.men, self.enemy.men, self.mover.kings, self.enemy.kings].map(usize::from)
    }

    fn extents(self) -> [usize; 4] {
        let counts = self.counts();
        std::array::from_fn(|group| choose(if group < 2 { MEN_SQUARES } else { KING_SQUARES }, counts[group]))
    }

    /// The length of the table, holes included.
    pub fn entries(self) -> usize {
        self.extents().iter().product()
    }

    /// What one step in each of [`Address::ranks`] adds to an index. Whoever is to move, a table is ordered by the
    /// stronger side's men, the weaker side's men, the stronger side's kings and then the weaker side's kings.
    pub fn strides(self) -> [usize; 4] {
        let innermost_first = if self.stronger_moves() { [3, 2, 1, 0] } else { [2, 3, 0, 1] };
        let (extents, mut strides, mut stride) = (self.extents(), [0; 4], 1);
        for group in innermost_first {
            strides[group] = stride;
            stride *= extents[group];
        }
        strides
    }
}

/// Writes the kings and men of the mover and then of the enemy: `2k1m-0k2m`.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}k{}m-{}k{}m", self.mover.kings, self.mover.men, self.enemy.kings, self.enemy.men)
    }
}

#[inline(always)]
fn key_of(counts: [usize; 4]) -> usize {
    let base = MOST_PIECES as usize;
    ((counts[0] * base + counts[1]) * base + counts[2]) * base + counts[3]
}

/// Where a position is kept.
pub(super) struct Address {
    /// The [`Material::key`].
    pub key: usize,
    /// Of the mover's men, the enemy's men, the mover's kings and the enemy's kings.
    pub ranks: [usize; 4],
}

impl Address {
    /// For a position of at most [`MOST_PIECES`], some on each side.
    #[inline(always)]
    pub fn of(position: &Position) -> Address {
        let Position { mover, enemy, kings, turn } = *position;
        let a = count_and_rank(seen_by(turn, mover & !kings));
        let b = count_and_rank(seen_by(!turn, enemy & !kings));
        let c = count_and_rank(seen_by(turn, mover & kings));
        let d = count_and_rank(seen_by(!turn, enemy & kings));
        Address { key: key_of([a.0, b.0, c.0, d.0]), ranks: [a.1, b.1, c.1, d.1] }
    }

    #[inline(always)]
    pub fn index(&self, strides: &[usize; 4]) -> usize {
        let ranks = &self.ranks;
        ranks[0] * strides[0] + ranks[1] * strides[1] + ranks[2] * strides[2] + ranks[3] * strides[3]
    }
}
