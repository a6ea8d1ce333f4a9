//! A row of dots, one for each task of some homework.

use club::homework::Mark;
use egui::{Rect, Ui, vec2};

use crate::kit::theme::Palette;

/// They differ in shape as well as in colour.
pub fn paint(ui: &Ui, space: Rect, marks: &[Mark]) {
    let (palette, pitch) = (Palette::of(ui), (space.width() / marks.len() as f32).min(16.0));
    for (place, mark) in marks.iter().enumerate() {
        let (centre, radius) = (space.left_center() + vec2((place as f32 + 0.35) * pitch, 0.0), 0.34 * pitch);
        match mark {
            Mark::Right => ui.painter().circle_filled(centre, radius, palette.accent),
            Mark::Missed => ui.painter().circle_stroke(centre, radius - 1.0, (1.6, palette.warning)),
            Mark::ToDo => ui.painter().circle_filled(centre, 0.4 * radius, palette.quiet_text.gamma_multiply(0.6)),
        };
    }
}
