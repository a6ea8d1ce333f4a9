//! Where each cell is on the screen.

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Vec2, vec2};
use rules::{Cell, Rules};

use super::Skin;

/// A board fitted into a space, with every cell on whole pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub rules: Rules,
    /// Whether `a1` is at the top right.
    pub turned: bool,
    pub high_contrast: bool,
    /// The board with its border.
    pub outer: Rect,
    /// The cells alone.
    pub inner: Rect,
    /// The side of a cell.
    pub cell: f32,
    /// The size of a screen pixel.
    pub pixel: f32,
}

impl Geometry {
    pub fn fit(rules: Rules, turned: bool, high_contrast: bool, space: Rect, pixels_per_point: f32) -> Geometry {
        let cells = vec2(rules.size().width().into(), rules.size().height().into());
        let border = Geometry::border_in_cells(rules, high_contrast);
        let whole = |length: f32| (length * pixels_per_point).floor().max(1.0) / pixels_per_point;
        let cell = whole((space.size() / (cells + Vec2::splat(2.0 * border))).min_elem());
        let corner = (space.center() - cells * cell / 2.0).round_to_pixels(pixels_per_point);
        let inner = Rect::from_min_size(corner, cells * cell);
        Geometry {
            rules,
            turned,
            high_contrast,
            outer: inner.expand(whole(border * cell)),
            inner,
            cell,
            pixel: 1.0 / pixels_per_point,
        }
    }

    /// The border grows with the number of cells, so that it always has room for lettering.
    fn border_in_cells(rules: Rules, high_contrast: bool) -> f32 {
        let cells = rules.size().width().max(rules.size().height());
        Skin::of(rules.game(), high_contrast).border * (f32::from(cells) / 8.0).powf(0.7)
    }

    /// The board's height over its width.
    pub fn aspect(rules: Rules) -> f32 {
        let borders = 2.0 * Geometry::border_in_cells(rules, false);
        (f32::from(rules.size().height()) + borders) / (f32::from(rules.size().width()) + borders)
    }

    pub fn skin(&self) -> &'static Skin {
        Skin::of(self.rules.game(), self.high_contrast)
    }

    pub fn is_numbered(&self) -> bool {
        self.rules.game().features().has_numbered_squares
    }

    pub fn border(&self) -> f32 {
        self.inner.left() - self.outer.left()
    }

    pub fn piece_radius(&self) -> f32 {
        // Numbers stop shrinking at a size that can be read, so on small squares the pieces make room for them.
        let room = if self.is_numbered() { egui::remap_clamp(self.cell, 42.0..=60.0, 0.88..=1.0) } else { 1.0 };
        room * self.skin().piece_radius * self.cell
    }

    pub fn centre_of(&self, cell: Cell) -> Pos2 {
        let from_a1 = vec2(f32::from(cell.file) + 0.5, -f32::from(cell.rank) - 0.5) * self.cell;
        if self.turned { self.inner.right_top() - from_a1 } else { self.inner.left_bottom() + from_a1 }
    }

    pub fn rect_of(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.centre_of(cell), Vec2::splat(self.cell))
    }

    pub fn cell_at(&self, place: Pos2) -> Option<Cell> {
        let from_a1 = if self.turned { self.inner.right_top() - place } else { place - self.inner.left_bottom() };
        let index = |length: f32| u8::try_from((length / self.cell).floor() as i32).ok();
        Some(Cell::new(index(from_a1.x)?, index(-from_a1.y)?)).filter(|cell| self.rules.size().contains(*cell))
    }
}
