//! What finishing looks like: a tick for a lesson, and a medal for a chapter.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use crate::kit::theme::{Palette, bold, hex};
use crate::kit::widgets::{announce, card, note};

const GOLD: Color32 = hex(0xF2C14E);
const DEEP_GOLD: Color32 = hex(0xB9821F);

/// How near the medal a lesson that has just been finished brings the player.
pub struct Milestone {
    pub title: String,
    /// What the medal is for.
    pub subject: String,
    /// For each of its lessons.
    pub done: Vec<bool>,
}

impl Milestone {
    pub fn show(&self, ui: &mut Ui) {
        announce(ui, "milestone", &format!("{}: {}", self.subject, self.title));
        card(ui, |ui| {
            ui.horizontal_top(|ui| {
                let (_, space) = ui.allocate_space(vec2(48.0, 60.0));
                medal(ui, space.center() - vec2(0.0, 6.0), 22.0, self.done.iter().all(|is_done| *is_done));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    note(ui, &self.subject);
                    ui.label(bold(&self.title).size(15.0));
                    let (_, row) = ui.allocate_space(vec2(ui.available_width(), 22.0));
                    self.lessons(ui, row);
                });
            });
        });
    }

    fn lessons(&self, ui: &Ui, row: Rect) {
        let step = (row.width() / self.done.len().max(1) as f32).min(22.0);
        let radius = 0.38 * step;
        for (place, is_done) in self.done.iter().enumerate() {
            let centre = row.left_center() + vec2(radius + place as f32 * step, 1.0);
            if *is_done {
                tick_badge(ui, centre, radius);
            } else {
                ui.painter().circle_stroke(centre, radius - 1.0, (1.5, Palette::of(ui).accent.gamma_multiply(0.5)));
            }
        }
    }
}

pub fn tick_badge(ui: &Ui, centre: Pos2, radius: f32) {
    let palette = Palette::of(ui);
    ui.painter().circle_filled(centre, radius, palette.accent);
    let points = [vec2(-0.45, 0.02), vec2(-0.12, 0.35), vec2(0.46, -0.33)].map(|point| centre + radius * point);
    ui.painter().add(Shape::line(points.to_vec(), Stroke::new(0.2 * radius, palette.on_accent)));
}

/// Until it is won, it is only a shadow. Its ribbons hang half a radius below it.
pub fn medal(ui: &Ui, centre: Pos2, radius: f32, is_won: bool) {
    let (palette, painter) = (Palette::of(ui), ui.painter());
    let shadow = palette.well.lerp_to_gamma(palette.quiet_text, 0.35);
    let (face, relief, ribbon) =
        if is_won { (GOLD, DEEP_GOLD, hex(0xD2564B)) } else { (palette.control, shadow, shadow) };
    let shape = |corners: &[Vec2], colour: Color32| {
        let corners = corners.iter().map(|corner| centre + radius * *corner).collect();
        painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    };
    for way in [-1.0, 1.0] {
        shape(&[(0.0, 0.7), (0.55, 0.5), (0.85, 1.3), (0.3, 1.5)].map(|(x, y)| vec2(way * x, y)), ribbon);
    }
    painter.circle(centre, 0.95 * radius, face, (0.1 * radius, relief));
    // A star is not convex, so it is made of five darts that overlap.
    let towards = |fifths: f32| Vec2::angled((fifths / 5.0 - 0.25) * TAU);
    for point in (0..5).map(|point| point as f32) {
        shape(&[0.62 * towards(point), 0.24 * towards(point + 1.5), 0.24 * towards(point - 1.5)], relief);
    }
}
