//! The mirror images of positions and moves.

use crate::mirror::Mirror;
use crate::{Cell, Move, Piece, Position, Setup, Side};

impl Mirror {
    /// The position with the colours reversed, in each way that the board allows.
    pub fn reversals(position: &Position) -> impl Iterator<Item = Position> {
        Mirror::with_swaps(position.rules()).filter(|mirror| mirror.swaps_sides).map(|mirror| mirror.position(position))
    }

    /// The mirror that shows a game and all its mirror images as one and the same.
    pub fn canonical(start: &Position, moves: &[Move]) -> Mirror {
        let size = start.rules().size();
        let image = |mirror: &Mirror| {
            let stones: Vec<Cell> = mirror.position(start).pieces().map(|(cell, _)| cell).collect();
            (stones, moves.iter().flat_map(Move::path).map(|cell| mirror.cell(*cell, size)).collect::<Vec<_>>())
        };
        Mirror::all_for(start.rules()).min_by_key(image).unwrap_or_default()
    }

    pub fn position(self, position: &Position) -> Position {
        if self == Mirror::default() {
            return *position;
        }
        let (rules, side) = (position.rules(), |side: Side| if self.swaps_sides { !side } else { side });
        let image =
            |(cell, piece): (Cell, Piece)| (self.cell(cell, rules.size()), Piece { side: side(piece.side), ..piece });
        Setup { rules, turn: side(position.turn()), pieces: position.pieces().map(image).collect() }
            .check()
            .unwrap_or(*position)
    }

    /// The image of a move that is made on the position's board.
    pub fn step(self, step: Move, on: &Position) -> Move {
        step.map_cells(|cell| self.cell(cell, on.rules().size()))
    }
}
