//! Telling when two positions are the same puzzle.

use rules::mirror::Mirror;
use rules::{Cell, Piece, Position};

/// Each piece's file and rank, whether it is the mover's, and whether it is a king.
pub(super) type Shape = Vec<(u8, u8, bool, bool)>;

/// Two positions have one shape if they differ only by turning or mirroring the board and swapping the colours.
pub(super) fn shape(position: &Position) -> Shape {
    let size = position.rules().size();
    let view = |mirror: Mirror| {
        let place = |(cell, piece): (Cell, Piece)| {
            let Cell { file, rank } = mirror.cell(cell, size);
            (file, rank, piece.side == position.turn(), piece.king)
        };
        let mut pieces: Shape = position.pieces().map(place).collect();
        pieces.sort_unstable();
        pieces
    };
    Mirror::with_swaps(position.rules()).map(view).min().unwrap_or_default()
}
