//! Study: stepping through a game, trying other moves, writing notes, analysis, the explorer, problems, setting up, the
//! review and the repertoire.

mod analysis;
mod explorer;
mod game;
mod grades;
mod graph;
mod lines;
mod notes;
mod problem;
mod retry;
mod review;
mod setup;
mod steps;
mod summary;
mod tabs;
mod verdict;

use app::study::Study;
use egui::{Ui, Vec2, vec2};
use rules::Move;
use store::settings::Look;

use self::setup::SetupView;
use self::tabs::Tabs;
use super::board::Board;
use super::kit::screen::Screen;
use super::panels::command::Commands;
use super::panels::move_list::MoveList;
use super::panels::{exercise, stage};

pub use self::game::title;
pub use self::lines::{count_of, numbered_move};

/// The least window with room for a second panel, on the board's other side.
const SMALLEST_DESK: Vec2 = vec2(980.0, 600.0);

pub struct StudyView {
    board: Board,
    /// An exercise has a board of its own, so that starting one is not taken for a step back.
    retry_board: Board,
    moves: MoveList,
    setup: SetupView,
    tabs: Tabs,
    /// The part of a line that the side panel has just seen pointed at.
    pointed: Option<Vec<Move>>,
}

impl StudyView {
    pub fn new() -> StudyView {
        let (board, retry_board) = (Board::new("study"), Board::new("retry"));
        StudyView {
            board,
            retry_board,
            moves: MoveList::default(),
            setup: SetupView::new(),
            tabs: Tabs::default(),
            pointed: None,
        }
    }

    pub fn stage(&mut self, ui: &mut Ui, study: &mut Study, look: &Look) {
        if study.setting_up.is_some() {
            return self.setup.stage(ui, study, look);
        }
        if study.drill().is_some() || study.problems.solving.is_some() {
            return self.exercise_stage(ui, study, look);
        }
        if study.demos.shown().is_none() {
            steps::take_keys(ui, study);
        }
        let scene = self.pointed.take().map_or_else(|| study.scene(), |line| study.scene_after(&line));
        let response = stage::show(ui, &mut self.board, &scene, look);
        stage::steer_demo(ui, &response, &mut study.demos);
        if let Some(chosen) = response.board.played {
            study.try_move(chosen);
        }
    }

    pub fn has_room_for_desk(ui: &Ui) -> bool {
        !Screen::of(ui).suits_fingers() && (ui.content_rect().size() - SMALLEST_DESK).min_elem() >= 0.0
    }

    pub fn has_desk_open(study: &Study) -> bool {
        let is_wanted = study.analysis.is_on || study.explorer.is_on();
        study.is_desk && is_wanted && study.shows_game() && study.reviewing().is_none()
    }

    /// Analysis over the explorer, or whichever of them is on.
    pub fn desk(&mut self, ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
        const ANALYSIS_SHARE: f32 = 0.46;
        ui.spacing_mut().item_spacing.y = 6.0;
        if study.analysis.is_on {
            let share = if study.explorer.is_on() { ANALYSIS_SHARE } else { 1.0 };
            self.pointed = analysis::show(ui, study, (share * ui.available_height()).floor());
            ui.add_space(4.0);
        }
        if study.explorer.is_on() {
            explorer::show(ui, study, ui.available_height(), commands);
        }
    }

    pub fn side(&mut self, ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
        if study.setting_up.is_some() {
            self.setup.side(ui, study, commands);
        } else if study.problems.solving.is_some() {
            problem::side(ui, &mut study.problems, &study.file, study.game.names, commands);
        } else if study.rehearsal.is_some() {
            lines::rehearsal(ui, study, commands);
        } else if let Some((reviewing, game, _)) = study.reviewing_mut().filter(|parts| parts.0.drill().is_some()) {
            retry::side(ui, reviewing, game);
        } else if study.reviewing().is_some() {
            review::side(ui, study, &mut self.moves, commands);
        } else if Screen::of(ui).suits_fingers() {
            self.tabs.show(ui, study, &mut self.moves, commands);
        } else {
            self.pointed = game::side(ui, study, &mut self.moves, commands);
        }
    }

    fn exercise_stage(&mut self, ui: &mut Ui, study: &mut Study, look: &Look) {
        let scene = study.scene();
        let Some(drill) = study.drill_mut() else {
            stage::show(ui, &mut self.retry_board, &scene, look);
            return;
        };
        let exit = exercise::stage(ui, &mut self.retry_board, &scene, look, drill);
        if study.rehearsal.is_some() {
            return lines::take_exit(study, exit);
        }
        match study.reviewing_mut() {
            Some((reviewing, game, _)) => retry::take_exit(reviewing, game, exit),
            None => problem::take_exit(&mut study.problems, &study.file, exit),
        }
    }
}
