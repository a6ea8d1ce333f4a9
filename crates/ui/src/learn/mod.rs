//! Learn: its pages, and the exercise under way.

mod contents;
mod insight;
mod links;
mod lists;
mod offer;
mod overview;
mod tallies;
mod wording;

use app::learn::{Activity, Learn};
use egui::{Label, RichText, ScrollArea, Ui};
use store::settings::Look;

use self::contents::Page;
use super::board::Board;
use super::kit::icon::Icon;
use super::kit::scroll;
use super::kit::widgets::link;
use super::panels::command::Commands;
use super::panels::exercise::{self, Exit};
use super::panels::rules::{RulesPage, column};

pub struct LearnView {
    board: Board,
    /// The small one on a page.
    diagram: Board,
    rules: RulesPage,
    /// What is shown while there is no exercise.
    page: Page,
}

impl LearnView {
    pub fn new() -> LearnView {
        let (board, diagram) = (Board::new("learn"), Board::new("offer"));
        LearnView { board, diagram, rules: RulesPage::new("Learn"), page: Page::Overview }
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

    pub fn stage(&mut self, ui: &mut Ui, learn: &mut Learn, look: &Look, commands: &mut Commands) {
        if let Some((scene, drill)) = learn.scene().zip(learn.drill_mut()) {
            let exit = exercise::stage(ui, &mut self.board, &scene, look, drill);
            return take_exit(learn, exit);
        }
        let mut chosen = None;
        column(ui, &self.title(learn), |ui| chosen = self.page(ui, learn, look, commands));
        start(ui, learn, chosen);
    }

    /// The pages with the whole of a compact window. The overview leads to the others, and each of those back to it.
    pub fn alone(
        &mut self,
        ui: &mut Ui,
        learn: &mut Learn,
        safety_net: &mut bool,
        look: &Look,
        commands: &mut Commands,
    ) {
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
        scroll::page(ui, ScrollArea::vertical().id_salt(&title), |ui| {
            ui.add_space(if is_overview { 12.0 } else { 0.0 });
            chosen = ui.scope(|ui| self.page(ui, learn, look, commands)).inner;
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

    /// A page that this game's course does not have gives way to the overview.
    fn title(&mut self, learn: &Learn) -> String {
        if self.page.title(learn).is_empty() {
            self.show_overview();
        }
        match self.page {
            Page::Overview => format!("Learn {}", learn.kind().title().replace("Checkers", "checkers")),
            Page::Rules => RulesPage::title(learn.kind()),
            page => page.title(learn).to_owned(),
        }
    }

    fn page(&mut self, ui: &mut Ui, learn: &Learn, look: &Look, commands: &mut Commands) -> Option<Activity> {
        match self.page {
            Page::Overview => {
                let suggestion = learn.suggestion();
                let is_taken = overview::offer(learn, suggestion).show(ui, &mut self.diagram, look);
                self.page = overview::tiles(ui, learn).unwrap_or(self.page);
                insight::show(ui, learn, commands);
                return is_taken.then(|| suggestion.activity());
            }
            Page::Course => return lists::course(ui, learn),
            Page::Puzzles => return lists::puzzles(ui, learn, &mut self.diagram, look),
            Page::Mistakes => return lists::mistakes(ui, learn),
            Page::Endings => return lists::endings(ui, learn),
            Page::Rules => self.rules.show(ui, learn.kind(), *look),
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
