//! A small, flat picture of a position. It closes in on the action, and is cheap enough for a page to have dozens.

use egui::{Color32, Painter, Rect, Shape, Stroke, Vec2, vec2};
use rules::{Cell, Move, Position, Side};

use crate::kit::theme::hex;
use crate::kit::widgets::side_colour;

const FEWEST_CELLS: u8 = 4;
const PLIES_IN_VIEW: usize = 2;
const ARROW: Color32 = hex(0x60E2C4);

/// Fills the square. With a line of play, it shows where that begins, and has an arrow along its first move. Whoever is
/// to move has the near end.
pub fn paint(painter: &Painter, frame: Rect, position: &Position, line: &[Move]) {
    let (rules, size, shown) = (position.rules(), position.rules().size(), line.first());
    let wanted: Vec<Cell> = match line {
        [] => position.pieces().map(|(cell, _)| cell).collect(),
        _ => line.iter().take(PLIES_IN_VIEW).flat_map(Move::path).copied().collect(),
    };
    let span = |along: fn(&Cell) -> u8| {
        (wanted.iter().map(along).min().unwrap_or(0), wanted.iter().map(along).max().unwrap_or(0) + 1)
    };
    let (files, ranks) = (span(|cell| cell.file), span(|cell| cell.rank));
    let across = (files.1 - files.0).max(ranks.1 - ranks.0).max(FEWEST_CELLS);
    let first =
        |(from, to): (u8, u8), all: u8| ((from + to).saturating_sub(across) / 2).min(all.saturating_sub(across));
    let corner = Cell::new(first(files, size.width()), first(ranks, size.height()));
    let is_in_view = |cell: &Cell| {
        (corner.file..corner.file + across).contains(&cell.file)
            && (corner.rank..corner.rank + across).contains(&cell.rank)
    };

    let is_chequered = position.game().features().is_chequered;
    let (field, is_turned) = (frame.shrink(0.055 * frame.width()), is_chequered && position.turn() == Side::Dark);
    let pitch = field.width() / f32::from(across);
    let centre = |cell: Cell| {
        let from_corner =
            pitch * vec2(f32::from(cell.file - corner.file) + 0.5, -f32::from(cell.rank - corner.rank) - 0.5);
        if is_turned { field.right_top() - from_corner } else { field.left_bottom() + from_corner }
    };
    painter.rect_filled(frame, 0.12 * frame.width(), hex(if is_chequered { 0x5A3622 } else { 0x8C867D }));
    for cell in size.cells().filter(is_in_view) {
        if is_chequered {
            let colour = hex(if rules.is_playable(cell) { 0x966843 } else { 0xCDA877 });
            painter.rect_filled(Rect::from_center_size(centre(cell), Vec2::splat(pitch)), 0.0, colour);
        } else {
            painter.circle_filled(centre(cell), 0.3 * pitch, hex(0x78726A));
        }
    }
    for (cell, piece) in position.pieces().filter(|(cell, _)| is_in_view(cell)) {
        painter.circle_filled(centre(cell), 0.41 * pitch, side_colour(piece.side));
        if piece.king {
            painter.circle_filled(centre(cell), 0.18 * pitch, hex(0xD9A021));
        }
    }
    let points = Vec::from_iter(shown.into_iter().flat_map(Move::path).map(|cell| centre(*cell)));
    if let [.., before, tip] = points[..] {
        let (way, width) = ((tip - before).normalized(), (0.16 * pitch).max(1.6));
        let (neck, barb) = (tip - 2.2 * width * way, 1.7 * width * way.rot90());
        painter.line([&points[..points.len() - 1], &[neck]].concat(), Stroke::new(width, ARROW));
        painter.add(Shape::convex_polygon(vec![tip + width * way, neck - barb, neck + barb], ARROW, Stroke::NONE));
    }
}
