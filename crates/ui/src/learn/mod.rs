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
use egui::Ui;
use store::settings::Look;

use self::contents::Page;
use super::board::Board;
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
            ui.spacing_mut().item_spacing.y = 4.0;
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
        if self.page.title(learn).is_empty() {
            self.page = Page::Overview;
        }
        let title = match self.page {
            Page::Overview => format!("Learn {}", learn.kind().title().replace("Checkers", "checkers")),
            Page::Rules => RulesPage::title(learn.kind()),
            page => page.title(learn).to_owned(),
        };
        let mut chosen = None;
        column(ui, &title, |ui| chosen = self.page(ui, learn, look, commands));
        if let Some(activity) = chosen {
            learn.start(activity);
            ui.request_repaint();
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

fn take_exit(learn: &mut Learn, exit: Option<Exit>) {
    match exit {
        Some(Exit::GoOn) => learn.go_on(),
        Some(Exit::Leave) => learn.leave_practice(),
        None => {}
    }
}
