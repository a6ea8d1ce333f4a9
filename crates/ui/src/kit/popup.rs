//! What a button opens. For a mouse it hangs from the button, and for fingers it is a sheet.

use egui::containers::menu::menu_style;
use egui::output::OutputEvent;
use egui::{Align, Context, Id, Layout, Popup, Response, TextWrapMode, Ui};

use super::screen::Screen;
use super::sheet::sheet;
use super::theme::enlarge_for_fingers;

const MENU_WIDTH: f32 = 210.0;

/// Shows the contents from a click on the button until they call [`Ui::close`]. `hanging` is how they are for a mouse.
pub fn popup(button: &Response, title: &str, hanging: Popup, contents: impl FnOnce(&mut Ui)) {
    let ctx = &button.ctx;
    let contents = |ui: &mut Ui| {
        keep_in_front(ui);
        contents(ui);
    };
    if !Screen::of(ctx).suits_fingers() {
        hanging.show(contents);
        return;
    }
    let id = button.id.with("sheet");
    if was_just_open(ctx, id) || button.clicked() {
        let stays = sheet(ctx, title, 0.0, contents);
        let pass = stays.then(|| ctx.cumulative_pass_nr());
        ctx.data_mut(|data| [id, any_sheet()].map(|id| data.insert_temp(id, pass)));
        if !stays {
            ctx.request_repaint();
        }
    }
}

/// Whether some button's popup is open as a sheet.
pub fn is_sheet_open(ctx: &Context) -> bool {
    was_just_open(ctx, any_sheet())
}

fn any_sheet() -> Id {
    Id::unique("any popup's sheet")
}

/// A sheet whose button has gone is closed with it.
fn was_just_open(ctx: &Context, id: Id) -> bool {
    let last: Option<u64> = ctx.data(|data| data.get_temp(id)).flatten();
    last.is_some_and(|last| last + 1 >= ctx.cumulative_pass_nr())
}

/// A [`popup`] of entries, which closes when one is chosen.
pub fn menu(button: &Response, title: &str, entries: impl FnOnce(&mut Ui)) {
    let is_click = |event: &&OutputEvent| matches!(event, OutputEvent::Clicked(_));
    let clicks = |ui: &Ui| ui.output(|output| output.events.iter().filter(is_click).count());
    popup(button, title, Popup::menu(button), |ui| {
        if !Screen::of(ui).suits_fingers() {
            style_menu(ui);
            return entries(ui);
        }
        let before = clicks(ui);
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            menu_style(ui.style_mut());
            enlarge_for_fingers(ui);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (0.0, 8.0);
            entries(ui);
        });
        if clicks(ui) > before {
            ui.close();
        }
    });
}

pub fn style_menu(ui: &mut Ui) {
    ui.set_min_width(MENU_WIDTH);
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().button_padding.x = 8.0;
}

/// For a popup's contents. The click that opens it also raises a sheet that it belongs to, which would then hide it.
pub(super) fn keep_in_front(ui: &Ui) {
    ui.ctx().move_to_top(ui.layer_id());
}
