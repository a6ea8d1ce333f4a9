//! Carrying out what is asked of the repertoire and the library.

use egui::Context;

use super::app::App;
use super::files::Purpose;
use super::sheets::Dialog;
use crate::dialogs::library::LibraryPage;
use crate::dialogs::repertoire::RepertoirePage;
use crate::host::Host;
use crate::panels::preparation::Preparation;

impl App {
    pub(super) fn prepare(&mut self, ctx: &Context, preparation: Preparation) {
        let study = &mut self.session.study;
        match preparation {
            Preparation::Repertoire => {
                study.refresh_preparation();
                self.dialog = Some(Dialog::Repertoire(RepertoirePage::default()));
            }
            Preparation::OpenLines(place) => study.open_lines(place.0, place.1.as_ref()),
            Preparation::Drill(among) => study.rehearse(among),
            Preparation::Import(side) => self.choose_file(ctx, Purpose::Lines(side)),
            Preparation::Export(side) => {
                let records = study.repertoire.to_records(study.game.record().game(), side);
                self.choose_file(ctx, Purpose::Repertoire(records));
            }
            Preparation::Library => {
                study.refresh_preparation();
                self.dialog = Some(Dialog::Library(LibraryPage::of(&study.library)));
            }
            Preparation::AddToLibrary(Some(path)) => study.add_to_library(path, Host::of(ctx).is_page),
            Preparation::AddToLibrary(None) => self.choose_file(ctx, Purpose::Library),
        }
    }
}
