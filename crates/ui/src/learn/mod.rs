//! Learn: its pages, and the exercise under way.

mod contents;
mod course;
mod habits;
mod homework;
mod links;
mod lists;
mod offer;
mod overview;

mod progress;
mod tallies;
mod wording;

use app::Mode;
use app::career::Career;
use app::common::game_name;
use app::learn::{Activity, Learn, Practice, Subject, Suggestion};
use egui::{Label, RichText, ScrollArea, Ui};
use store::settings::{Look, Speed};

use self::contents::Page;
use super::board::Board;
use super::host::Host;
use super::kit::icon::Icon;
use super::kit::scroll;
use super::kit::widgets::{announce, link};
use super::panels::cheer::{CHEER_SECONDS, cheer};
use super::panels::command::{Command, Commands};
use super::panels::exercise::{self, Exit};
use super::panels::rules::{RulesPage, column};

pub struct LearnView {
    board: Board,
    /// The small one on a page.
    diagram: Board,
    rules: RulesPage,
    /// What is shown while there is no exercise.
    page: Page,
    /// When the lesson on the board was finished.
    finished_at: Option<f64>,
}

impl LearnView {
    pub fn new() -> LearnView {
        let (board, diagram) = (Board::new("learn"), Board::new("offer"));
        LearnView { board, diagram, rules: RulesPage::new("Learn"), page: Page::Overview, finished_at: None }
    }

    pub fn side(&mut self, ui: &mut Ui, learn: &mut Learn, safety_net: &mut bool, commands: &mut Commands) {
        let panel =
            learn.practice().and_then(|practice| Some((wording::of(learn, practice)?, links::of(learn, practice))));
        let Some(((wording, links), drill)) = panel.zip(learn.drill_mut()) else {
            return contents::show(ui, learn, &mut self.page, safety_net);
        };
        let mut followed = None;
        let exit = exercise::side(ui, drill, &wording, |ui| {
            ui.spacing_mut().item_spacing.y = if scroll::is_on_page(ui) { 0.0 } else { 4.0 };
            followed = links.into_iter().filter(|(words, _)| link(ui, words, words)).last();
        });
        followed.into_iter().for_each(|(_, link)| link.follow(learn, commands));
        take_exit(learn, exit);
    }

    pub fn stage(&mut self, ui: &mut Ui, learn: &mut Learn, career: &Career, look: &Look, commands: &mut Commands) {
        if let Some((scene, drill)) = learn.scene().zip(learn.drill_mut()) {
            let exit = exercise::stage(ui, &mut self.board, &scene, look, drill);
            self.celebrate(ui, learn, look);
            return take_exit(learn, exit);
        }
        self.turn_to_homework(learn);
        let mut chosen = None;
        let title = self.title(learn);
        // Each game's pages are scrolled on their own.
        ui.push_id(learn.kind(), |ui| column(ui, &title, |ui| chosen = self.page(ui, learn, career, look, commands)));
        start(ui, learn, chosen);
    }

