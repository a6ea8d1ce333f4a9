//! Reflections and turns of a Kōnane board, under which a position plays the same.

use super::{BoardSize, Cell, GameKind, Move, Position, Rules, Setup};

/// A way to lay the board back on itself. The default leaves it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mirror {
    flips_files: bool,
    flips_ranks: bool,
    /// Files become ranks, after any flip.
    transposes: bool,
}

impl Mirror {
    /// Those that keep the colour of every cell, the default first. Men move one way, so checkers has no other.
    pub fn all_for(rules: Rules) -> impl DoubleEndedIterator<Item = Mirror> {
        let size = rules.size();
        let ways = match rules.game() {
            GameKind::Checkers => 1,
            GameKind::Konane if size.width() == size.height() => 8,
            GameKind::Konane => 4,
        };
        let mirror =
            |way: u8| Mirror { flips_files: way & 1 != 0, flips_ranks: way & 2 != 0, transposes: way & 4 != 0 };
        let keeps_colours = move |mirror: &Mirror| {
            let corner = mirror.cell(Cell::default(), size);
            corner.file % 2 == corner.rank % 2
        };
        (0..ways).map(mirror).filter(keeps_colours)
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
        let (rules, turn) = (position.rules(), position.turn());
        let pieces = position.pieces().map(|(cell, piece)| (self.cell(cell, rules.size()), piece)).collect();
        Setup { rules, turn, pieces }.check().unwrap_or(*position)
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
