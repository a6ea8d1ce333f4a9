//! The panel for writing: the comment on the present move, and what can be done with a variation.

use app::study::{StudiedGame, UndoGroup};
use egui::{Button, ScrollArea, TextEdit, Ui};
use record::{NodeId, Record};

use crate::kit::long_text;
use crate::kit::scroll;
use crate::kit::widgets::{button_in, equal_parts, note};

pub fn show(ui: &mut Ui, game: &mut StudiedGame) {
    // Moves that are only being looked at have no place for notes.
    if game.looked_at().is_empty() {
        variation_buttons(ui, game);
        comment(ui, game);
        afterword(ui, game);
    }
}

fn comment(ui: &mut Ui, game: &mut StudiedGame) {
    let at = game.at();
    let hint = if at == NodeId::ROOT { "Comment on the game" } else { "Comment on this move" };
    let rows = ((ui.content_rect().height() / 190.0) as usize).max(2);
    let height = rows as f32 * ui.text_style_height(&egui::TextStyle::Body) + 10.0;
    scroll::part(ui, ScrollArea::vertical().id_salt("comment").max_height(height).min_scrolled_height(height), |ui| {
        let changed = long_text::edit(ui, game.shown_record().comment(at), |ui, text| {
            // Each move has a field of its own, so that undoing in one cannot bring back another's text.
            let field = TextEdit::multiline(text).id_salt(at).hint_text(hint).desired_rows(rows);
            ui.add(field.margin(egui::vec2(8.0, 4.0)).desired_width(f32::INFINITY)).accessible_name("Comment")
        });
        if let Some(text) = changed {
            game.edit_in_group(Some(UndoGroup::Comment), |record, at| record.set_comment(at, &text));
        }
    });
}

/// A file may have a comment after a variation. It can be changed at the variation's last move.
fn afterword(ui: &mut Ui, game: &mut StudiedGame) {
    const NAME: &str = "Comment after the line";
    let (record, at) = (game.record(), game.at());
    let Some(start) = record.variation_start(at).filter(|_| record.next(at).is_none()) else { return };
    let (id, mut text) = (ui.scope_id().with(("afterword", start)), record.afterword(start).to_owned());
    if !text.is_empty() || ui.memory(|memory| memory.has_focus(id)) {
        note(ui, NAME);
        let field = TextEdit::multiline(&mut text).id(id).desired_rows(1).margin(egui::vec2(8.0, 4.0));
        let area = ScrollArea::vertical().id_salt("afterword").max_height(48.0).min_scrolled_height(0.0);
        if scroll::part(ui, area, |ui| ui.add(field.desired_width(f32::INFINITY)).accessible_name(NAME)).changed() {
            game.edit_in_group(Some(UndoGroup::Comment), |record, _| record.set_afterword(start, &text));
        }
    }
}

fn variation_buttons(ui: &mut Ui, game: &mut StudiedGame) {
    if game.record().variation_start(game.at()).is_some() {
        let [promote, delete] = equal_parts(ui);
        if button_in(ui, promote, true, Button::new("Promote line")) {
            game.rearrange(Record::promote);
        }
        if button_in(ui, delete, true, Button::new("Delete line")) {
            game.remove(Record::delete_variation);
        }
    }
}
