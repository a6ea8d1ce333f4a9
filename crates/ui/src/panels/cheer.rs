//! The small celebration of a win, or of a lesson that is finished.

use std::f32::consts::TAU;

use egui::{Rect, Ui, Vec2, vec2};
use rules::Side;

use crate::kit::theme::{Palette, hex};
use crate::kit::widgets::side_colour;

pub const CHEER_SECONDS: f32 = 1.3;

/// A ring of small stones that flies out from the middle of the board and fades. `progress` runs from 0 to 1.
pub fn cheer(ui: &Ui, board: Rect, progress: f32) {
    const STONES: usize = 36;
    let flown = 1.0 - (1.0 - progress).powi(3);
    let colours = [side_colour(Side::Pale), Palette::of(ui).accent, hex(0xF2CB57)];
    for stone in 0..STONES {
        let (way, reach) = (Vec2::angled(stone as f32 * TAU / STONES as f32), 0.42 + 0.05 * (stone * 7 % 5) as f32);
        let centre =
            board.center() + way * flown * reach * board.width().max(420.0) + vec2(0.0, 30.0 * progress * progress);
        let colour = colours[stone % colours.len()].gamma_multiply(1.0 - progress.powi(3));
        ui.painter().circle_filled(centre, 4.0 + (stone % 4) as f32, colour);
    }
}
