//! What is drawn on a board besides its pieces: lettering, highlights, dots, crosses and arrows.

use app::common::{Arrow, Tone};
use coach::Role;
use egui::epaint::Shadow;
use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use rules::Cell;
use store::settings::Labels;

use super::skin::Geometry;
use crate::kit::screen::{FINGER, Screen};

/// Sets a bright mark off from a pale square or a white stone.
const OUTLINE: Color32 = Color32::from_black_alpha(120);

/// For what the coach points at. No other mark is blue.
const SPOTLIGHT: Color32 = Color32::from_rgb(125, 196, 255);

fn role_colour(role: Role) -> Color32 {
    if role == Role::Victim { colour_of(Tone::Warn) } else { SPOTLIGHT }
}

fn colour_of(tone: Tone) -> Color32 {
    match tone {
        Tone::Go => Color32::from_rgb(96, 226, 196),
        Tone::Note => Color32::from_rgb(255, 208, 92),
        Tone::Warn => Color32::from_rgb(255, 112, 92),
    }
}

/// Draws marks on one board.
pub struct Marker<'a> {
    pub painter: &'a Painter,
    pub geometry: Geometry,
}

impl Marker<'_> {
    pub fn shadow(&self) {
        let border = self.geometry.border();
        let (drop, blur) = ((0.12 * border) as i8, (0.55 * border) as u8);
        let shadow = Shadow { offset: [0, drop], blur, spread: 0, color: Color32::from_black_alpha(90) };
        let (inset, corner) = if self.geometry.skin().round_cells { (0.12, 0.9) } else { (0.0, 0.34) };
        self.painter.add(shadow.as_shape(self.geometry.outer.shrink(inset * border), corner * border));
    }

    pub fn lettering(&self, labels: Labels) {
        let Geometry { rules, inner, cell: side, .. } = self.geometry;
        let (skin, border) = (self.geometry.skin(), self.geometry.border());
        let write = |place: Pos2, anchor: Align2, text: &str, size: f32| {
            self.painter.text(place, anchor, text, FontId::proportional(size.round().max(8.0)), skin.ink);
        };
        match labels {
            Labels::None => {}
            Labels::Numbers if self.geometry.is_numbered() => {
                for cell in rules.size().cells().filter(|cell| rules.is_playable(*cell)) {
                    let corner = self.geometry.rect_of(cell).min + vec2(0.028 * side, 0.02 * side - 1.5);
                    write(corner, Align2::LEFT_TOP, &rules.game().cell_name(cell), 0.145 * side);
                }
            }
            Labels::Numbers | Labels::Coordinates => {
                let (out, size) = (if skin.round_cells { 0.3 } else { 0.5 } * border, 0.4 * border);
                for cell in rules.size().cells().filter(|cell| cell.file == 0 || cell.rank == 0) {
                    let (name, centre) = (cell.to_string(), self.geometry.centre_of(cell));
                    let (file, rank) = name.split_at(1);
                    if cell.rank == 0 {
                        write(pos2(centre.x, inner.bottom() + 0.85 * out), Align2::CENTER_CENTER, file, size);
                    }
                    if cell.file == 0 {
                        write(pos2(inner.left() - out, centre.y), Align2::CENTER_CENTER, rank, size);
                    }
                }
            }
        }
    }

    /// Tints a cell, under whatever stands on it.
    pub fn wash(&self, cell: Cell, tone: Tone, strength: f32) {
        self.wash_with(cell, colour_of(tone), strength);
    }

    /// Lights up a cell that the coach speaks of, under whatever stands on it.
    pub fn light(&self, cell: Cell, role: Role) {
        self.wash_with(cell, role_colour(role), 0.5);
    }

    /// Says what that cell's part is, by shape too: a ring for the piece in danger, a frame for the piece that does
    /// the harm, and a broken frame for a cell that matters.
    pub fn outline(&self, cell: Cell, role: Role) {
        let (rect, width) = (self.geometry.rect_of(cell), (0.05 * self.geometry.cell).max(2.0));
        match role {
            Role::Victim => self.ring(cell, Tone::Warn),
            Role::Attacker => self.frame(cell, SPOTLIGHT),
            Role::Gap | Role::Key => {
                let rect = rect.shrink(0.12 * rect.width());
                let path =
                    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
                for stroke in [Stroke::new(width + 2.0, OUTLINE), Stroke::new(width, SPOTLIGHT)] {
                    self.painter.extend(Shape::dashed_line(&path, stroke, rect.width() / 5.0, rect.width() / 5.0));
                }
            }
        }
    }

    /// The number of a square that the coach speaks of, over the outline that would hide it.
    pub fn name_tag(&self, cell: Cell, labels: Labels) {
        if labels == Labels::Numbers && self.geometry.is_numbered() {
            let font = FontId::proportional((0.17 * self.geometry.cell).round().max(9.0));
            let name = self.painter.layout_no_wrap(self.geometry.rules.game().cell_name(cell), font, Color32::WHITE);
            let text = Align2::LEFT_TOP.anchor_size(self.geometry.rect_of(cell).min + vec2(1.0, -1.0), name.size());
            self.painter.rect_filled(text.expand2(vec2(3.0, 0.0)), 4.0, OUTLINE.to_opaque());
            self.painter.galley(text.min, name, Color32::WHITE);
        }
    }

    fn frame(&self, cell: Cell, colour: Color32) {
        let (rect, width) = (self.geometry.rect_of(cell), (0.06 * self.geometry.cell).max(2.0));
        for stroke in [Stroke::new(width + 2.0, OUTLINE), Stroke::new(width, colour)] {
            self.painter.rect_stroke(rect, 0.1 * rect.width(), stroke, StrokeKind::Middle);
        }
    }

    fn wash_with(&self, cell: Cell, full: Color32, strength: f32) {
        let (rect, colour) = (self.geometry.rect_of(cell), full.gamma_multiply(strength));
        if self.geometry.high_contrast {
            // A tint would turn the blue to grey, and lose the lettering.
            self.painter.rect_filled(rect, 0.0, Color32::from_black_alpha(150));
            self.painter.rect_filled(rect.with_min_y(rect.bottom() - 0.08 * rect.height()), 0.0, full);
        } else if self.geometry.skin().round_cells {
            // Faint enough for the hollow to show through, with a rim to make up for it.
            let rim = Stroke::new(0.03 * rect.width(), colour.gamma_multiply(1.7));
            self.painter.circle(rect.center(), 0.43 * rect.width(), colour.gamma_multiply(0.5), rim);
        } else {
            self.painter.rect_filled(rect, 0.0, colour);
        }
    }

    /// The track that a piece left, under the pieces.
    pub fn trail(&self, path: &[Cell], tone: Tone) {
        let points = path.iter().map(|cell| self.geometry.centre_of(*cell)).collect();
        let opacity = if self.geometry.high_contrast { 1.0 } else { 0.55 };
        self.painter.line(points, Stroke::new(0.05 * self.geometry.cell, colour_of(tone).gamma_multiply(opacity)));
    }

    /// Circles a piece that can move, frames one to notice, and crosses one that went wrong.
    pub fn point_out(&self, cell: Cell, tone: Tone) {
        match tone {
            Tone::Go => self.ring(cell, tone),
            Tone::Warn => self.cross(cell, tone, 0.2),
            Tone::Note => self.frame(cell, colour_of(tone)),
        }
    }

    /// Circles a piece.
    pub fn ring(&self, cell: Cell, tone: Tone) {
        let share = if self.geometry.high_contrast { 0.085 } else { 0.045 };
        let (centre, width) = (self.geometry.centre_of(cell), (share * self.geometry.cell).max(1.5));
        for stroke in [Stroke::new(width + 1.5, OUTLINE), Stroke::new(width, colour_of(tone))] {
            self.painter.circle_stroke(centre, 0.47 * self.geometry.cell - stroke.width / 2.0, stroke);
        }
    }

    /// A ring that is wider than a fingertip, around the cell that a touch has gone to.
    pub fn halo(&self, cell: Cell) {
        let (centre, colour) = (self.geometry.centre_of(cell), colour_of(Tone::Go));
        self.painter.circle(centre, 0.6 * FINGER, colour.gamma_multiply(0.16), Stroke::new(2.0, colour));
    }

    /// A place that the lifted piece can go. A hollow dot is the far end of a chain.
    pub fn dot(&self, cell: Cell, solid: bool) {
        let least = if Screen::of(self.painter.ctx()).is_touched { 5.5 } else { 3.5 };
        let (centre, radius) = (self.geometry.centre_of(cell), (0.13 * self.geometry.cell).max(least));
        if solid {
            self.painter.circle(centre, radius, colour_of(Tone::Go), Stroke::new(1.0, OUTLINE));
        } else {
            self.painter.circle_stroke(centre, 0.8 * radius, Stroke::new(0.4 * radius, colour_of(Tone::Go)));
        }
    }

    /// A piece that is taken, or would be.
    pub fn cross(&self, cell: Cell, tone: Tone, size: f32) {
        let (centre, arm) = (self.geometry.centre_of(cell), size * self.geometry.cell);
        let width = (0.42 * arm).max(1.5);
        for (stroke, arm) in
            [(Stroke::new(width + 1.5, OUTLINE), arm + 0.5), (Stroke::new(width, colour_of(tone)), arm)]
        {
            for way in [vec2(arm, arm), vec2(arm, -arm)] {
                self.painter.line_segment([centre - way, centre + way], stroke);
            }
        }
    }

    /// The keyboard's place.
    pub fn cursor(&self, cell: Cell) {
        let rect = self.geometry.rect_of(cell);
        for stroke in [Stroke::new(4.0, Color32::BLACK), Stroke::new(2.0, Color32::WHITE)] {
            self.painter.rect_stroke(rect.shrink(1.0), 0.12 * rect.width(), stroke, StrokeKind::Middle);
        }
    }

    pub fn arrow(&self, arrow: &Arrow) {
        match arrow.along.path() {
            [cell] => self.point_out(*cell, arrow.tone),
            path => self.arrow_through(path.iter().map(|cell| self.geometry.centre_of(*cell)).collect(), arrow),
        }
    }

    /// An arrow that looks like this one, wherever it goes.
    pub fn arrow_through(&self, mut points: Vec<Pos2>, arrow: &Arrow) {
        let [.., before, tip] = points[..] else { return };
        let width = (self.geometry.cell * (0.06 + 0.08 * arrow.weight)).max(2.0 + arrow.weight);
        let opacity = if self.geometry.high_contrast { 1.0 } else { 0.45 + 0.45 * arrow.weight };
        let colour = colour_of(arrow.tone).gamma_multiply(opacity);
        let way: Vec2 = (tip - before).normalized();
        let (neck, barb) = (tip - way * 2.4 * width, way.rot90() * 1.45 * width);
        points.pop();
        points.push(neck);
        let setting_off = (points[1] - points[0]).normalized();
        points[0] += setting_off * 0.2 * self.geometry.cell;
        let draw = |colour: Color32, extra: f32| {
            let shaft = Stroke::new(width + 2.0 * extra, colour);
            match arrow.tone {
                Tone::Warn => self.painter.extend(Shape::dashed_line(&points, shaft, 1.2 * width, 0.7 * width)),
                Tone::Go | Tone::Note => _ = self.painter.line(points.clone(), shaft),
            }
            let head = vec![tip, neck - barb, neck + barb];
            self.painter.add(Shape::convex_polygon(head, colour, Stroke::new(2.0 * extra, colour)));
        };
        if self.geometry.high_contrast {
            draw(Color32::BLACK, 1.2);
        }
        draw(colour, 0.0);
    }
}
