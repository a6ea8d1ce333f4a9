//! The learned evaluation: one small, efficiently updatable network (NNUE) design for every game.
//!
//! A game describes a position as a few planes of cells. Each cell of each plane selects a row of weights, and
//! the rows add up to [`WIDTH`] sums, the accumulator. The sums are clipped and multiplied in pairs, and one of
//! [`HEADS`] small layers (output buckets), chosen by the stage of the game, turns the products into a value. All of
//! it is integer arithmetic, so every processor gives the same value.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod evaluator;
mod file;
#[cfg(target_feature = "simd128")]
mod simd128;
mod weights;

pub use evaluator::Evaluator;
pub use file::{NetworkError, Shape};
use rules::Side;
use rules::bits::Bits;
use rules::mirror::Mirror;
use rules::position::Convertible;
pub use weights::Network;
use weights::{Head, Row};

pub const WIDTH: usize = 256;
pub const PAIRS: usize = WIDTH / 2;
pub const HIDDEN: usize = 16;
pub const HEADS: usize = 4;
/// The integer that stands for 1 in the sums, the products and the hidden layer.
pub const ACTIVATION_ONE: i32 = 256;
/// The integer that stands for 1 in a head's weights.
pub const WEIGHT_ONE: i32 = 1024;

/// How a game shows its positions to a network.
pub trait NetworkInputs: Convertible {
    type Cells: Bits;
    type Planes: AsRef<[Self::Cells]> + Copy + Default + Send;

    const SHAPE: Shape;

    /// The weights that ship for this game and board.
    fn network(&self) -> std::sync::Arc<Network>;

    /// Whether those weights were trained for its rules. If not, the handcrafted estimate stands in.
    #[inline(always)]
    fn has_network(&self) -> bool {
        true
    }

    fn planes(&self, position: &Self::Position) -> Self::Planes;

    /// The row that a cell of a plane selects when `turn` is to move. Any row will do for a bit that is no cell.
    fn row(&self, turn: Side, plane: usize, bit: u32) -> u16;

    /// Which input bucket holds the position's rows: each kind of position has its own, at no cost in time.
    fn bucket(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Which head judges the position.
    fn stage(&self, position: &Self::Position) -> usize;

    /// The position in a mirror, which has the same value and teaches the network something new.
    fn mirrored(&self, position: &Self::Position, mirror: Mirror) -> Self::Position;
}

/// [`NetworkInputs::row`] as a table.
pub struct RowTable([Vec<u16>; 2]);

impl RowTable {
    pub fn new<G: NetworkInputs>(game: &G) -> RowTable {
        let (planes, bits) = (G::Planes::default().as_ref().len(), 64 * G::Cells::WORDS);
        let rows = |turn: Side| (0..planes * bits).map(|at| game.row(turn, at / bits, (at % bits) as u32)).collect();
        RowTable(Side::BOTH.map(rows))
    }

    /// Visits the bit and the row of each cell in the set.
    #[inline(always)]
    pub fn for_each<B: Bits>(&self, turn: Side, plane: usize, cells: B, mut visit: impl FnMut(u32, u16)) {
        let rows = &self.0[turn as usize][plane * 64 * B::WORDS..][..64 * B::WORDS];
        cells.for_each(|bit| visit(bit, rows[bit as usize]));
    }
}
