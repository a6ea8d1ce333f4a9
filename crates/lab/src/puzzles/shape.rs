//! Telling when two positions are the same puzzle.

use rules::{Cell, Piece, Position};

/// Each piece's file and rank, whether it is the mover's, and whether it is a king.
pub(super) type Shape = Vec<(u8, u8, bool, bool)>;

/// Two positions have one shape if they differ only by turning or mirroring the board and swapping the colours.
pub(super) fn shape(position: &Position) -> Shape {
    let size = position.rules().size();
    let view = |way: u8| {
        let place = |(cell, piece): (Cell, Piece)| {
            let file = if way & 1 == 0 { cell.file } else { size.width() - 1 - cell.file };
            let rank = if way & 2 == 0 { cell.rank } else { size.height() - 1 - cell.rank };
            let (across, up) = if way & 4 == 0 { (file, rank) } else { (rank, file) };
            (across, up, piece.side == position.turn(), piece.king)
        };
        let mut pieces: Shape = position.pieces().map(place).collect();
        pieces.sort_unstable();
        pieces
    };
    (0..8).map(view).min().unwrap_or_default()
}
