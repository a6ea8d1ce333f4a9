//! Study's usual panel: the game's name, its tools, its moves and its notes.

use app::common::{ending_text, move_text};
use app::study::{Panel, Selection, StudiedGame, Study};
use egui::{Button, Frame, Key, Label, Popup, Rect, RichText, ScrollArea, Ui};
use record::{Mark, NodeId, Record};
use rules::Move;

use super::{analysis, explorer, lines, notes, steps};
use crate::kit::long_text::excerpt;
use crate::kit::screen::Screen;
use crate::kit::theme::bold;
use crate::kit::widgets::{button_height, button_in, equal_parts, note, primary, segmented, toggle, well, wide};
use crate::kit::{popup, scroll};
use crate::panels::command::{Command, Commands};
use crate::panels::move_list::{Flag, MoveList};
use crate::panels::preparation::Preparation;
use crate::panels::stage;

/// What the tabs and the step buttons take of the height, and the least that is left for the moves.
const AROUND_THE_PANEL: f32 = 84.0;
const SHORTEST_LIST: f32 = 62.0;
const LINE_LOOKED_AT: f32 = 64.0;
pub(super) const PANELS: [Panel; 3] = [Panel::Notes, Panel::Analysis, Panel::Explorer];

/// Returns the part of an engine's line that is being pointed at.
pub fn side(ui: &mut Ui, study: &mut Study, moves: &mut MoveList, commands: &mut Commands) -> Option<Vec<Move>> {
    ui.spacing_mut().item_spacing.y = 6.0;
    heading(ui, study);
    tools(ui, study, commands);
    lines::leads(ui, study, lines::lead_link);
    let room = ui.available_height() - AROUND_THE_PANEL;
    let height = (0.6 * room).max(190.0).min(room - SHORTEST_LIST).floor();
    let bottom = egui::Panel::bottom("study buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(6.0);
        let pointed = panel(ui, study, height, commands);
        steps::buttons(ui, study);
        pointed
    });
    self::moves(ui, study, moves, commands);
    bottom.inner
}

/// Fills the rest of `ui`.
pub(super) fn moves(ui: &mut Ui, study: &mut Study, moves: &mut MoveList, commands: &mut Commands) {
    if !study.game.looked_at().is_empty() {
        const EDGES: f32 = 18.0;
        let room = ui.available_height() - button_height(ui) - EDGES;
        let has_room_for_both = room >= LINE_LOOKED_AT + 2.0 * SHORTEST_LIST;
        let mut line = |ui: &mut Ui| {
            line_looked_at(ui, study, if has_room_for_both { LINE_LOOKED_AT } else { room });
            let spaces = equal_parts(ui);
            leave_or_keep(ui, spaces, study);
        };
        if !has_room_for_both {
            return line(ui);
        }
        let height = LINE_LOOKED_AT + button_height(ui) + EDGES + 6.0;
        let below = egui::Panel::bottom("looked at").frame(Frame::NONE).show_separator_line(false).exact_size(height);
        below.show(ui, |ui| {
            ui.add_space(6.0);
            line(ui);
        });
    }
    let flag = |at: NodeId| match study.prepared_at(at).and_then(|prepared| prepared.better) {
        Some(_) => Some(Flag::Loses),
        None => study.transposes(at).then_some(Flag::Transposes),
    };
    let shown = moves.show_flagged(ui, study.game.shown_record(), study.game.at(), true, &flag);
    shown.clicked.into_iter().for_each(|clicked| study.game.go_to(clicked));
    // Fingers have these under More.
    if let Some(present) = shown.present.filter(|_| !Screen::of(ui).suits_fingers()) {
        Popup::context_menu(&present).show(|ui| {
            popup::style_menu(ui);
            move_menu(ui, study);
            commands.menu_item(ui, Command::CopyPosition, Command::CopyPosition.is_offered(ui), None);
        });
    }
}

/// The moves that are only being looked at.
pub(super) fn line_looked_at(ui: &mut Ui, study: &Study, height: f32) {
    let moves: Vec<String> = study.game.looked_at().iter().map(Move::to_string).collect();
    well(ui).inner_margin(egui::Margin::symmetric(10, 4)).show(ui, |ui| {
        let area = ScrollArea::vertical().id_salt("looked at").auto_shrink(false).stick_to_bottom(true);
        scroll::part(ui, area.min_scrolled_height(0.0).max_height(height), |ui| {
            note(ui, if study.open_opening().is_some() { "Not in your lines" } else { "Not in the game" });
            ui.label(moves.join("  "));
        });
    });
}

