//! The menus, the three modes, the two games and the way to the settings.

use std::path::PathBuf;

use app::study::{Direction, Selection};
use app::{Mode, Session};
use egui::containers::menu::SubMenuButton;
use egui::{Align, Button, Frame, Layout, Margin, MenuBar, ScrollArea, Ui};
use rules::GameKind;

use super::when;
use crate::kit::icon::Icon;
use crate::kit::theme::ROW_HEIGHT;
use crate::kit::widgets::{segmented, style_menu};
use crate::panels::command::{Command, Commands};

const MODES: [Mode; 3] = [Mode::Play, Mode::Learn, Mode::Study];

/// `side_width` is that of the side panel's contents, which the right end of the bar lines up with.
pub fn show(ui: &mut Ui, session: &Session, commands: &mut Commands, side_width: f32) {
    let bar = ui.max_rect();
    ui.spacing_mut().interact_size.y = ROW_HEIGHT + 2.0;
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 7.0;
        menus(ui, session, commands);

        let width = (0.26 * bar.width()).clamp(180.0, 246.0).round();
        let over_the_board = (bar.right() - side_width - 16.0 - width) / 2.0;
        ui.add_space((over_the_board - ui.cursor().left()).max(8.0).round());
        let modes = MODES.map(|mode| (mode, Command::Show(mode).name()));
        commands.extend(segmented(ui, width, session.mode(), &modes).map(Command::Show));

        ui.allocate_ui_with_layout(ui.available_size_before_wrap(), Layout::left_to_right(Align::Center), |ui| {
            ui.add_space((ui.available_width() - side_width).max(0.0));
            let games: Vec<_> = GameKind::ALL.iter().map(|game| (*game, game.title())).collect();
            let shown = session.shown_history().position().game();
            commands.extend(segmented(ui, side_width - ROW_HEIGHT - 6.0, shown, &games).map(Command::SetGame));
            ui.add_space(6.0);
            if Icon::Sliders.button(ui, Command::Settings.name()) {
                commands.ask(Command::Settings);
            }
        });
    });
}

fn menus(ui: &mut Ui, session: &Session, commands: &mut Commands) {
    use Command::*;
    let mut menu = |name: &str, groups: &[&[Command]]| {
        ui.menu_button(name, |ui| {
            style_menu(ui);
            // View's switches have their ticks in a margin.
            let left = if name == "View" { 16 } else { 0 };
            let height = ui.content_rect().height() - 64.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    Frame::new().inner_margin(Margin { left, ..Margin::ZERO }).show(ui, |ui| {
                        for command in *group {
                            let (is_enabled, is_on) =
                                (when::is_enabled(command, session), when::is_on(command, session));
                            commands.menu_item(ui, command.clone(), is_enabled, is_on);
                            if matches!(command, Open) {
                                recent_files(ui, session.settings.recent_files(), commands);
                            }
                        }
                    });
                }
            });
        });
    };
    let (zoom, copy) = ([ZoomIn, ZoomOut, ActualSize, FullScreen], [CopyGame, CopyPosition, Paste]);
    // Study's tools are kept from someone who only wants a game.
    if session.mode() == Mode::Study {
        let (new, out) = ([BlankGame(None), NewCollection], [AskExport(Selection::OpenGame), AskDiagram]);
        menu("File", &[&new, &[Open, ListFile, MyGames], &[Save, SaveAs, AddToFile], &out, &copy, &[Players], &[Quit]]);
        let in_file = [Neighbour(Direction::Previous), Neighbour(Direction::Next), ReviewFile, SolveProblems];
        menu(
            "Game",
            &[&[NewGame], &[Undo, Redo], &[Hint, Review], &[SetUp, AskPlayOn, PlayBothSides, Details], &in_file],
        );
        menu(
            "View",
            &[&MODES.map(Show), &[Analyse, Explore, BlackAndWhite, Flip, HighContrast, Sounds], &zoom, &[Settings]],
        );
    } else {
        menu("File", &[&[Open, ListFile, MyGames], &[Save, SaveAs], &copy, &[Players], &[Quit]]);
        menu("Game", &[&[NewGame], &[Undo, Redo], &[Hint, Review], &[OfferDraw, Resign], &[SetUp]]);
        menu("View", &[&MODES.map(Show), &[Analyse, MoveList, Flip, HighContrast, Sounds], &zoom, &[Settings]]);
    }
    menu("Help", &[&[HowToPlay, Shortcuts], &[CopyReport, About]]);
}

fn recent_files(ui: &mut Ui, paths: &[PathBuf], commands: &mut Commands) {
    if paths.is_empty() {
        return;
    }
    let item = SubMenuButton::from_button(Button::new("Open recent").right_text("›"));
    item.ui(ui, |ui| {
        style_menu(ui);
        for path in paths {
            let name = Button::new(path.file_name().unwrap_or_default().to_string_lossy());
            if ui.add(name).on_hover_text(path.display().to_string()).clicked() {
                commands.ask(Command::OpenFile(path.clone()));
            }
        }
    });
}
