//! Study: stepping through a game, trying other moves, writing notes, setting up, and the review.

mod game;
mod graph;
mod retry;
mod review;
mod setup;
mod steps;
mod verdict;

use egui::Ui;

pub use self::game::title;
use self::setup::SetupView;
use super::board::Board;
use super::panels::command::Commands;
use super::panels::move_list::MoveList;
use super::panels::stage;
use crate::session::study::Study;
use crate::store::settings::Look;

pub struct StudyView {
    board: Board,
    /// An exercise has a board of its own, so that starting one is not taken for a step back.
    retry_board: Board,
    moves: MoveList,
    setup: SetupView,
}

impl StudyView {
    pub fn new() -> StudyView {
        let (board, retry_board) = (Board::new("study"), Board::new("retry"));
        StudyView { board, retry_board, moves: MoveList::default(), setup: SetupView::new() }
    }

    pub fn stage(&mut self, ui: &mut Ui, study: &mut Study, look: &Look) {
        if study.setting_up.is_some() {
            return self.setup.stage(ui, study, look);
        }
        if study.drill().is_some() {
            return retry::stage(ui, &mut self.retry_board, study, look);
        }
        if study.demos.shown().is_none() {
            steps::take_keys(ui, study);
        }
        let response = stage::show(ui, &mut self.board, &study.scene(), look);
        stage::steer_demo(ui, &response, &mut study.demos);
        if let Some(chosen) = response.board.played {
            study.try_move(chosen);
        }
    }

    pub fn side(&mut self, ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
        if study.setting_up.is_some() {
            self.setup.side(ui, study, commands);
        } else if study.drill().is_some() {
            retry::side(ui, study);
        } else if study.reviewing().is_some() {
            review::side(ui, study, &mut self.moves, commands);
        } else {
            game::side(ui, study, &mut self.moves, commands);
        }
    }
}
