//! A card that lies on the board. The rest of the window stays in use.

use egui::{Align2, Area, Frame, Id, Order, Rect, Ui};

const WIDTH: f32 = 290.0;

pub fn overlay(ui: &Ui, name: &str, board: Rect, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(("overlay", name))).order(Order::Middle).constrain_to(ui.max_rect());
    area.pivot(Align2::CENTER_CENTER).fixed_pos(board.center()).show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).corner_radius(14).inner_margin(16).show(ui, |ui| {
            ui.set_width(WIDTH);
            contents(ui);
        });
    });
}
