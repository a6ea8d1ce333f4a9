//! The reference library: a search among its games, and its files.

use app::study::{Holding, ReferenceLibrary, Study};
use egui::{Rect, RichText, ScrollArea, Ui, Vec2, vec2};
use rules::{Position, SideNames};

use super::game_search;
use super::games::{Row, count_text, game_row, listing};
use crate::host::Host;
use crate::kit::icon::Icon;
use crate::kit::screen::FINGER;
use crate::kit::scroll::{self, pinned};
use crate::kit::sheet::list_height;
use crate::kit::theme::Palette;
use crate::kit::widgets::{note, primary, segmented, stacked_row, well, wide};
use crate::panels::command::{Command, Commands};
use crate::panels::preparation::Preparation;

pub struct LibraryPage {
    shows_files: bool,
}

impl LibraryPage {
    pub fn of(library: &ReferenceLibrary) -> LibraryPage {
        LibraryPage { shows_files: library.files().is_empty() }
    }

    /// `board` is the position that a search by position starts from.
    pub fn show(&mut self, ui: &mut Ui, study: &mut Study, board: &Position, commands: &mut Commands) {
        let top = ui.cursor().top();
        if !study.library.files().is_empty() {
            let tabs = [(false, "Games"), (true, "Files")];
            self.shows_files = segmented(ui, ui.available_width(), self.shows_files, &tabs).unwrap_or(self.shows_files);
        }
        if self.shows_files || study.library.files().is_empty() {
            files(ui, study, commands);
        } else {
            games(ui, top, &mut study.library, board, study.game.names, commands);
        }
    }
}

fn games(
    ui: &mut Ui,
    top: f32,
    library: &mut ReferenceLibrary,
    board: &Position,
    names: SideNames,
    commands: &mut Commands,
) {
    let opens_first = game_search::show(ui, &mut library.catalogue, board, names);
    let list = &library.catalogue;
    let mut clicked = list.found().first().copied().filter(|_| opens_first);
    let height = list_height(ui, 62.0 + ui.cursor().top() - top);
    let sorted = listing(ui, list, names, height, None, |ui, columns, index| {
        if game_row(ui, list, columns, index, Row::default()).is_some_and(|row| row.clicked()) {
            clicked = Some(index);
        }
    });
    pinned(ui, |ui| {
        note(ui, if library.is_reading() { "Going through the games…".to_owned() } else { count_text(list) })
    });
    commands.extend(clicked.and_then(|index| library.open(index)).map(|game| Command::StudyOpened(Box::new(game))));
    sorted.into_iter().for_each(|column| library.catalogue.sort_by(column));
}

fn files(ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
    let keeping = if Host::of(ui).is_page {
        "This browser keeps a copy of each."
    } else {
        "They are read where they are, and never changed."
    };
    note(
        ui,
        format!(
            "These files stay in the explorer, and say how often each reply to your repertoire is played. {keeping}"
        ),
    );
    let (library, mut removed) = (&study.library, None);
    if !library.files().is_empty() {
        well(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            scroll::part(ui, ScrollArea::vertical().max_height(list_height(ui, 130.0)), |ui| {
                for (place, file) in library.files().iter().enumerate() {
                    if ui.push_id(place, |ui| file_row(ui, &file.name(), library.holding(place))).inner {
                        removed = Some(file.path.clone());
                    }
                }
            });
        });
    }
    removed.into_iter().for_each(|path| study.remove_from_library(&path));
    let add = Preparation::AddToLibrary(None);
    commands.extend(pinned(ui, |ui| wide(ui, primary(ui, add.name()))).then(|| add.into()));
}

/// Says whether it is to leave the library.
fn file_row(ui: &mut Ui, name: &str, holding: Holding) -> bool {
    let games = |count: usize| if count == 1 { "1 game".to_owned() } else { format!("{count} games") };
    let (mut title, detail) = (
        RichText::new(name),
        match holding {
            Holding::Reading(done) => format!("Reading… {:.0}%", 100.0 * done),
            Holding::Unreadable(reason) => app::common::heading(reason),
            Holding::Games { count, repeated: 0 } => games(count),
            Holding::Games { count, repeated } => format!("{}, {repeated} already in a file above", games(count)),
        },
    );
    if matches!(holding, Holding::Unreadable(_)) {
        title = title.color(Palette::of(ui).warning);
    }
    let row = stacked_row(ui, false, [title, "".into()], &[&detail], FINGER).rect;
    let corner = Rect::from_center_size(row.right_center() - vec2(FINGER / 2.0, 0.0), Vec2::splat(FINGER));
    Icon::Close.button_in(ui, corner, &format!("Take {name} out of the library"), true, false)
}
