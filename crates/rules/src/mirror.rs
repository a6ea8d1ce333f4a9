//! Reflections and turns of the board, under which a position plays the same.

use super::{BoardSize, Cell, GameKind, Move, Piece, Position, Rules, Setup, Side};

/// A way to lay the board back on itself. The default leaves it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror {
    flips_files: bool,
    flips_ranks: bool,
    /// Files become ranks, after any flip.
    transposes: bool,
    /// Each side gets the other's pieces and turn.
    swaps_sides: bool,
}

impl Mirror {
    /// Those under which each side keeps its colour, the default first. Men move one way, so checkers has no other.
    pub fn all_for(rules: Rules) -> impl DoubleEndedIterator<Item = Mirror> {
        Mirror::with_swaps(rules).filter(|mirror| !mirror.swaps_sides)
    }

    /// The same, and those under which the sides change places.
    pub fn with_swaps(rules: Rules) -> impl DoubleEndedIterator<Item = Mirror> {
        let (game, size) = (rules.game(), rules.size());
        let ways: &[u8] = match game {
            GameKind::Checkers => &[0, 3],
            GameKind::Konane if size.width() == size.height() => &[0, 1, 2, 3, 4, 5, 6, 7],
            GameKind::Konane => &[0, 1, 2, 3],
        };
        ways.iter().map(move |way| {
            let (flips_files, flips_ranks, transposes) = (way & 1 != 0, way & 2 != 0, way & 4 != 0);
            let mirror = Mirror { flips_files, flips_ranks, transposes, swaps_sides: false };
            let corner = mirror.cell(Cell::default(), size);
            let swaps_sides = if game == GameKind::Checkers { flips_ranks } else { corner.file % 2 != corner.rank % 2 };
            Mirror { swaps_sides, ..mirror }
        })
    }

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

    pub fn inverse(self) -> Mirror {
        if self.transposes {
            Mirror { flips_files: self.flips_ranks, flips_ranks: self.flips_files, ..self }
        } else {
            self
        }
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
        let mut path = step.path().iter().map(|cell| self.cell(*cell, on.rules().size()));
        Move::new(on.game(), path.next().unwrap_or_default(), path, step.crowns())
    }

    pub fn cell(self, cell: Cell, size: BoardSize) -> Cell {
        let file = if self.flips_files { size.width() - 1 - cell.file } else { cell.file };
        let rank = if self.flips_ranks { size.height() - 1 - cell.rank } else { cell.rank };
        if self.transposes { Cell::new(rank, file) } else { Cell::new(file, rank) }
    }
}
