//! Play: the board with its two players, and the side panel.

mod advice;
mod hands;
mod overlay;
mod people;
mod result;
mod side;
mod welcome;

use app::play::Play;
use egui::{Rect, Ui, Vec2, vec2};
use store::settings::{Look, Matchup, Rival};

use super::board::Board;
use super::kit::icon::Icon;
use super::kit::screen::Screen;
use super::panels::command::{Command, Commands};
use super::panels::move_list::MoveList;
use super::panels::stage;
use crate::host::Host;

/// What Play's view needs to know from outside the mode.
pub struct PlayContext {
    /// The choices for the next game.
    pub matchup: Matchup,
    pub next_rival: Option<Rival>,
    pub is_newcomer: bool,
    /// Whether the board has the window to itself.
    pub is_folded: bool,
}

pub struct PlayView {
    pub(super) board: Board,
    moves: MoveList,
    /// When the last move of a game that has just ended came to rest.
    ended_at: Option<f64>,
    /// Whether the board has room for all that the end of a game brings.
    is_roomy: bool,
}

impl PlayView {
    pub fn new() -> PlayView {
        PlayView { board: Board::new("play"), moves: MoveList::default(), ended_at: None, is_roomy: true }
    }

    pub fn stage(&mut self, ui: &mut Ui, play: &mut Play, context: &PlayContext, look: &Look, commands: &mut Commands) {
        let response = stage::show(ui, &mut self.board, &play.scene(), look);
        stage::steer_demo(ui, &response, &mut play.demos);
        stage::focus_on_arrow(ui, &self.board);
        commands.extend(response.asks_for_players.then_some(Command::Players));
        let side = Screen::of(ui).target(32.0);
        let corner = Rect::from_min_size(ui.max_rect().right_top() + vec2(-side - 10.0, 8.0), Vec2::splat(side));
        if context.is_folded && Icon::Unfold.button_in(ui, corner, "Show the moves", true, false) {
            commands.ask(Command::MoveList);
        }
        self.is_roomy = result::is_whole_on(ui, response.board.rect);
        hands::show(ui, response.board.rect, play);
        self.ended_at =
            (play.is_result_shown() && !self.board.is_animating()).then(|| self.ended_at.unwrap_or(ui.time()));
        if let Some(age) = self.ended_at.map(|ended_at| (ui.time() - ended_at) as f32) {
            result::show(ui, &response.board, play, context.next_rival, age, Host::of(ui).speed(look.speed), commands);
        }
        if let Some(chosen) = response.board.played {
            play.make_move(chosen);
        }
    }

    pub fn side(&mut self, ui: &mut Ui, play: &mut Play, context: &PlayContext, commands: &mut Commands) {
        side::show(ui, play, context, self.has_ending_at_side(play), &mut self.moves, commands);
    }

    /// Whether the side panel has something that the player must see, even if they have folded it away.
    pub fn needs_side_panel(&self, play: &Play) -> bool {
        self.has_ending_at_side(play) || side::has_news(play)
    }

    fn has_ending_at_side(&self, play: &Play) -> bool {
        play.game().ending().is_some() && !(play.is_result_shown() && self.is_roomy)
    }
}
