//! How the window is shaped, and whether it is touched. Sizes, sheets and the arrangement of the panels follow from it.

use egui::{Context, Id, Ui, Vec2, vec2};

use super::theme;

/// The least width and height of something that a finger is to hit.
pub const FINGER: f32 = 44.0;
/// The least room for the menu bar, the board and a panel at its side: with a mouse, and with a finger's larger targets.
pub const SMALLEST_WIDE: Vec2 = vec2(640.0, 480.0);
const SMALLEST_WIDE_TOUCHED: Vec2 = vec2(800.0, 600.0);
/// Any narrower, and a panel beside the board would leave it no room, however low the window is.
const NARROWEST_SIDEWAYS: f32 = 540.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A menu bar, with the board and its panel side by side under it.
    Wide,
    /// The board across the window, and its panel below.
    Upright,
    /// The board from top to bottom, and all else beside it.
    Sideways,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub shape: Shape,
    /// Whether a touch screen is in use.
    pub is_touched: bool,
}

impl Screen {
    pub fn of(ctx: &Context) -> Screen {
        Screen::new(ctx.content_rect().size(), ctx.data(|data| data.get_temp(touched())).unwrap_or(false))
    }

    fn new(size: Vec2, is_touched: bool) -> Screen {
        // Zooming may lose a point to rounding.
        let spare = size + Vec2::splat(2.0) - if is_touched { SMALLEST_WIDE_TOUCHED } else { SMALLEST_WIDE };
        let is_tall = size.y > size.x;
        let shape = match () {
            () if spare.min_elem() >= 0.0 && !(is_touched && is_tall) => Shape::Wide,
            () if is_tall || size.x < NARROWEST_SIDEWAYS => Shape::Upright,
            () => Shape::Sideways,
        };
        Screen { shape, is_touched }
    }

    /// Whether it is laid out as a phone's, either way up.
    pub fn is_compact(self) -> bool {
        self.shape != Shape::Wide
    }

    /// Whether targets are a finger's size, dialogs and popups are sheets, and lists scroll with what is around them.
    pub fn suits_fingers(self) -> bool {
        self.is_compact() || self.is_touched
    }

    /// The size of a target that is so large for a mouse.
    pub fn target(self, for_mouse: f32) -> f32 {
        if self.suits_fingers() { for_mouse.max(FINGER) } else { for_mouse }
    }
}

fn touched() -> Id {
    Id::unique("the screen is touched")
}

/// Says that the main pointer is a finger. Without this, the first touch tells.
pub fn expect_touch(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(touched(), true));
}

/// Notices a touch screen, and sizes the controls for the frame that begins.
pub fn follow(ui: &mut Ui) {
    // Nothing may move while the first finger is still on it.
    if ui.input(|input| input.has_touch_screen() && !input.pointer.any_down() && !input.pointer.any_released()) {
        expect_touch(ui);
    }
    let screen = Screen::of(ui);
    if ui.spacing().interact_size.y != screen.target(theme::ROW_HEIGHT) {
        ui.all_styles_mut(|style| theme::size_controls(style, screen.suits_fingers()));
        theme::size_controls(ui.style_mut(), screen.suits_fingers());
    }
}

#[cfg(test)]
mod tests {
    use super::Shape::{Sideways, Upright, Wide};
    use super::*;

    #[test]
    fn each_device_gets_its_shape() {
        for (width, height, with_mouse, touched) in [
            (390.0, 844.0, Upright, Upright),
            (390.0, 360.0, Upright, Upright),
            (844.0, 390.0, Sideways, Sideways),
            (640.0, 480.0, Wide, Sideways),
            (820.0, 1180.0, Wide, Upright),
            (1024.0, 768.0, Wide, Wide),
        ] {
            let shapes = [false, true].map(|is_touched| Screen::new(vec2(width, height), is_touched).shape);
            assert_eq!(shapes, [with_mouse, touched], "{width}x{height}");
        }
    }
}
