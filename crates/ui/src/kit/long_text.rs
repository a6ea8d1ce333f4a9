//! Text from users' files, which may be of any length. Laying out megabytes of it would stall the window.

use egui::{Event, Response, Ui};

use super::widgets::note;

/// Longer text is kept whole, but is not edited here. In bytes.
const LONGEST_EDITED: usize = 20_000;
const EXCERPT: usize = 600;

/// As much of the text as a line or a small box can show.
pub fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(EXCERPT)]
}

/// Shows the field, or the start of a text that is too long for one. Returns the text if it was changed.
pub fn edit(ui: &mut Ui, text: &str, field: impl FnOnce(&mut Ui, &mut String) -> Response) -> Option<String> {
    if text.len() > LONGEST_EDITED {
        note(ui, format!("This is too long to edit here, and is kept whole. It begins: {}…", excerpt(text)));
        return None;
    }
    let mut text = text.to_owned();
    field(ui, &mut text).changed().then_some(text)
}

/// Keeps a paste that is too long from reaching a text field, and says why if there was one.
pub fn refuse_long_paste(ctx: &egui::Context) -> Option<String> {
    let is_too_long = |event: &mut Event| matches!(event, Event::Paste(text) if text.len() > LONGEST_EDITED);
    let refused = ctx.input_mut(|input| input.events.extract_if(.., is_too_long).count());
    (refused > 0)
        .then(|| format!("That is too long to paste here: a field takes {} kB of text.", LONGEST_EDITED / 1000))
}
