//! Lists of games: the player's own, and those of a file.

use egui::{Button, RichText, ScrollArea, Ui};

use crate::engine::{GameKind, Rules, Side};
use crate::record::GameResult;
use crate::session::common::{RESULTS, result_text, sentence};
use crate::session::study::GameList;
use crate::store::{Kept, Players, SavedGame, standings};
use crate::ui::kit::long_text::excerpt;
use crate::ui::kit::sheet::{default_button, enter_pressed, has_keyboard, list_height};
use crate::ui::kit::theme::{Palette, ROW_HEIGHT};
use crate::ui::kit::widgets::{button_in, caption, drop_down, equal_parts, note, row, table_head, text_field, well};
use crate::ui::panels::command::{Command, Commands};

/// A table of so many rows, of which only those in view are made.
fn table(ui: &mut Ui, columns: &[(f32, &str)], rows: usize, height: f32, mut show_row: impl FnMut(&mut Ui, usize)) {
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        table_head(ui, columns);
        let area = ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW_HEIGHT - 2.0, rows, |ui, visible| visible.for_each(|index| show_row(ui, index)));
    });
}

fn cells<const N: usize>(columns: [(f32, &str); N], texts: [RichText; N]) -> Vec<(f32, RichText)> {
    columns.into_iter().map(|(share, _)| share).zip(texts).collect()
}

/// `games` is `None` while they are being read.
pub fn mine(ui: &mut Ui, games: Option<&[Kept]>, selected: &mut usize, commands: &mut Commands) {
    const COLUMNS: [(f32, &str); 5] =
        [(0.18, "Date"), (0.24, "Game"), (0.28, "Opponent"), (0.19, "Result"), (0.11, "Moves")];
    let Some(games) = games else {
        ui.weak("Reading…");
        return;
    };
    if games.is_empty() {
        ui.label("Nothing here yet. Each game that you finish, or leave for a new one, is kept here.");
        return;
    }
    let mut records = Vec::new();
    for game in GameKind::ALL {
        let scores: Vec<String> = standings(games, *game)
            .iter()
            .map(|record| format!("{} {}–{}–{}", record.opponent, record.wins, record.draws, record.losses))
            .collect();
        records.extend((!scores.is_empty()).then(|| format!("{}:  {}", game.title(), scores.join("  ·  "))));
    }
    let top = ui.cursor().top();
    if !records.is_empty() {
        caption(ui, "Your record: won–drawn–lost");
        ScrollArea::vertical().id_salt("record").max_height(80.0).show(ui, |ui| ui.label(records.join("\n")));
    }
    *selected = (*selected).min(games.len() - 1);
    let mut asked = None;
    table(ui, &COLUMNS, games.len(), list_height(ui, 84.0 + ui.cursor().top() - top).min(400.0), |ui, index| {
        let response = row(ui, index == *selected, &cells(COLUMNS, describe(&games[index].game).map(RichText::new)));
        if response.clicked() {
            asked = (response.double_clicked() && index == *selected)
                .then(|| Command::StudyKept(Box::new(games[index].clone())));
            *selected = index;
        }
    });
    let kept: Box<Kept> = Box::new(games[*selected].clone());
    let [study, resume, export, export_all, delete] = equal_parts(ui);
    if button_in(ui, export_all, true, Button::new("Export all…")) {
        // Other programs expect one kind of game in a file.
        let alike = games.iter().filter(|other| other.game.record.game() == kept.game.record.game());
        asked = Some(Command::Export(alike.cloned().collect()));
    }
    commands.extend(asked);
    if default_button(ui, study, "Open") {
        commands.ask(Command::StudyKept(kept.clone()));
    }
    commands.button(ui, resume, Command::Resume(kept.clone()), kept.game.ending.is_none());
    commands.button(ui, export, Command::Export(vec![(*kept).clone()]), true);
    commands.button(ui, delete, Command::Delete(kept), true);
}

fn describe(saved: &SavedGame) -> [String; 5] {
    let (record, game) = (&saved.record, saved.record.game());
    let kind = match record.rules() {
        Rules::Konane { size, .. } => format!("{} {size}", game.title()),
        _ => game.title().to_owned(),
    };
    let (opponent, player) = match saved.players {
        Players::Computer { opponent, side } => (opponent.to_string(), Some(side)),
        Players::TwoPeople => ("Two people".to_owned(), None),
    };
    let result = match (saved.result(), player) {
        (GameResult::Unknown, _) => "Unfinished".to_owned(),
        (GameResult::Win(winner), Some(player)) => if winner == player { "Won" } else { "Lost" }.to_owned(),
        (result, _) => result_text(game, result),
    };
    [saved.date().to_string(), kind, opponent, result, record.move_number(record.end()).to_string()]
}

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
