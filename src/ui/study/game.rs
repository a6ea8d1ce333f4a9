//! Study's usual panel: the game's name, its tools, its moves and its notes.

use egui::containers::menu::MenuButton;
use egui::{Button, Frame, Label, Panel, RichText, ScrollArea, TextEdit, Ui};

use super::steps;
use crate::engine::Side;
use crate::record::{Mark, NodeId, Record};
use crate::session::common::{ending_text, move_text};
use crate::session::study::{StudiedGame, Study};
use crate::ui::kit::long_text::{self, excerpt};
use crate::ui::kit::theme::bold;
use crate::ui::kit::widgets::{button_in, equal_parts, note, style_menu, toggle};
use crate::ui::panels::analysis;
use crate::ui::panels::command::{Command, Commands};
use crate::ui::panels::move_list::MoveList;

const MORE_WIDTH: f32 = 58.0;

pub fn side(ui: &mut Ui, study: &mut Study, moves: &mut MoveList, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.horizontal(|ui| {
        let beside_menu = ui.available_width() - MORE_WIDTH - ui.spacing().item_spacing.x;
        ui.vertical(|ui| {
            ui.set_width(beside_menu);
            heading(ui, &study.game);
        });
        more_menu(ui, study, commands);
    });
    tools(ui, study, commands);
    Panel::bottom("study buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(6.0);
        variation_buttons(ui, study);
        comment(ui, &mut study.game);
        steps::buttons(ui, study);
    });
    if study.analysis.is_on {
        let height = (0.55 * ui.available_height()).max(160.0).min(ui.available_height() - 44.0);
        let chosen = analysis::list(ui, study.analysis.of(study.game.history()), height);
        chosen.into_iter().for_each(|chosen| study.try_move(chosen));
    }
    if let Some(clicked) = moves.show(ui, study.game.record(), study.game.at(), true) {
        study.game.go_to(clicked);
    }
}

/// The players, or else the event.
pub fn title(record: &Record) -> String {
    let title = match Side::BOTH.map(|side| record.player(side).map(excerpt)) {
        [None, None] => record.tag("Event").map_or("Untitled game", excerpt).to_owned(),
        players => players.map(|player| player.unwrap_or("?")).join(" – "),
    };
    title.replace('\n', " ")
}

fn heading(ui: &mut Ui, game: &StudiedGame) {
    let record = game.record();
    let tag = |name: &str| record.tag(name).map(excerpt);
    let title = title(record);
    let result = ending_text(record);
    let edited = game.is_edited().then_some("Not saved");
    let facts = [edited, result.as_deref(), tag("Event").filter(|event| *event != title), tag("Date")];
    let facts: Vec<&str> = facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect();
    ui.add(Label::new(bold(&title)).truncate());
    ui.add_space(-6.0);
    ui.add(Label::new(RichText::new(facts.join(" · ").replace('\n', " ")).small().weak()).truncate());
}

fn tools(ui: &mut Ui, study: &Study, commands: &mut Commands) {
    let list = if study.list().is_some() { Command::ListFile } else { Command::MyGames };
    let tools = [
        (Button::new("Games"), list, true),
        (toggle(ui, "Analyse", study.analysis.is_on), Command::Analyse, true),
        (Button::new("Review"), Command::Review, study.can_review()),
    ];
    for ((button, command, is_enabled), space) in tools.into_iter().zip(equal_parts::<3>(ui)) {
        if button_in(ui, space, is_enabled, button) {
            commands.ask(command);
        }
    }
}

fn more_menu(ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
    MenuButton::from_button(Button::new("More").min_size(egui::vec2(MORE_WIDTH, 0.0))).ui(ui, |ui| {
        style_menu(ui);
        move_menu(ui, study);
        commands.menu_item(ui, Command::AskPlayOn, study.can_play_on(), None);
        for command in [Command::SetUp, Command::Details, Command::Open, Command::Save] {
            commands.menu_item(ui, command, true, None);
        }
        if ui.button("Study the game in play").clicked() {
            commands.ask(Command::StudyPlay);
        }
    });
}

/// What can be done to the present move.
fn move_menu(ui: &mut Ui, study: &mut Study) {
    let (record, at) = (study.game.record(), study.game.at());
    if at == NodeId::ROOT {
        return;
    }
    let (marks, in_variation) = (record.marks(at).to_vec(), record.variation_start(at).is_some());
    note(ui, format!("  Mark {}", move_text(record, at)));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for mark in Mark::SYMBOLIC {
            let has_it = marks.contains(&mark);
            if ui.selectable_label(has_it, mark.to_string()).clicked() {
                study.game.edit(|record, at| record.set_marks(at, Some(mark).filter(|_| !has_it).as_slice()));
            }
        }
    });
    if in_variation && ui.button("Make this the main line").clicked() {
        study.rearrange(Record::make_main_line);
    }
    if ui.button("Delete from this move on").clicked() {
        study.game.remove(Record::delete);
    }
    ui.separator();
}

fn comment(ui: &mut Ui, game: &mut StudiedGame) {
    let at = game.at();
    let hint = if at == NodeId::ROOT { "Comment on the game" } else { "Comment on this move" };
    let rows = (ui.content_rect().height() / 190.0) as usize;
    let height = rows as f32 * ui.text_style_height(&egui::TextStyle::Body) + 10.0;
    ScrollArea::vertical().id_salt("comment").max_height(height).min_scrolled_height(height).show(ui, |ui| {
        let changed = long_text::edit(ui, game.record().comment(at), |ui, text| {
            // Each move has a field of its own, so that undoing in one cannot bring back another's text.
            let field = TextEdit::multiline(text).id_salt(at).hint_text(hint).desired_rows(rows);
            ui.add(field.margin(egui::vec2(8.0, 4.0)).desired_width(f32::INFINITY)).accessible_name("Comment")
        });
        if let Some(text) = changed {
            game.edit(|record, at| record.set_comment(at, &text));
        }
    });
}

fn variation_buttons(ui: &mut Ui, study: &mut Study) {
    if study.game.record().variation_start(study.game.at()).is_some() {
        let [promote, delete] = equal_parts(ui);
        if button_in(ui, promote, true, Button::new("Promote line")) {
            study.rearrange(Record::promote);
        }
        if button_in(ui, delete, true, Button::new("Delete line")) {
            study.game.remove(Record::delete_variation);
        }
    }
}
