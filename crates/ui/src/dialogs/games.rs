//! The list of the open collection's games.

use app::common::{score_line, sentence};
use app::study::{Catalogue, Column, GameList, Selection, Study};
use egui::{Button, Rect, Response, RichText, Sides, Ui, Vec2, vec2};
use rules::{Position, Side, SideNames};

use super::game_search;
use crate::kit::icon::Icon;
use crate::kit::long_text::excerpt;
use crate::kit::screen::FINGER;
use crate::kit::scroll::{is_on_page, pinned};
use crate::kit::sheet::{is_in_front, list_height};
use crate::kit::table::{sortable_head, table_under};
use crate::kit::theme::Palette;
use crate::kit::widgets::{button_in, drop_down, equal_parts, link, note, row_in_full, stacked_row, tick};
use crate::panels::command::{Command, Commands};
use crate::panels::preparation::Preparation;

/// What a row leaves free for its button, and what the table's edges take.
const BUTTON_ROOM: f32 = 22.0;
const EDGES: f32 = 26.0;

/// Each column's share of the width, and its name.
type Columns = [(Column, f32, &'static str)];

/// What a game's row shows besides the game.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    is_open: bool,
    is_solved: bool,
    can_delete: bool,
}

/// `board` is the position that a search by position starts from. The list may be open over another mode.
pub fn show(ui: &mut Ui, study: &mut Study, board: &Position, is_studying: bool, commands: &mut Commands) {
    let (top, names) = (ui.cursor().top(), study.game.names);
    // The search field has the keyboard, and would take these keys.
    let undo_keys = Command::Undo.shortcut().filter(|_| study.file.last_deleted().is_some() && is_in_front(ui));
    if undo_keys.is_some_and(|keys| ui.input_mut(|input| input.consume_shortcut(&keys))) {
        commands.ask(Command::RestoreListed);
    }
    let Some(opens_first) = study.file.list_mut().map(|list| game_search::show(ui, list, board, names)) else { return };
    let Some(list) = study.file.list() else { return };
    if let Some(doubt) = list.games().doubt() {
        ui.colored_label(Palette::of(ui).warning, sentence(doubt));
    }
    let (mut clicked, mut shows_fault) = (list.found().first().copied().filter(|_| opens_first), false);
    // It opens with the game that is in Study in view.
    let open = study.place_in_list().and_then(|open| list.found().iter().position(|index| *index == open));
    let height = list_height(ui, 98.0 + ui.cursor().top() - top);
    let sorted = listing(ui, list, names, height, open, |ui, columns, index| {
        clicked = clicked.or(game(ui, study, list, columns, index, commands).then_some(index));
        shows_fault |= list.games().summary(index).is_some_and(|game| game.is_faulty);
    });
    let legend = if shows_fault { ". Those marked ! could be read only in part." } else { "" };
    let count = count_text(list) + legend;
    let count = if list.is_searching() { "Going through the games…".to_owned() } else { count };
    pinned(ui, |ui| {
        ui.add_space(if is_on_page(ui) { 0.0 } else { -4.0 });
        let undo = |ui: &mut Ui| {
            let Some(name) = study.file.last_deleted().map(|index| format!("Undo deleting game {}", index + 1)) else {
                return;
            };
            commands.extend(link(ui, &name, &name).then_some(Command::RestoreListed));
        };
        let height =
            if is_on_page(ui) { 16.0 + (FINGER - 16.0) * f32::from(study.file.last_deleted().is_some()) } else { 0.0 };
        Sides::new().height(height).shrink_left().show(ui, |ui| note(ui, count), undo);
        ui.add_space(-4.0);
        actions(ui, study, list, is_studying, commands);
    });

    commands.extend(clicked.and_then(|index| match study.problems.solving.as_ref().and(list.problem(index)) {
        Some(_) => Some(Command::Pose(index)),
        None => Some(Command::StudyOpened(Box::new(list.open(index)?))),
    }));
    sorted.zip(study.file.list_mut()).into_iter().for_each(|(column, list)| list.sort_by(column));
}

pub(super) fn count_text(list: &Catalogue) -> String {
    format!("{} of {} games", list.found().len(), list.library().count())
}

/// The table of the games found, which opens at the place `wanted`. Returns the column that it is to be sorted by.
pub(super) fn listing(
    ui: &mut Ui,
    list: &Catalogue,
    names: SideNames,
    height: f32,
    wanted: Option<usize>,
    mut show_game: impl FnMut(&mut Ui, &Columns, usize),
) -> Option<Column> {
    let columns = columns(list, ui.available_width() - EDGES, Side::BOTH.map(|side| names.of(list.kind(), side)));
    let (sort, mut sorted) = (list.sort(), is_on_page(ui).then(|| sort_list(ui, &columns, list)).flatten());
    let head = |ui: &mut Ui| sorted = sortable_head(ui, &columns, sort.column, sort.is_reversed);
    table_under(ui, head, list.found().len(), height, wanted, |ui, place| show_game(ui, &columns, list.found()[place]));
    sorted
}

/// In place of the columns' names, where rows are stacked. Returns the column that was chosen.
fn sort_list(ui: &mut Ui, columns: &Columns, list: &Catalogue) -> Option<Column> {
    let (sort, mut chosen) = (list.sort(), None);
    let name = columns.iter().find(|column| column.0 == sort.column).map_or("", |column| column.2);
    drop_down(ui, "Sort by", &format!("Sorted by {name}{}", if sort.is_reversed { ", reversed" } else { "" }), |ui| {
        for (column, _, name) in columns {
            let is_sorted = *column == sort.column;
            let entry = Button::selectable(is_sorted, *name).shortcut_text(if is_sorted { "Reverse" } else { "" });
            chosen = chosen.or(ui.add(entry).clicked().then_some(*column));
        }
    });
    chosen
}

/// The columns of words share what those of a fixed width leave.
fn columns(list: &Catalogue, width: f32, [dark, pale]: [&'static str; 2]) -> Vec<(Column, f32, &'static str)> {
    let number = 9.0 * list.library().count().to_string().len().max(3) as f32 + 16.0;
    let plan = |column: &Column| match column {
        Column::Number => (number, 0.0, "No."),
        Column::Dark => (0.0, 3.0, dark),
        Column::Pale => (0.0, 3.0, pale),
        Column::Event => (0.0, 4.0, "Event"),
        Column::Date => (78.0, 0.0, "Date"),
        Column::Opening => (0.0, 4.0, "Opening"),
        Column::Result => (46.0, 0.0, "Result"),
    };
    let (fixed, parts) =
        list.columns().iter().map(plan).fold((BUTTON_ROOM, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let part = (width - fixed) / f32::max(parts, 1.0);
    let placed = |column: &Column| {
        let (own, parts, name) = plan(column);
        (*column, (own + parts * part) / width, name)
    };
    list.columns().iter().map(placed).collect()
}

pub(super) fn game_row(ui: &mut Ui, list: &Catalogue, columns: &Columns, index: usize, row: Row) -> Option<Response> {
    let (game, opening) = (list.library().summary(index)?, list.library().facts(index).opening.to_string());
    let text = |column: Column| match column {
        Column::Number if game.is_faulty => RichText::new(format!("{} !", index + 1)).color(Palette::of(ui).warning),
        Column::Number => RichText::new((index + 1).to_string()).weak(),
        Column::Dark => excerpt(game.dark).into(),
        Column::Pale => excerpt(game.pale).into(),
        Column::Event => excerpt(game.event).into(),
        Column::Date => excerpt(game.date.trim_end_matches(".??")).into(),
        Column::Opening => (&opening).into(),
        Column::Result => score_line(list.kind(), game.result).into(),
    };
    let Row { is_open, is_solved, can_delete } = row;
    Some(if is_on_page(ui) {
        let [number, dark, pale, event, date] =
            [Column::Number, Column::Dark, Column::Pale, Column::Event, Column::Date].map(text);
        let has_players = !(dark.is_empty() && pale.is_empty());
        let (title, event) = if has_players {
            (format!("{} – {}", dark.text(), pale.text()), event.text())
        } else {
            (event.text().to_owned(), "")
        };
        let details = [if is_solved { "Solved" } else { "" }, event, date.text(), &opening];
        let title = format!("{}  {title}", number.text());
        stacked_row(ui, is_open, [title.into(), text(Column::Result)], &details, FINGER * f32::from(can_delete))
    } else {
        let cells: Vec<_> = columns.iter().map(|(column, share, _)| (*share, text(*column).size(13.0))).collect();
        row_in_full(ui, is_open, &cells)
    })
}

/// Says whether its row was clicked.
fn game(ui: &mut Ui, study: &Study, list: &GameList, columns: &Columns, index: usize, commands: &mut Commands) -> bool {
    let (is_open, is_solved) = (study.place_in_list() == Some(index), study.problems.is_solved(&study.file, index));
    let (is_stacked, can_delete) = (is_on_page(ui), list.path().is_some());
    let Some(response) = game_row(ui, list, columns, index, Row { is_open, is_solved, can_delete }) else {
        return false;
    };
    let side = response.rect.height().min(FINGER);
    let corner = Rect::from_center_size(response.rect.right_center() - vec2(side / 2.0, 0.0), Vec2::splat(side));
    if can_delete && (is_stacked || ui.rect_contains_pointer(response.rect) || is_open && !is_solved) {
        let asks = Icon::Bin.button_in(ui, corner, &format!("Delete game {}", index + 1), !study.file.is_busy(), false);
        commands.extend(asks.then_some(Command::DeleteListed(index)));
    } else if is_solved && !is_stacked {
        tick(ui, corner.center());
        ui.accesskit_node_builder(response.id, |node| node.set_description("Solved"));
    }
    response.clicked()
}

fn actions(ui: &mut Ui, study: &Study, list: &GameList, is_studying: bool, commands: &mut Commands) {
    let path = list.path().map(ToOwned::to_owned);
    let actions = [
        ("New game", Command::BlankGame(path.clone()), path.is_some()),
        ("Add this game", Command::AddToList, is_studying && study.can_add_to_list()),
        ("Export…", Command::AskExport(Selection::Found), !list.found().is_empty() && !list.is_searching()),
        ("Review all…", Command::ReviewFile, study.file.can_review()),
        (
            "Add to library",
            Preparation::AddToLibrary(path.clone()).into(),
            path.is_some_and(|path| !study.library.has(&path)),
        ),
        ("Solve", Command::SolveProblems, study.can_solve()),
    ];
    for ((name, command, is_enabled), space) in actions.into_iter().zip(equal_parts::<6>(ui)) {
        commands.extend(button_in(ui, space, is_enabled, Button::new(name)).then_some(command));
    }
}
