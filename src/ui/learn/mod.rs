//! Learn: the list of lessons and puzzles, a page to read, and the exercise under way.

mod menu;
mod wording;

use egui::Ui;

use super::board::Board;
use super::panels::exercise::{self, Exit};
use super::panels::rules::RulesPage;
use crate::coach::lessons::Page;
use crate::session::learn::Learn;
use crate::store::settings::Look;

pub struct LearnView {
    board: Board,
    rules: RulesPage,
    /// What is shown in place of the rules, while there is no exercise.
    page: Option<&'static Page>,
}

impl LearnView {
    pub fn new() -> LearnView {
        LearnView { board: Board::new("learn"), rules: RulesPage::new("Learn"), page: None }
    }

    pub fn side(&mut self, ui: &mut Ui, learn: &mut Learn, safety_net: &mut bool) {
        match learn.practice().and_then(wording::of).zip(learn.drill_mut()) {
            Some((wording, drill)) => {
                let exit = exercise::side(ui, drill, &wording);
                take_exit(learn, exit);
            }
            None => menu::show(ui, learn, &mut self.page, safety_net),
        }
    }

    pub fn stage(&mut self, ui: &mut Ui, learn: &mut Learn, look: &Look) {
        self.page.take_if(|page| page.game != learn.kind());
        match (learn.scene().zip(learn.drill_mut()), self.page) {
            (Some((scene, drill)), _) => {
                let exit = exercise::stage(ui, &mut self.board, &scene, look, drill);
                take_exit(learn, exit);
            }
            (None, Some(page)) => menu::page(ui, page),
            (None, None) => self.rules.page(ui, learn.kind(), *look),
        }
    }
}

fn take_exit(learn: &mut Learn, exit: Option<Exit>) {
    match exit {
        Some(Exit::GoOn) => learn.go_on(),
        Some(Exit::Leave) => learn.leave_practice(),
        None => {}
    }
}