/// The two ways out of a line that is only being looked at.
pub(super) fn leave_or_keep(ui: &mut Ui, [back, keep]: [Rect; 2], study: &mut Study) {
    let names = if study.open_opening().is_some() {
        ["Back to lines", "Add to lines"]
    } else {
        ["Back to game", "Add to game"]
    };
    let game = &mut study.game;
    if button_in(ui, back, true, Button::new(names[0])) {
        game.go_to(game.at());
    }
    if button_in(ui, keep, true, Button::new(names[1])) {
        game.play(&[], None);
    }
}

fn panel(ui: &mut Ui, study: &mut Study, height: f32, commands: &mut Commands) -> Option<Vec<Move>> {
    if study.is_playing_out() {
        stop_button(ui, commands);
        return None;
    }
    if study.is_desk {
        desk_switches(ui, study, commands);
        return None;
    }
    let pointed = chosen_panel(ui, study, height, commands);
    // Under the panel, the tabs stay where they are whatever its height.
    let tabs = PANELS.map(|panel| (panel, Command::ShowPanel(panel).name()));
    commands.extend(segmented(ui, ui.available_width(), study.panel(), &tabs).map(Command::ShowPanel));
    pointed
}

/// On a desk the notes stay, and the other two panels open beside the board.
fn desk_switches(ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
    own_notes(ui, study);
    let switches = [
        (Command::Analyse, Panel::Analysis, study.analysis.is_on),
        (Command::Explore, Panel::Explorer, study.explorer.is_on()),
    ];
    for ((command, panel, is_on), space) in switches.into_iter().zip(equal_parts::<2>(ui)) {
        commands
            .extend(button_in(ui, space, true, toggle(ui, Command::ShowPanel(panel).name(), is_on)).then_some(command));
    }
}

fn own_notes(ui: &mut Ui, study: &mut Study) {
    lines::own_note(ui, study);
    notes::show(ui, &mut study.game);
}

pub(super) fn stop_button(ui: &mut Ui, commands: &mut Commands) {
    let stops = wide(ui, primary(ui, "Stop the engine")) || stage::take_key(ui, Key::Escape) > 0;
    commands.extend(stops.then_some(Command::PlayBothSides));
}

/// Returns the part of an engine's line that is being pointed at.
pub(super) fn chosen_panel(ui: &mut Ui, study: &mut Study, height: f32, commands: &mut Commands) -> Option<Vec<Move>> {
    match study.panel() {
        Panel::Notes => own_notes(ui, study),
        Panel::Analysis => return analysis::show(ui, study, height),
        Panel::Explorer => explorer::show(ui, study, height, commands),
    }
    None
}

/// The players, or else the event.
pub fn title(record: &Record) -> String {
    let title = record.title_parts().into_iter().map(excerpt).collect::<Vec<_>>().join(" – ");
    if title.is_empty() { "Untitled game".to_owned() } else { title.replace('\n', " ") }
}

pub(super) fn heading(ui: &mut Ui, study: &Study) {
    let record = study.game.record();
    let tag = |name: &str| record.known_tag(name).map(excerpt);
    let title = study.open_opening().map_or_else(|| title(record), |opening| lines::title(study, opening));
    let result = ending_text(record).map(|result| study.game.names.reword(&result));
    let edited = study.game.is_edited().then_some("Not saved");
    let place = study.place_in_list().zip(study.file.list());
    let place = place.map(|(index, list)| format!("Game {} of {}", index + 1, list.games().count()));
    let place = place.or_else(|| study.file.meant_for().map(|name| format!("New in {name}")));
    let place = study.open_opening().map(|opening| lines::standing_text(study, opening)).or(place);
    let opening = match study.game.looked_at() {
        [] => record.opening_at(record.end_of_line(study.game.at())).to_string(),
        _ => Record::from(study.game.history()).opening().to_string(),
    };
    ui.add(Label::new(bold(&title)).truncate());
    let standing = [edited, place.as_deref(), result.as_deref()];
    for facts in [standing, [Some(&opening), tag("Event").filter(|event| !title.starts_with(event)), tag("Date")]] {
        let facts: Vec<&str> = facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect();
        if facts.is_empty() && Screen::of(ui).suits_fingers() {
            continue;
        }
        ui.add_space(-7.0);
        ui.add(Label::new(RichText::new(facts.join(" · ").replace('\n', " ")).small().weak()).truncate());
    }
}

