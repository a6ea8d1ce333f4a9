//! The list of a file's games.

use egui::{RichText, Ui};

use crate::engine::Side;
use crate::record::GameResult;
use crate::session::common::{RESULTS, result_text, sentence};
use crate::session::study::GameList;
use crate::ui::kit::long_text::excerpt;
use crate::ui::kit::sheet::{enter_pressed, has_keyboard, list_height};
use crate::ui::kit::table::{cells, table};
use crate::ui::kit::theme::Palette;
use crate::ui::kit::widgets::{drop_down, note, row, text_field};
use crate::ui::panels::command::{Command, Commands};

/// `open` is the place of the game that is in Study.
pub fn in_file(ui: &mut Ui, list: &mut GameList, open: Option<usize>, commands: &mut Commands) {
    let (mut search, kind) = (list.search().clone(), list.kind());
    let [dark, pale] = Side::BOTH.map(|side| kind.side_name(side));
    let columns = [(0.08, "No."), (0.21, dark), (0.21, pale), (0.24, "Event"), (0.16, "Date"), (0.10, "Result")];
    let mut opens_first = false;
    ui.columns_const(|[player, event, result]| {
        let field = player.add(text_field(&mut search.player).hint_text("Player")).accessible_name("Player");
        let other = event.add(text_field(&mut search.event).hint_text("Event")).accessible_name("Event");
        opens_first = (field.lost_focus() || other.lost_focus()) && enter_pressed(player);
        if has_keyboard(player) {
            field.request_focus();
        }
        let name = |wanted: Option<GameResult>| wanted.map_or("Any result".into(), |wanted| result_text(kind, wanted));
        drop_down(result, "Result", &name(search.result), |ui| {
            for choice in [None].into_iter().chain(RESULTS.map(Some)) {
                ui.selectable_value(&mut search.result, choice, name(choice));
            }
        });
    });
    list.set_search(search);
    let (warning, top) = (Palette::of(ui).warning, ui.cursor().top());
    if let Some(doubt) = list.games().doubt() {
        ui.colored_label(warning, sentence(doubt));
    }
    let mut clicked = list.found().first().copied().filter(|_| opens_first);
    let mut shows_fault = false;
    table(ui, &columns, list.found().len(), list_height(ui, 104.0 + ui.cursor().top() - top), |ui, place| {
        let index = list.found()[place];
        let Some(game) = list.games().summary(index) else { return };
        let number = RichText::new(format!("{}{}", index + 1, if game.is_faulty { " !" } else { "" }));
        let number = if game.is_faulty { number.color(warning) } else { number.weak() };
        let result = game.result.to_string().replace("1/2", "½");
        let [dark, pale, event, date, result] =
            [game.dark, game.pale, game.event, game.date, &result].map(excerpt).map(RichText::new);
        let texts = [number, dark, pale, event, date, result];
        let response = row(ui, open == Some(index), &cells(columns, texts));
        shows_fault |= game.is_faulty;
        clicked = clicked.or(response.clicked().then_some(index));
    });
    let legend = if shows_fault { ". Those marked ! could be read only in part." } else { "" };
    note(ui, format!("{} of {} games{legend}", list.found().len(), list.games().count()));
    if let Some(opened) = clicked.and_then(|index| list.open(index)) {
        commands.ask(Command::StudyOpened(Box::new(opened)));
    }
}
