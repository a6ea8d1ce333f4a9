//! The sheet that a dialog stands on, and its keys.

use egui::{
    Area, Color32, Context, CornerRadius, Event, Frame, Id, Key, Label, Margin, Modal, Order, Rect, Role, ScrollArea,
    Sense, Sides, Ui, UiBuilder, UiKind, Vec2, pos2, vec2,
};

use super::icon::Icon;
use super::screen::Screen;
use super::scroll;
use super::theme::{CORNER, Palette};
use super::widgets::{button_in, equal_parts, primary};

const TALLEST_WARNING: f32 = 60.0;
const BACKDROP: Color32 = Color32::from_black_alpha(110);
/// A finger's sheet is at least this wide where the window is, and leaves a strip of the window in sight above it.
const NARROWEST_RISEN: f32 = 480.0;
const ABOVE_RISEN: f32 = 10.0;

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
    if Screen::of(ctx).suits_fingers() {
        return risen_sheet(ctx, title, width, contents);
    }
    let frame = Frame::popup(&ctx.global_style()).corner_radius(12).inner_margin(18);
    let shown = Modal::new(Id::unique(("sheet", title))).frame(frame).backdrop_color(BACKDROP).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 64.0));
        let closed = head(ui, title);
        contents(ui);
        closed
    });
    !(shown.inner || shown.should_close())
}

/// Says whether the sheet was closed.
fn head(ui: &mut Ui, title: &str) -> bool {
    let heading = |ui: &mut Ui| ui.add(Label::new(egui::RichText::new(title).heading()).truncate());
    let closed = Sides::new().shrink_left().show(ui, heading, |ui| Icon::Close.button(ui, "Close")).1;
    Warning::show(ui);
    closed
}

/// What a risen sheet was last laid out with.
#[derive(Clone, Copy)]
struct Measured {
    pass: u64,
    window: Vec2,
    height: Option<f32>,
}

/// A sheet that rises from the bottom of the window, as far as its contents need, and is a [`scroll::page`]. While it
/// is open it never sinks, so that a search does not move the field that is being typed in.
fn risen_sheet(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let (id, window, pass) = (Id::unique(("risen sheet", title)), ctx.content_rect(), ctx.cumulative_pass_nr());
    let last = ctx.data(|data| data.get_temp::<Measured>(id)).filter(|last| last.pass + 1 == pass);
    let known = last.filter(|last| last.window == window.size()).and_then(|last| last.height);
    let tallest = window.height() - ABOVE_RISEN;
    let size = vec2((width + 24.0).max(NARROWEST_RISEN).min(window.width()), known.unwrap_or(tallest));
    let corner = pos2(window.center().x - size.x / 2.0, window.bottom() - size.y);

    let area = Area::new(id).kind(UiKind::Modal).order(Order::Foreground).sense(Sense::hover());
    let area = area.fixed_pos(corner).constrain(false).role(Role::Dialog).accessible_name(title);
    let shown = Modal::new(id).area(area).frame(Frame::NONE).backdrop_color(BACKDROP).show(ctx, |ui| {
        let whole = Rect::from_min_size(corner, size);
        ui.expand_to_include_rect(whole);
        ui.painter().rect_filled(whole, CornerRadius { nw: 16, ne: 16, sw: 0, se: 0 }, Palette::of(ui).panel);
        let room = whole.shrink2(vec2(12.0, 8.0));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
        ui.spacing_mut().item_spacing.y = 2.0;
        let closed = head(ui, title);
        ui.reset_style();
        let (edges, mut area) = (size.y - ui.available_height(), ScrollArea::vertical().animated(false));
        if last.is_none() {
            area = area.vertical_scroll_offset(0.0);
        }
        let wanted = (edges + scroll::page(ui, area, contents)).ceil().min(tallest);
        // A screen's keyboard covers the bottom of the window.
        let is_typing = Screen::of(ui).is_touched && ui.text_edit_focused() && is_in_front(ui);
        let wanted = if is_typing { tallest } else { wanted };
        let height = if ui.is_sizing_pass() { known } else { Some(wanted.max(known.unwrap_or(0.0))) };
        if height != known || height.is_none() {
            scroll::lay_out_again(ui);
        }
        ui.data_mut(|data| data.insert_temp(id, Measured { pass, window: window.size(), height }));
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

/// A [`default_button`] of the full width, at the foot of the sheet.
pub fn wide_default_button(ui: &mut Ui, name: &str) -> bool {
    scroll::pinned(ui, |ui| {
        let [space] = equal_parts(ui);
        default_button(ui, space, name)
    })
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
