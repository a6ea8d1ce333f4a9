//! Study's usual panel for fingers, where there is room for one thing at a time: the moves get a tab of their own.

use app::study::{Panel, Study};
use egui::{Button, Frame, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::{game, lines, steps};
use crate::kit::icon::Icon;
use crate::kit::screen::Screen;
use crate::kit::widgets::{button_in, parts, primary, segmented, wide};
use crate::kit::{back, popup, scroll};
use crate::panels::command::{Command, Commands};
use crate::panels::move_list::MoveList;

const HEADING_HEIGHT: f32 = 52.0;
const TOOL_WIDTH: f32 = 76.0;
/// With less room than this, the moves have it all.
const ROOM_FOR_HEADING: f32 = 164.0;

#[derive(Default)]
pub struct Tabs {
    /// To the session, the moves and the notes are one panel.
    shows_notes: bool,
}

impl Tabs {
    pub fn show(&mut self, ui: &mut Ui, study: &mut Study, moves: &mut MoveList, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.y = 6.0;
        egui::Panel::bottom("study's steps").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
            ui.add_space(8.0);
            if study.is_playing_out() { game::stop_button(ui, commands) } else { buttons(ui, study, commands) }
        });
        let present = Some(study.panel()).filter(|panel| *panel != Panel::Notes || self.shows_notes);
        let [notes, analysis, explorer] = game::PANELS.map(|panel| (Some(panel), Command::ShowPanel(panel).name()));
        ui.add_space(-4.0);
        if let Some(tab) = segmented(ui, ui.available_width(), present, &[(None, "Moves"), notes, analysis, explorer]) {
            self.shows_notes = tab == Some(Panel::Notes);
            commands.ask(Command::ShowPanel(tab.unwrap_or(Panel::Notes)));
        }
        ui.add_space(-2.0);
        if present.is_none() && study.game.looked_at().is_empty() {
            if ui.available_height() >= ROOM_FOR_HEADING {
                heading(ui, study, commands);
            }
            return game::moves(ui, study, moves, commands);
        }
        scroll::page(ui, ScrollArea::vertical().id_salt(present.map(|panel| panel as u8)), |ui| {
            if present.is_some() {
                game::chosen_panel(ui, study, 0.0, commands);
            }
            let is_typing = Screen::of(ui).is_touched && ui.text_edit_focused();
            if is_typing && (wide(ui, primary(ui, "Done")) || back::closes(ui)) {
                ui.memory_mut(|memory| memory.stop_text_input());
            }
            match present {
                None => game::line_looked_at(ui, study, 0.0),
                Some(Panel::Notes) => game::heading(ui, study),
                Some(_) => {}
            }
        });
    }
}

fn heading(ui: &mut Ui, study: &Study, commands: &mut Commands) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), HEADING_HEIGHT));
    let [list, action] = game::main_tools(study);
    let list = Some(list).filter(|_| study.file.list().is_some() || study.open_opening().is_some());
    let mut words = row;
    for (name, command) in [action].into_iter().chain(list) {
        let tool = words.with_min_x(words.right() - TOOL_WIDTH).shrink2(vec2(0.0, 4.0));
        let is_clicked = button_in(ui, tool, command.is_some(), Button::new(name));
        commands.extend(command.filter(|_| is_clicked));
        words.max.x = tool.left() - 6.0;
    }
    game::heading(&mut ui.new_child(UiBuilder::new().max_rect(words.translate(vec2(0.0, 2.0)))), study);
}

fn buttons(ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
    if !study.game.looked_at().is_empty() {
        let [back, leave, keep] = parts(ui, [1.0, 2.0, 2.0]);
        steps::buttons_in(ui, [Rect::NOTHING, back, Rect::NOTHING, Rect::NOTHING], study);
        return game::leave_or_keep(ui, [leave, keep], study);
    }
    let [first, back, forward, last, more] = parts(ui, [1.0, 1.15, 1.15, 1.0, 1.0]);
    steps::buttons_in(ui, [first, back, forward, last], study);
    popup::menu(&Icon::More.interact(ui, more, "More", true, true), "More", |ui| {
        commands.menu_item(ui, game::games_command(study), true, None);
        match lines::drill(study) {
            Some(drill) => commands.menu_item(ui, drill.into(), true, None),
            None => commands.menu_item(ui, Command::Review, study.can_review(), None),
        }
        lines::leads(ui, study, |ui, text, _| ui.button(text).clicked());
        ui.separator();
        game::more_entries(ui, study, commands);
    });
}
