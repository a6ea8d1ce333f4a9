//! Mirror images of a Kōnane position.

use super::board::Konane;
use super::position::Position;
use crate::engine::Cell;
use crate::engine::bits::Bits;
use crate::engine::game_rules::GameRules;

impl<B: Bits> Konane<B> {
    /// The least key among the position's mirror images that keep each cell's colour.
    #[cold]
    pub(super) fn least_key(&self, position: &Position<B>) -> u64 {
        let (layout, size) = (self.layout, self.layout.size);
        let image = |symmetry: u8| {
            let moved = |cell: Cell| {
                let file = if symmetry & 1 == 0 { cell.file } else { size.width() - 1 - cell.file };
                let rank = if symmetry & 2 == 0 { cell.rank } else { size.height() - 1 - cell.rank };
                if symmetry & 4 == 0 { Cell::new(file, rank) } else { Cell::new(rank, file) }
            };
            let stones = || layout.cells_where(|cell| position.stones.has(layout.bit_of(moved(cell))));
            (layout.colour_of(moved(Cell::default())) == layout.corner)
                .then(|| Position { stones: stones(), ..*position })
        };
        let symmetries = if size.width() == size.height() { 8 } else { 4 };
        (1..symmetries).filter_map(image).map(|image| self.key(&image)).fold(self.key(position), u64::min)
    }
}
