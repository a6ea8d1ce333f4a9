//! The high-contrast boards: flat black and white pieces, on a blue that stands equally far from both.

use egui::{Color32, Pos2, Rect, Vec2};
use rules::{Piece, Side};

use super::canvas::Canvas;
use super::geometry::Geometry;
use super::{Skin, stone, wood};

pub const CHECKERS: Skin = Skin { ink: Color32::WHITE, board, piece, ..wood::SKIN };
pub const KONANE: Skin =
    Skin { ink: Color32::WHITE, piece_radius: 0.37, board, hollow: Some(hollow), piece, ..stone::SKIN };

const GROUND: Color32 = Color32::from_rgb(44, 114, 204);
const FRAME: Color32 = Color32::from_rgb(10, 32, 74);

fn board(canvas: &mut Canvas, geometry: &Geometry) {
    let border = geometry.border();
    let insets = [-canvas.pixel, 0.0, border];
    for side in 0..4 {
        canvas.rim((geometry.outer, 0.34 * border), side, &insets, |row, place, _| {
            (place, if row == 0 { Color32::TRANSPARENT } else { FRAME })
        });
    }
    for cell in geometry.rules.size().cells() {
        let colour = if geometry.rules.is_playable(cell) { GROUND } else { Color32::WHITE };
        square(canvas, geometry.rect_of(cell), colour);
    }
}

fn square(canvas: &mut Canvas, rect: Rect, colour: Color32) {
    canvas.sheet(2, 2, |row, column| (rect.lerp_inside([column as f32, row as f32]), colour));
}

fn disc(canvas: &mut Canvas, radius: f32, colour: Color32) {
    canvas.blot(Pos2::ZERO, radius - canvas.pixel / 2.0, radius + canvas.pixel / 2.0, colour);
}

/// A small cross, which no one can take for a stone or for a dot to move to.
fn hollow(canvas: &mut Canvas, cell: f32, _look: u32) {
    let arm = Vec2::new(0.22 * cell, (0.03 * cell).max(canvas.pixel));
    for size in [arm, arm.yx()] {
        square(canvas, Rect::from_center_size(Pos2::ZERO, size), FRAME);
    }
}

fn piece(canvas: &mut Canvas, radius: f32, piece: Piece, _look: u32) {
    let (face, ink) =
        if piece.side == Side::Dark { (Color32::BLACK, Color32::WHITE) } else { (Color32::WHITE, Color32::BLACK) };
    disc(canvas, radius, ink);
    disc(canvas, radius - (0.07 * radius).max(canvas.pixel), face);
    if piece.king {
        canvas.crown(Pos2::ZERO, 0.56 * radius, ink, |_| ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio of the Web Content Accessibility Guidelines.
    fn contrast(one: Color32, other: Color32) -> f32 {
        let [one, other] = [one, other]
            .map(egui::Rgba::from)
            .map(|linear| 0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05);
        one.max(other) / one.min(other)
    }

    #[test]
    fn both_sides_and_the_lettering_stand_out() {
        assert!(contrast(GROUND, Color32::BLACK) > 4.0 && contrast(GROUND, Color32::WHITE) > 4.5);
        assert!(contrast(FRAME, CHECKERS.ink) > 7.0 && contrast(FRAME, GROUND) > 3.0);
    }
}
