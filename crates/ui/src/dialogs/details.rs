//! The players, event and result of the game in Study.

use app::common::{RESULTS, result_text};
use app::study::{StudiedGame, UndoGroup};
use coach::notes;
use egui::{Grid, ScrollArea, Ui};
use export::reviewed_copy::SOURCE_TAG;
use record::GameResult;
use rules::{History, Outcome};
use rules::{Side, SideNames};

use crate::kit::long_text;
use crate::kit::scroll;
use crate::kit::sheet::list_height;
use crate::kit::widgets::{caption, choice, text_field};

pub fn show(ui: &mut Ui, study: &mut StudiedGame, sides: SideNames) {
    const USUAL: [&str; 6] = ["Black", "White", "Event", "Site", "Date", "Round"];
    let others = study
        .record()
        .tags()
        .map(|(name, _)| name)
        .filter(|name| !USUAL.contains(name) && ![notes::TAG, SOURCE_TAG].contains(name));
    let names: Vec<String> = USUAL.into_iter().chain(others).map(str::to_owned).collect();
    scroll::part(ui, ScrollArea::vertical().max_height(list_height(ui, 64.0)), |ui| {
        Grid::new("tags").num_columns(2).show(ui, |ui| {
            for name in names {
                let side = Side::BOTH.into_iter().zip(USUAL).find(|(_, tag)| *tag == name);
                let label = ui.weak(side.map_or(name.as_str(), |(side, _)| sides.of(study.record().game(), side)));
                let field =
                    |ui: &mut Ui, value: &mut String| ui.add(text_field(value).id_salt(&name)).labelled_by(label.id);
                if let Some(value) = long_text::edit(ui, study.record().tag(&name).unwrap_or_default(), field) {
                    // A name that the record refuses leaves it as it was.
                    study.edit_in_group(Some(UndoGroup::Tag(name.clone())), |record, _| {
                        _ = record.set_tag(&name, &value)
                    });
                }
                ui.end_row();
            }
        });
    });
    let (mut result, game) = (study.record().result(), study.record().game());
    let last = study.record().position(study.record().end());
    if History::new(*last).outcome().and_then(Outcome::winner).map(GameResult::Win) == Some(result) {
        // Any other result would be corrected when the file is next read.
        caption(ui, "Result");
        ui.label(format!("{}, on the board.", sides.reword(&result_text(game, result))));
        return;
    }
    let names = RESULTS.map(|result| sides.reword(&result_text(game, result)));
    let choices: Vec<_> = RESULTS.into_iter().zip(names.iter().map(String::as_str)).collect();
    choice(ui, "Result", &mut result, &choices);
    if result != study.record().result() {
        study.edit(|record, _| record.set_result(result));
    }
}
