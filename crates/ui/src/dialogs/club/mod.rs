//! The club: the class, its tournaments and its homework, as the places of one sheet.

mod class;
mod homework;
mod new_homework;
mod new_tournament;
mod pairings;
mod parts;
pub mod result;
mod tournament;

use app::PlayerList;
use app::club::summary;
use club::Id;
use egui::{Align, Context, Event, RichText, Ui};
use rules::Rules;
use store::settings::Settings;

use self::class::{ClassTable, NameList};
use self::new_homework::NewHomework;
use self::new_tournament::NewTournament;
use self::parts::{body, heading};
use self::tournament::TournamentView;
use super::share::SharePage;
use crate::kit::scroll;
use crate::kit::sheet::wide_default_button;
use crate::kit::widgets::{link, note, segmented, stacked_row, well};
use crate::panels::command::Commands;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Place {
    #[default]
    Class,
    AddNames,
    Board,
    Tournaments,
    NewTournament,
    Tournament(Id),
    AllHomework,
    NewHomework,
    Homework(Id),
    Assign(Id),
    Link(Id),
}

impl Place {
    /// Where Back leads. `None` for a tab.
    fn parent(self) -> Option<Place> {
        match self {
            Place::Class | Place::Tournaments | Place::AllHomework => None,
            Place::AddNames | Place::Board => Some(Place::Class),
            Place::NewTournament | Place::Tournament(_) => Some(Place::Tournaments),
            Place::NewHomework | Place::Homework(_) => Some(Place::AllHomework),
            Place::Assign(id) | Place::Link(id) => Some(Place::Homework(id)),
        }
    }
}

pub struct ClubPage {
    place: Place,
    has_moved: bool,
    shows_bin: bool,
    table: ClassTable,
    names: NameList,
    /// Those of the board to print.
    rules: Rules,
    new_tournament: Option<NewTournament>,
    tournament: TournamentView,
    new_homework: Option<NewHomework>,
    link: Option<SharePage>,
}

/// A line of the list of tournaments, or of homework.
struct Entry {
    place: Place,
    title: String,
    state: String,
    details: [String; 3],
    is_removed: bool,
}

impl ClubPage {
    /// It opens at the tournament or the homework that was last on show, since playing a game closes it.
    pub fn new(ctx: &Context, rules: Rules) -> ClubPage {
        ClubPage {
            place: ctx.data(|data| data.get_temp(bookmark())).unwrap_or_default(),
            has_moved: false,
            shows_bin: false,
            table: ClassTable::new(rules.game()),
            names: NameList::default(),
            rules,
            new_tournament: None,
            tournament: TournamentView::default(),
            new_homework: None,
            link: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, players: &mut PlayerList, settings: &Settings, commands: &mut Commands) {
        // Another window may have been at work meanwhile.
        if ui.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            players.club.survey();
        }
        if std::mem::take(&mut self.has_moved) && scroll::is_on_page(ui) {
            ui.scroll_to_cursor(Some(Align::Max));
        }
        parts::mark_top(ui);
        let left = self.head(ui, players);
        let next = left.or(ui.push_id(self.place, |ui| self.contents(ui, players, settings, commands)).inner);
        if let Some(place) = next {
            (self.place, self.has_moved, self.shows_bin, self.link) = (place, true, false, None);
            (self.new_tournament, self.new_homework, self.tournament) = Default::default();
            let is_lasting = matches!(place, Place::Tournament(_) | Place::Homework(_));
            let kept = if is_lasting { place } else { place.parent().unwrap_or(place) };
            ui.data_mut(|data| data.insert_temp(bookmark(), kept));
            ui.request_repaint();
        }
    }

    /// The tabs, or a title with the way back.
    fn head(&self, ui: &mut Ui, players: &PlayerList) -> Option<Place> {
        let club = players.club.club();
        let (title, subtitle) = match self.place {
            Place::Class | Place::Tournaments | Place::AllHomework => {
                let tabs =
                    [(Place::Class, "Class"), (Place::Tournaments, "Tournaments"), (Place::AllHomework, "Homework")];
                return segmented(ui, ui.available_width(), self.place, &tabs);
            }
            Place::AddNames => ("Add names", "Paste a class list, or type a name a line.".to_owned()),
            Place::Board => ("Print a board", "An empty board to play on, with the rules.".to_owned()),
            Place::NewTournament => ("New tournament", String::new()),
            Place::NewHomework => ("New homework", String::new()),
            Place::Tournament(id) => {
                let Some(tournament) = club.tournament(id) else { return self.place.parent() };
                let plan = &tournament.plan;
                (plan.title.as_str(), [plan.rules.game().title(), plan.system.title(), &tournament.stage()].join(" · "))
            }
            Place::Homework(id) | Place::Assign(id) | Place::Link(id) => {
                let Some(homework) = club.assignment(id).map(|given| &given.homework) else {
                    return self.place.parent();
                };
                (homework.title.as_str(), format!("{} · {}", homework.game.title(), summary(homework)))
            }
        };
        self.place.parent().filter(|_| heading(ui, title, &subtitle))
    }

