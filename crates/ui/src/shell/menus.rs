//! Which commands the menus hold, and the two ways to show them: a menu bar, and a phone's one sheet.

use std::path::PathBuf;

use app::study::{Direction, Selection};
use app::{Mode, Session};
use egui::containers::menu::SubMenuButton;
use egui::{Button, Context, Frame, Margin, Response, ScrollArea, Ui};
use rules::GameKind;
use store::settings::Zoom;

use super::when;
use crate::host::Host;
use crate::kit::popup::{self, style_menu};
use crate::kit::screen::Screen;
use crate::kit::scroll::pinned;
use crate::kit::widgets::{caption, parts, segmented_in, well};
use crate::panels::command::{Command, Commands};
use crate::panels::matchup;
use crate::panels::preparation::Preparation;

pub const MODES: [Mode; 3] = [Mode::Play, Mode::Learn, Mode::Study];

struct Menu {
    name: &'static str,
    groups: Vec<Vec<Command>>,
}

fn menus(ctx: &Context, mode: Mode) -> [Menu; 4] {
    use Command::*;
    let offered = |group: &&[Command]| Vec::from_iter(group.iter().filter(|command| command.is_offered(ctx)).cloned());
    let menu = |name, groups: &[&[Command]]| Menu {
        name,
        groups: groups.iter().map(offered).filter(|group| !group.is_empty()).collect(),
    };
    let (zoom, copy) = ([ZoomIn, ZoomOut, ActualSize, FullScreen], [Share, CopyGame, CopyPosition, Paste]);
    let help = menu("Help", &[&[HowToPlay, Shortcuts], &[CopyReport, About]]);
    // Study's tools are kept from someone who only wants a game.
    if mode != Mode::Study {
        return [
            menu(
                "File",
                &[&[Open, ListFile, MyGames], &[Save, SaveAs], &copy, &[Players, Club, BackUp, Restore], &[Quit]],
            ),
            menu("Game", &[&[NewGame], &[Undo, Redo], &[Hint, Review], &[OfferDraw, Resign], &[SetUp]]),
            menu("View", &[&MODES.map(Show), &[Analyse, MoveList, Flip, HighContrast, Sounds], &zoom, &[Settings]]),
            help,
        ];
    }
    let new = [BlankGame(None), NewCollection];
    let out = [AskExport(Selection::OpenGame), PrintGames(export::Format::Html, Selection::OpenGame), AskDiagram];
    let in_file = [Neighbour(Direction::Previous), Neighbour(Direction::Next), ReviewFile, SolveProblems];
    let switches = [Analyse, Explore, BlackAndWhite, Flip, HighContrast, Sounds];
    [
        menu(
            "File",
            &[
                &new,
                &[Open, ListFile, MyGames],
                &[Preparation::Repertoire, Preparation::Library].map(Prepare),
                &[Save, SaveAs, AddToFile],
                &out,
                &copy,
                &[Players, Club, BackUp, Restore],
                &[Quit],
            ],
        ),
        menu(
            "Game",
            &[&[NewGame], &[Undo, Redo], &[Hint, Review], &[SetUp, AskPlayOn, PlayBothSides, Details], &in_file],
        ),
        menu("View", &[&MODES.map(Show), &switches, &zoom, &[Settings]]),
        help,
    ]
}

/// A button for each menu, in a menu bar.
pub fn buttons(ui: &mut Ui, session: &Session, commands: &mut Commands) {
    for Menu { name, groups } in menus(ui, session.mode()) {
        ui.menu_button(name, |ui| {
            style_menu(ui);
            // View's switches have their ticks in a margin.
            let left = if name == "View" && !Screen::of(ui).suits_fingers() { 16 } else { 0 };
            let height = ui.content_rect().height() - Screen::of(ui).target(30.0) - 34.0;
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    Frame::new().inner_margin(Margin { left, ..Margin::ZERO }).show(ui, |ui| {
                        group.iter().for_each(|command| item(ui, command, session, commands));
                    });
                }
            });
        });
    }
}

/// All the menus on the one sheet that the button opens, with the game and the settings under the thumb.
pub fn sheet(button: &Response, session: &Session, commands: &mut Commands) {
    popup::menu(button, "Menu", |ui| {
        let ([file, game, view, help], screen) = (menus(ui, session.mode()), Screen::of(ui));
        for Menu { name, groups } in [game, file, view, help] {
            caption(ui, name);
            ui.add_space(9.0);
            well(ui).show(ui, |ui| {
                let listed = groups.iter().flatten().filter(|command| is_on_sheet(command, session, screen));
                listed.for_each(|command| item(ui, command, session, commands));
            });
            ui.add_space(12.0);
        }
        pinned(ui, |ui| {
            ui.reset_style();
            let [games, settings] = parts(ui, [2.0, 1.0]);
            let shown = session.shown_history().position().game();
            commands.extend(segmented_in(ui, games, shown, &self::games(session)).map(Command::SetGame));
            commands.button(ui, settings, Command::Settings, true);
        });
    });
}

pub fn games(session: &Session) -> [(GameKind, &'static str); 2] {
    matchup::games(session.checkers().game())
}

/// The sheet is kept short: it leaves out what does not apply, and what is in sight anyway.
fn is_on_sheet(command: &Command, session: &Session, screen: Screen) -> bool {
    when::is_enabled(command, session)
        && match command {
            Command::Show(_) | Command::Settings | Command::MoveList | Command::ZoomIn | Command::ZoomOut => false,
            Command::ActualSize => session.settings.zoom != Zoom::ACTUAL_SIZE,
            Command::Shortcuts => !screen.is_touched,
            _ => true,
        }
}

fn item(ui: &mut Ui, command: &Command, session: &Session, commands: &mut Commands) {
    // Until there are enough names for a club, the only way to it is through Players.
    let players = || session.player_list.as_ref().map_or(0, |players| players.all().count());
    if matches!(command, Command::Club) && players() < *club::tournament::FIELD.start() {
        return;
    }
    commands.menu_item(ui, command.clone(), when::is_enabled(command, session), when::is_on(command, session));
    // A page cannot open a file again by its name.
    if matches!(command, Command::Open) && !Host::of(ui).is_page {
        recent_files(ui, session.settings.recent_files(), commands);
    }
}

fn recent_files(ui: &mut Ui, paths: &[PathBuf], commands: &mut Commands) {
    let mut list = |ui: &mut Ui, verb: &str| {
        for path in paths {
            let name = Button::new(format!("{verb}{}", path.file_name().unwrap_or_default().to_string_lossy()));
            if ui.add(name).on_hover_text(path.display().to_string()).clicked() {
                commands.ask(Command::OpenFile(path.clone()));
            }
        }
    };
    if Screen::of(ui).is_compact() {
        list(ui, "Open ");
    } else if !paths.is_empty() {
        SubMenuButton::from_button(Button::new("Open recent").right_text("›")).ui(ui, |ui| {
            style_menu(ui);
            list(ui, "");
        });
    }
}
