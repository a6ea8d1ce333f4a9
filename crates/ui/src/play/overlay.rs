//! A card that lies on the board. The rest of the window stays in use.

use egui::{Align, Align2, Area, Frame, Id, Order, Rect, Ui};

use crate::kit::screen::Screen;

const WIDTHS: std::ops::RangeInclusive<f32> = 240.0..=300.0;

/// `height` says whether it is at the top, the middle or the bottom of the board.
pub fn overlay(ui: &Ui, name: &str, board: Rect, height: Align, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(("overlay", name))).order(Order::Middle).constrain_to(ui.max_rect());
    let pivot = Align2([Align::Center, height]);
    area.pivot(pivot).fixed_pos(pivot.pos_in_rect(&board.shrink(0.07 * board.height()))).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).corner_radius(14).inner_margin(16).show(ui, |ui| {
            // A finger's larger button in the corner needs more room beside the title.
            let share = if Screen::of(ui).suits_fingers() { 0.75 } else { 0.6 };
            ui.set_width((share * board.width()).clamp(*WIDTHS.start(), *WIDTHS.end()).round());
            contents(ui);
        });
    });
}
