//! What a file is being chosen for, and what is then done with it.

use std::path::PathBuf;

use app::Session;
use app::study::{FileAction, Selection};
use egui::Context;
use export::Format;
use export::diagram::{Diagram, ImageFormat};
use record::Record;
use rules::Side;

use super::app::App;
use crate::dialogs::chooser::{Choice, Chooser, Use};
use crate::host::Host;
use crate::panels::command::Command;

pub enum Purpose {
    Open,
    SaveStudy,
    NewCollection,
    /// Adding this game to a file, or with `None` the game in Study.
    Addition(Option<Box<Record>>),
    Export(Vec<Record>),
    ExportAs(Format, Selection),
    Diagram(Box<Diagram>, ImageFormat),
    ReviewedCopy,
    /// Importing lines for this side, and exporting them.
    Lines(Side),
    Repertoire(Vec<Record>),
    Library,
    /// Writing whatever could not be saved in its own place.
    Rescue,
    Backup,
    Restore,
    ClassTable,
}

impl Purpose {
    fn file_use(&self, session: &Session) -> Use {
        let study = &session.study;
        let (own, list) = (study.game.record().extension(), study.file.list());
        let listed = list.and_then(|list| list.games().record(0)).map_or(own, |first| first.extension());
        let title = list.map(|list| list.title()).unwrap_or_default();
        Use::Save(match self {
            Purpose::Open | Purpose::Lines(_) | Purpose::Library => return Use::Open,
            Purpose::Repertoire(_) => {
                format!("repertoire-{}.{own}", study.game.side_name(study.repertoire.side).to_lowercase())
            }
            Purpose::Restore => return Use::Restore,
            Purpose::Backup => session.backup_name(),
            Purpose::Addition(other) => return Use::Add(other.as_ref().map_or(own, |other| other.extension())),
            Purpose::ReviewedCopy => return Use::Resume(format!("{title}-reviewed.{listed}")),
            Purpose::SaveStudy => return Use::SaveOrAdd(format!("game.{own}")),
            Purpose::NewCollection => return Use::Create(format!("games.{own}")),
            Purpose::Export(records) => {
                let extension =
                    records.iter().map(Record::extension).reduce(|one, other| if one == other { one } else { "pdn" });
                format!("{}.{}", if records.len() == 1 { "game" } else { "my-games" }, extension.unwrap_or("pdn"))
            }
            Purpose::ExportAs(format, selection) => {
                let (stem, extension) =
                    if *selection == Selection::Found { (title.as_str(), listed) } else { ("game", own) };
                match format {
                    Format::Html => format!("{stem}.html"),
                    Format::Worksheet => format!("{stem} worksheet.html"),
                    Format::Link => format!("{stem} links.txt"),
                    Format::Pdn => format!("{stem}-export.{extension}"),
                    Format::Checkerboard => format!("{stem}-checkerboard.pdn"),
                }
            }
            Purpose::Diagram(_, format) => format!("diagram.{}", format.extension()),
            Purpose::ClassTable => "class.csv".to_owned(),
            Purpose::Rescue => "unsaved.pdn".to_owned(),
        })
    }
}

impl App {
    /// Opens a file that has come from outside the window.
    pub fn open_file(&mut self, ctx: &Context, path: PathBuf) {
        self.request(ctx, Command::OpenFile(path));
    }

    pub(super) fn choose_file(&mut self, ctx: &Context, purpose: Purpose) {
        let (study, is_own) = (&self.session.study, self.session.settings.own_file_chooser);
        let folder = study.file.last_folder().or_else(|| self.session.settings.recent_files().first()?.parent());
        let Host { dialogs, is_page, .. } = Host::of(ctx);
        let system = dialogs.filter(|_| is_page || !is_own);
        self.chooser =
            Some((Chooser::new(ctx, &self.session, purpose.file_use(&self.session), folder, system), purpose));
    }

    pub(super) fn print(&self, ctx: &Context, page: String) {
        match Host::of(ctx).printer {
            Some(printer) => printer.print(page, &self.session.notices),
            None => self.session.notices.warn("Leapstone cannot print here."),
        }
    }

    /// Saves the game in Study to its file, or asks for one.
    pub(super) fn save_study(&mut self, ctx: &Context) {
        if self.session.study.file.can_save() {
            self.session.study.write(FileAction::Save)
        } else {
            self.choose_file(ctx, Purpose::SaveStudy)
        }
    }

    pub(super) fn show_chooser(&mut self, ctx: &Context) {
        let Some(choice) = self.chooser.as_mut().and_then(|(chooser, _)| chooser.show(ctx)) else { return };
        let chosen = match (choice, self.chooser.take()) {
            (Choice::File(path), Some((_, purpose))) => Some((path, purpose)),
            (Choice::AddTo(path), _) => Some((path, Purpose::Addition(None))),
            _ => None,
        };
        if let Some((path, purpose)) = chosen {
            let study = &mut self.session.study;
            match purpose {
                Purpose::Open => self.session.open_file(path),
                Purpose::Backup => self.session.back_up(path),
                Purpose::Restore => self.session.restore(path),
                Purpose::SaveStudy => study.write(FileAction::SaveAs(path)),
                Purpose::NewCollection => study.start_collection(path),
                Purpose::Addition(None) => study.write(FileAction::AddTo(path)),
                Purpose::Addition(Some(record)) => study.write(FileAction::AddOtherTo(path, *record)),
                Purpose::Export(records) | Purpose::Repertoire(records) => {
                    study.write(FileAction::Export(path, records))
                }
                Purpose::Lines(side) => study.import_lines(path, side),
                Purpose::Library => study.add_to_library(path, Host::of(ctx).is_page),
                Purpose::ExportAs(format, selection) => study.file.export_as(path, format, selection, &study.game),
                Purpose::Diagram(diagram, format) => study.write(FileAction::Diagram(path, *diagram, format)),
                Purpose::ReviewedCopy => study.file.start_review(path),
                Purpose::ClassTable => _ = self.session.clubroom().map(|room| room.export_class(path)),
                Purpose::Rescue => self.session.persistence.rescue(path),
            }
        }
        ctx.request_repaint();
    }
}
