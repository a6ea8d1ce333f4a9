//! What each side has, wherever it stands.

use serde::{Deserialize, Serialize};

use super::bits::Bits;
use super::position::Inner;
use super::{GameKind, Position, Side};

/// One side's pieces. Kōnane's stones count as men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Force {
    pub men: u8,
    pub kings: u8,
}

/// What names an ending, such as two kings against a king and a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Material {
    pub game: GameKind,
    /// By [`Side`].
    pub forces: [Force; 2],
}

impl Material {
    /// With the colours reversed.
    pub fn reversed(self) -> Material {
        Material { forces: [self.forces[1], self.forces[0]], ..self }
    }
}

impl Position {
    pub fn material(&self) -> Material {
        let of = |own: u64, kings: u64| Force { men: (own & !kings).count() as u8, kings: (own & kings).count() as u8 };
        let force = |side: Side| match &self.0 {
            Inner::Checkers(native) => of(native.pieces_of(side), native.kings),
            Inner::Draughts(_, native) => of(native.pieces_of(side), native.kings),
            Inner::Konane(any) => Force { men: any.stones_of(side).count() as u8, kings: 0 },
        };
        Material { game: self.game(), forces: Side::BOTH.map(force) }
    }
}
