//! Reflections and turns of the board, under which a position plays the same.

use serde::{Deserialize, Serialize};

use super::{BoardSize, Cell, GameKind, Rules};

/// A way to lay the board back on itself. The default leaves it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mirror {
    flips_files: bool,
    flips_ranks: bool,
    /// Files become ranks, after any flip.
    transposes: bool,
    /// Each side gets the other's pieces and turn.
    pub(crate) swaps_sides: bool,
}

impl Mirror {
    /// The mirrors under which each side keeps its colour, the default first. Men move one way, so checkers has no other.
    pub fn all_for(rules: Rules) -> impl DoubleEndedIterator<Item = Mirror> {
        Mirror::with_swaps(rules).filter(|mirror| !mirror.swaps_sides)
    }

    /// Every mirror of the board, with those under which the sides change places.
    pub fn with_swaps(rules: Rules) -> impl DoubleEndedIterator<Item = Mirror> {
        let (game, size) = (rules.game(), rules.size());
        let ways: &[u8] = match game {
            GameKind::Konane if size.width() == size.height() => &[0, 1, 2, 3, 4, 5, 6, 7],
            GameKind::Konane => &[0, 1, 2, 3],
            _ => &[0, 3],
        };
        ways.iter().map(move |way| {
            let (flips_files, flips_ranks, transposes) = (way & 1 != 0, way & 2 != 0, way & 4 != 0);
            let mirror = Mirror { flips_files, flips_ranks, transposes, swaps_sides: false };
            let corner = mirror.cell(Cell::default(), size);
            let swaps_sides =
                if game.features().is_chequered { flips_ranks } else { corner.file % 2 != corner.rank % 2 };
            Mirror { swaps_sides, ..mirror }
        })
    }

    pub fn inverse(self) -> Mirror {
        if self.transposes {
            Mirror { flips_files: self.flips_ranks, flips_ranks: self.flips_files, ..self }
        } else {
            self
        }
    }

    #[inline]
    pub fn cell(self, cell: Cell, size: BoardSize) -> Cell {
        let file = if self.flips_files { size.width() - 1 - cell.file } else { cell.file };
        let rank = if self.flips_ranks { size.height() - 1 - cell.rank } else { cell.rank };
        if self.transposes { Cell::new(rank, file) } else { Cell::new(file, rank) }
    }
}