fn tools(ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
    let [games, review, more] = equal_parts(ui);
    for (space, (name, command)) in [games, review].into_iter().zip(main_tools(study)) {
        let is_clicked = button_in(ui, space, command.is_some(), Button::new(name));
        commands.extend(command.filter(|_| is_clicked));
    }
    let centred = egui::Layout::centered_and_justified(egui::Direction::TopDown);
    let more = ui.new_child(egui::UiBuilder::new().max_rect(more).layout(centred)).button("More");
    let height = ui.content_rect().bottom() - more.rect.bottom() - 24.0;
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    popup::menu(&more, "More", |ui| scroll::part(ui, area, |ui| more_entries(ui, study, commands)));
}

/// The way back to the list that the game came from, and what to do with the game, if that can be done.
pub(super) fn main_tools(study: &Study) -> [(&'static str, Option<Command>); 2] {
    match study.open_opening() {
        Some(_) => {
            [("Openings", Some(Preparation::Repertoire.into())), ("Drill", lines::drill(study).map(Command::from))]
        }
        None => [("Games", Some(games_command(study))), ("Review", study.can_review().then_some(Command::Review))],
    }
}

/// The open file's games, or else the player's own.
pub(super) fn games_command(study: &Study) -> Command {
    if study.file.list().is_some() { Command::ListFile } else { Command::MyGames }
}

pub(super) fn more_entries(ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
    if move_menu(ui, study) {
        ui.separator();
    }
    let is_game = study.open_opening().is_none();
    commands.menu_item(ui, Command::AskPlayOn, study.can_play_on(), None);
    commands.menu_item(ui, Command::PlayBothSides, study.can_play_out(), None);
    for command in
        [Command::SetUp, Command::Details, Command::AskDiagram, Command::AskExport(Selection::OpenGame), Command::Save]
    {
        let applies = is_game || !matches!(command, Command::Details);
        commands.menu_item(ui, command, applies, None);
    }
    commands.menu_item(
        ui,
        if study.file.path_to_join().is_some() { Command::AddToList } else { Command::AddToFile },
        true,
        None,
    );
    if ui.button("Study the game in play").clicked() {
        commands.ask(Command::StudyPlay);
    }
    if is_game {
        let name = if study.game.is_score_sheet { "Stop entering a score sheet" } else { "Enter as a score sheet" };
        let meaning = "On a score sheet, another move in place of one corrects it. Otherwise it starts a variation.";
        study.game.is_score_sheet ^= ui.button(name).on_hover_text(meaning).clicked();
    }
    commands.menu_item(ui, Preparation::Repertoire.into(), true, None);
}

/// What can be done to the present move. Says whether there is one.
fn move_menu(ui: &mut Ui, study: &mut Study) -> bool {
    let has_move = study.game.at() != NodeId::ROOT && study.game.looked_at().is_empty();
    if has_move {
        edit_entries(ui, &mut study.game);
    }
    lines::add_entries(ui, study);
    has_move
}

fn edit_entries(ui: &mut Ui, game: &mut StudiedGame) {
    let (record, at) = (game.record(), game.at());
    let (marks, in_variation) = (record.marks(at).to_vec(), record.variation_start(at).is_some());
    note(ui, format!("  Mark {}", move_text(record, at)));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let least = egui::Vec2::splat(Screen::of(ui).target(0.0));
        for mark in Mark::SYMBOLIC {
            let has_it = marks.contains(&mark);
            if ui.add(Button::selectable(has_it, mark.to_string()).min_size(least)).clicked() {
                game.edit(|record, at| record.set_marks(at, Some(mark).filter(|_| !has_it).as_slice()));
            }
        }
    });
    if in_variation && ui.button("Promote this line").clicked() {
        game.rearrange(Record::promote);
    }
    if in_variation && ui.button("Make this the main line").clicked() {
        game.rearrange(Record::make_main_line);
    }
    if ui.button("Delete from this move on").clicked() {
        game.remove(Record::delete);
    }
}
