//! Play: the board, the opponent, the moves, and what can be done in a game.

mod advice;

use egui::{Button, Frame, Panel, Ui};

use super::board::Board;
use super::kit::theme::bold;
use super::kit::widgets::{button_in, card, equal_parts, primary, wide};
use super::panels::command::{Command, Commands};
use super::panels::move_list::MoveList;
use super::panels::{analysis, matchup, stage};
use crate::session::common::draw_counts;
use crate::session::play::Play;
use crate::store::settings::Look;

pub struct PlayView {
    pub(super) board: Board,
    moves: MoveList,
}

impl PlayView {
    pub fn new() -> PlayView {
        PlayView { board: Board::new("play"), moves: MoveList::default() }
    }

    pub fn stage(&mut self, ui: &mut Ui, play: &mut Play, look: &Look) {
        let response = stage::show(ui, &mut self.board, &play.scene(), look);
        stage::steer_demo(ui, &response, &mut play.demos);
        stage::focus_on_arrow(ui, &self.board);
        if let Some(chosen) = response.board.played {
            play.make_move(chosen);
        }
    }

    pub fn side(&mut self, ui: &mut Ui, play: &mut Play, commands: &mut Commands) {
        let mut wanted = play.game().opponent();
        matchup::opponent(ui, &mut wanted);
        if wanted != play.game().opponent() {
            commands.ask(Command::SetOpponent(wanted));
        }
        pending(ui, play, commands);
        advice::show(ui, play, commands);
        let bottom = Panel::bottom("play buttons").frame(Frame::NONE).show_separator_line(false);
        bottom.show(ui, |ui| buttons(ui, play, commands));
        if play.analysis.is_on {
            let chosen = analysis::list(ui, play.analysis.of(play.game().history()), 0.45 * ui.available_height());
            chosen.into_iter().for_each(|chosen| play.make_move(chosen));
        }
        self.moves.show(ui, play.game().record(), play.game().at(), false);
    }
}

/// Whatever waits for the player, besides a move.
fn pending(ui: &mut Ui, play: &mut Play, commands: &mut Commands) {
    if play.game().ending().is_some() {
        card(ui, |ui| {
            ui.label(bold("Game over"));
            if wide(ui, primary(ui, "Play again")) {
                commands.ask(Command::NewGame);
            }
            commands.buttons(ui, [(Command::Review, play.can_review())]);
            play.suggestion().into_iter().for_each(|suggestion| advice::suggestion(ui, suggestion, commands));
        });
    } else if play.has_offer_to_answer() {
        card(ui, |ui| {
            ui.label(bold("Call it a draw?"));
            let [accept, decline] = equal_parts(ui);
            for (space, button, answer) in
                [(accept, primary(ui, "Accept"), true), (decline, Button::new("Play on"), false)]
            {
                if button_in(ui, space, true, button) {
                    play.answer_offer(answer);
                }
            }
        });
    } else if play.engine_has_failed() {
        if wide(ui, primary(ui, "Ask the computer again")) {
            play.retry_engine();
        }
    } else {
        for count in draw_counts(play.game().history()) {
            card(ui, |ui| _ = ui.small(count));
        }
    }
}

fn buttons(ui: &mut Ui, play: &Play, commands: &mut Commands) {
    let game = play.game();
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add_space(8.0);
    let hint = (Command::Hint, play.can_hint());
    commands.buttons(ui, [(Command::Undo, game.can_undo()), (Command::Redo, game.can_redo()), hint]);
    let resign = (Command::Resign, game.is_under_way());
    if game.kind().has_draws() {
        commands.buttons(ui, [(Command::OfferDraw, play.can_offer_draw()), resign]);
    } else {
        commands.buttons(ui, [resign]);
    }
    commands.buttons(ui, [(Command::NewGame, true), (Command::HowToPlay, true)]);
}
