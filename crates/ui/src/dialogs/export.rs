//! Choosing what to export, and in what form.

use app::study::{Selection, Study};
use egui::Ui;
use export::Format;
use rules::GameKind;

use crate::kit::scroll::pinned;
use crate::kit::sheet::default_button;
use crate::kit::widgets::{choice, equal_parts, note};
use crate::panels::command::{Command, Commands};

pub struct ExportPage {
    selection: Selection,
    format: Format,
}

impl ExportPage {
    pub fn new(selection: Selection) -> ExportPage {
        ExportPage { selection, format: Format::Html }
    }

    pub fn show(&mut self, ui: &mut Ui, study: &Study, commands: &mut Commands) {
        let list = study.file.list().filter(|list| !list.found().is_empty() && !list.is_searching());
        match list {
            Some(list) => {
                let games = match list.found().len() {
                    1 => "The game found".to_owned(),
                    count if count == list.games().count() => format!("All {count} games"),
                    count => format!("The {count} games found"),
                };
                choice(
                    ui,
                    "Games",
                    &mut self.selection,
                    &[(Selection::OpenGame, "This game"), (Selection::Found, &games)],
                );
            }
            None => self.selection = Selection::OpenGame,
        }
        let (kind, has_problems) = match list.filter(|_| self.selection == Selection::Found) {
            Some(list) => (list.kind(), study.file.problems().next().is_some()),
            None => (study.game.record().game(), study.game.record().is_set_up()),
        };
        let formats = [
            (Format::Html, "Web page", "One file with diagrams, which any browser opens and prints.", true),
            (
                Format::Worksheet,
                "Worksheet",
                "The set-up positions as problems to print, with the answers last.",
                has_problems,
            ),
            (Format::Pdn, "Game file", "As Leapstone saves games, with every note and variation.", true),
            (
                Format::Checkerboard,
                "For CheckerBoard",
                "PDN with the variations as comments, since it misreads them.",
                kind == GameKind::Checkers,
            ),
        ];
        for (format, name, meaning, is_offered) in formats {
            if !is_offered && self.format == format {
                self.format = Format::Html;
            }
            ui.add_enabled_ui(is_offered, |ui| {
                ui.radio_value(&mut self.format, format, name);
                ui.add_space(-13.0);
                egui::Frame::new()
                    .inner_margin(egui::Margin {
                        left: (ui.spacing().icon_width + ui.spacing().icon_spacing) as i8,
                        ..Default::default()
                    })
                    .show(ui, |ui| note(ui, meaning));
            });
        }
        pinned(ui, |ui| {
            let [print, save] = equal_parts(ui);
            commands.button(ui, print, Command::PrintGames(self.format, self.selection), self.format.is_page());
            if default_button(ui, save, "Save…") {
                commands.ask(Command::ExportAs(self.format, self.selection));
            }
        });
    }
}