    fn contents(
        &mut self,
        ui: &mut Ui,
        players: &mut PlayerList,
        settings: &Settings,
        commands: &mut Commands,
    ) -> Option<Place> {
        let room = &mut players.club;
        let Some(class) = room.class() else {
            body(ui, 0, |ui| _ = note(ui, "Reading the players' folders…"));
            return None;
        };
        match self.place {
            Place::Class => self.table.show(ui, class, room.club(), room.today(), settings.checkers(), commands),
            Place::AddNames => self.names.show(ui, players, settings),
            Place::Board => class::board(ui, &mut self.rules, settings, commands),
            Place::Tournaments => {
                let entries = room.club().tournaments.iter().map(|tournament| Entry {
                    place: Place::Tournament(tournament.id),
                    title: tournament.plan.title.clone(),
                    state: tournament.stage(),
                    details: [
                        tournament.plan.rules.game().title().to_owned(),
                        tournament.plan.system.title().to_owned(),
                        format!("{} players", tournament.present().len()),
                    ],
                    is_removed: tournament.is_removed,
                });
                let about = "Run a Swiss or a round robin. Its games are played here, or on real boards.";
                self.list(ui, entries.collect(), about, ("New tournament…", Place::NewTournament))
            }
            Place::AllHomework => {
                let entries = room.club().assignments.iter().map(|assignment| Entry {
                    place: Place::Homework(assignment.homework.id),
                    title: assignment.homework.title.clone(),
                    state: homework::progress(assignment, class),
                    details: [
                        assignment.homework.game.title().to_owned(),
                        summary(&assignment.homework),
                        String::new(),
                    ],
                    is_removed: assignment.is_removed,
                });
                let about =
                    "Choose puzzles or lessons. Then assign them to names here, print them, or hand out a link.";
                self.list(ui, entries.collect(), about, ("New homework…", Place::NewHomework))
            }
            Place::NewTournament => {
                self.new_tournament.get_or_insert_with(|| NewTournament::new(self.rules, room)).show(ui, room, settings)
            }
            Place::Tournament(id) => self.tournament.show(ui, id, room, settings.side_names, commands),
            Place::NewHomework => self
                .new_homework
                .get_or_insert_with(|| NewHomework::new(self.rules.game(), room))
                .show(ui, room, settings.checkers()),
            Place::Homework(id) => homework::show(ui, id, room, commands),
            Place::Assign(id) => homework::assign(ui, id, room),
            Place::Link(id) => {
                let link = self.link.get_or_insert_with(|| SharePage::new(Vec::from_iter(room.link_to(id)), None));
                body(ui, 0, |ui| _ = link.show(ui));
                None
            }
        }
    }

    /// The latest comes first.
    fn list(&mut self, ui: &mut Ui, entries: Vec<Entry>, about: &str, (add, form): (&str, Place)) -> Option<Place> {
        let (removed, mut chosen) = (entries.iter().filter(|entry| entry.is_removed).count(), None);
        let listed: Vec<&Entry> = entries.iter().rev().filter(|entry| entry.is_removed == self.shows_bin).collect();
        body(ui, 1, |ui| {
            if listed.is_empty() {
                ui.add_space(40.0);
                ui.vertical_centered(|ui| ui.label(RichText::new(about).weak()));
                ui.add_space(40.0);
            } else {
                well(ui).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for Entry { place, title, state, details, .. } in listed {
                        let texts = [title.into(), RichText::new(state).weak()];
                        let details = details.each_ref().map(String::as_str);
                        chosen = chosen.or(stacked_row(ui, false, texts, &details, 0.0).clicked().then_some(*place));
                    }
                });
            }
            if removed > 0 {
                let name = if self.shows_bin { "Back to the list".to_owned() } else { format!("Removed ({removed})") };
                self.shows_bin ^= link(ui, &name, &name);
            }
        });
        wide_default_button(ui, add).then_some(form).or(chosen)
    }
}

fn bookmark() -> egui::Id {
    egui::Id::unique("the club's place")
}
