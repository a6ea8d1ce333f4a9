//! The sheet that a dialog stands on, and its keys.

use egui::{Color32, Context, Event, Frame, Id, Key, Modal, Rect, Sides, Ui};

use super::icon::Icon;
use super::widgets::{button_in, primary};

/// A titled sheet over a dimmed window. Returns whether it is to stay open.
pub fn sheet(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(18);
    let modal = Modal::new(Id::unique(("sheet", title))).frame(frame).backdrop_color(Color32::from_black_alpha(110));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 64.0));
        let heading = |ui: &mut Ui| ui.add(egui::Label::new(egui::RichText::new(title).heading()).truncate());
        let closed = Sides::new().shrink_left().show(ui, heading, |ui| Icon::Close.button(ui, "Close")).1;
        contents(ui);
        closed
    });
    !(shown.inner || shown.should_close())
}

/// The height for a sheet's list, if the rest of its contents take `others`.
pub fn list_height(ui: &Ui, others: f32) -> f32 {
    (ui.content_rect().height() - 110.0 - others).clamp(60.0, 560.0)
}

/// A sheet with nothing to decide, which Enter closes too.
pub fn page_sheet(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut is_done = false;
    let stays = sheet(ctx, title, width, |ui| {
        contents(ui);
        is_done = enter_pressed(ui);
    });
    stays && !is_done
}

/// The button that Enter presses.
pub fn default_button(ui: &mut Ui, space: Rect, name: &str) -> bool {
    button_in(ui, space, true, primary(ui, name)) || enter_pressed(ui)
}

/// Whether this is the sheet in front, and none of its controls has the keyboard.
pub fn has_keyboard(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer() == Some(ui.layer_id()))
        && !ui.any_popup_open()
}

/// Takes a press of Enter that is meant for the sheet. A key that is held down from before does not count.
pub fn enter_pressed(ui: &Ui) -> bool {
    let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    has_keyboard(ui) && ui.input_mut(|input| input.events.extract_if(.., |event| is_enter(event)).count() > 0)
}