    /// The pages with the whole of a compact window. The overview leads to the others, and each of those back to it.
    pub fn alone(
        &mut self,
        ui: &mut Ui,
        learn: &mut Learn,
        career: &Career,
        safety_net: &mut bool,
        look: &Look,
        commands: &mut Commands,
    ) {
        self.turn_to_homework(learn);
        let (title, is_overview, mut chosen) = (self.title(learn), self.is_at_overview(), None);
        if !is_overview {
            ui.add_space(2.0);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                if Icon::Back.button(ui, "Back to Learn") {
                    self.show_overview();
                }
                ui.add(Label::new(RichText::new(&title).heading()).truncate());
            });
            ui.add_space(-6.0);
        }
        let shown = self.page;
        scroll::page(ui, ScrollArea::vertical().id_salt((learn.kind(), self.page)), |ui| {
            ui.add_space(if is_overview { 12.0 } else { 0.0 });
            chosen = ui.scope(|ui| self.page(ui, learn, career, look, commands)).inner;
            if is_overview {
                contents::beyond_the_tiles(ui, learn, &mut self.page, safety_net);
            }
            ui.add_space(12.0);
        });
        if self.page != shown {
            ui.request_repaint();
        }
        start(ui, learn, chosen);
    }

    pub fn is_at_overview(&self) -> bool {
        self.page == Page::Overview
    }

    pub fn show_overview(&mut self) {
        self.page = Page::Overview;
    }

    fn turn_to_homework(&mut self, learn: &mut Learn) {
        if learn.take_homework_news() {
            self.show_overview();
        }
    }

    /// Cheers once, as the last move of a lesson comes to rest.
    fn celebrate(&mut self, ui: &Ui, learn: &Learn, look: &Look) {
        let is_finished = learn.practice().is_some_and(|Practice { subject, drill, .. }| {
            drill.is_done() && matches!(subject, Subject::Lesson { lesson, step } if step + 1 == lesson.steps.len())
        });
        self.finished_at = self.finished_at.or((!self.board.is_animating()).then(|| ui.time())).filter(|_| is_finished);
        let progress = self.finished_at.map(|finished_at| (ui.time() - finished_at) as f32 / CHEER_SECONDS);
        if let Some(progress) = progress.filter(|share| *share < 1.0 && Host::of(ui).speed(look.speed) != Speed::Off) {
            cheer(ui, ui.max_rect().shrink(0.1 * ui.max_rect().width()), progress);
            ui.request_repaint();
        }
    }

    /// A page that this game's course does not have gives way to the overview.
    fn title(&mut self, learn: &Learn) -> String {
        if !self.page.exists(learn) {
            self.show_overview();
        }
        match self.page {
            Page::Overview => format!("Learn {}", game_name(learn.kind())),
            Page::Rules => RulesPage::title(learn.kind()),
            page => page.title(learn).to_owned(),
        }
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        learn: &Learn,
        career: &Career,
        look: &Look,
        commands: &mut Commands,
    ) -> Option<Activity> {
        let status = [self.title(learn), tallies::long(self.page, learn, career)];
        announce(ui, "status", status.join(". ").trim_end());
        match self.page {
            Page::Overview => {
                homework::show(ui, learn, commands);
                let suggestion = learn.suggestion();
                let has_nothing_left = matches!(suggestion, Suggestion::Puzzles) && !Page::Puzzles.exists(learn);
                let offer =
                    if has_nothing_left { overview::offer_to_play(learn) } else { overview::offer(learn, suggestion) };
                let is_taken = offer.show(ui, &mut self.diagram, look);
                commands.extend((is_taken && has_nothing_left).then_some(Command::Show(Mode::Play)));
                let daily = overview::daily(ui, learn);
                self.page = overview::tiles(ui, learn, career).unwrap_or(self.page);
                return is_taken.then(|| suggestion.activity()).or(daily);
            }
            Page::Course => return course::show(ui, learn),
            Page::Progress => self.page = progress::show(ui, learn, career, commands).unwrap_or(self.page),
            Page::Puzzles => return lists::puzzles(ui, learn, &mut self.diagram, look),
            Page::Mistakes => return lists::mistakes(ui, learn),
            Page::Endings => return lists::endings(ui, learn),
            Page::Rules => self.rules.show(ui, learn.rules(), *look),
            Page::Reading(place) => lists::reading(ui, learn.course().pages.get(place)?),
        }
        None
    }
}

fn start(ui: &Ui, learn: &mut Learn, chosen: Option<Activity>) {
    if let Some(activity) = chosen {
        learn.start(activity);
        ui.request_repaint();
    }
}

fn take_exit(learn: &mut Learn, exit: Option<Exit>) {
    match exit {
        Some(Exit::GoOn) => learn.go_on(),
        Some(Exit::Leave) => learn.leave_practice(),
        None => {}
    }
}
