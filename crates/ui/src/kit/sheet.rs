//! The sheet that a dialog stands on, and its keys.

use egui::{Color32, Context, Event, Frame, Id, Key, Label, Margin, Modal, Rect, ScrollArea, Sides, Ui};

use super::icon::Icon;
use super::theme::{CORNER, Palette};
use super::widgets::{button_in, primary};

const TALLEST_WARNING: f32 = 60.0;

/// A warning that the sheet in front is to show, because the window behind it is dimmed.
#[derive(Clone, Default)]
struct Warning {
    text: Option<String>,
    /// What it takes of the height of the sheet that is being laid out.
    height: f32,
}

impl Warning {
    fn with<T>(ctx: &Context, action: impl FnOnce(&mut Warning) -> T) -> T {
        ctx.data_mut(|data| action(data.get_temp_mut_or_default(Id::unique("sheet's warning"))))
    }

    fn show(ui: &mut Ui) {
        let (top, palette) = (ui.cursor().top(), Palette::of(ui));
        if let Some(text) = Warning::with(ui, |warning| warning.text.clone()).filter(|_| is_in_front(ui)) {
            let frame = Frame::new().fill(palette.warning_tint()).corner_radius(CORNER);
            frame.inner_margin(Margin::symmetric(10, 5)).show(ui, |ui| {
                let area = ScrollArea::vertical().id_salt(&text).auto_shrink([false, true]);
                area.min_scrolled_height(TALLEST_WARNING)
                    .max_height(TALLEST_WARNING)
                    .show(ui, |ui| ui.add(Label::new(&text).wrap()));
            });
        }
        let height = ui.cursor().top() - top;
        Warning::with(ui, |warning| warning.height = height);
    }
}

/// Has the sheet in front show this warning under its title, or none.
pub fn set_warning(ctx: &Context, text: Option<String>) {
    Warning::with(ctx, |warning| warning.text = text);
}

/// A titled sheet over a dimmed window. Returns whether it is to stay open.
pub fn sheet(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(18);
    let modal = Modal::new(Id::unique(("sheet", title))).frame(frame).backdrop_color(Color32::from_black_alpha(110));
    let shown = modal.show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 64.0));
        let heading = |ui: &mut Ui| ui.add(Label::new(egui::RichText::new(title).heading()).truncate());
        let closed = Sides::new().shrink_left().show(ui, heading, |ui| Icon::Close.button(ui, "Close")).1;
        Warning::show(ui);
        contents(ui);
        closed
    });
    !(shown.inner || shown.should_close())
}

/// The height for a sheet's list, if the rest of its contents take `others`.
pub fn list_height(ui: &Ui, others: f32) -> f32 {
    let warning = Warning::with(ui, |warning| warning.height);
    (ui.content_rect().height() - 110.0 - warning - others).clamp(60.0, 560.0)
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

pub fn is_in_front(ui: &Ui) -> bool {
    ui.memory(|memory| memory.top_modal_layer() == Some(ui.layer_id()))
}

/// Whether this is the sheet in front, and none of its controls has the keyboard.
pub fn has_keyboard(ui: &Ui) -> bool {
    is_in_front(ui) && ui.memory(|memory| memory.focused().is_none()) && !ui.any_popup_open()
}

/// Takes a press of Enter that is meant for the sheet. A key that is held down from before does not count.
pub fn enter_pressed(ui: &Ui) -> bool {
    let is_enter = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    has_keyboard(ui) && ui.input_mut(|input| input.events.extract_if(.., |event| is_enter(event)).count() > 0)
}
