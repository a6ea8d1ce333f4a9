//! The end of a game, on the board: who won and why, the rating, the coach's word, and what to do next.

use app::play::{CoachComment, Play};
use egui::{Align, Button, Key, Rect, RichText, Ui, Vec2, vec2};

use rules::{GameKind, Side};
use store::settings::{Rival, Speed};

use super::overlay::overlay;
use crate::board::BoardResponse;
use crate::kit::icon::Icon;
use crate::kit::screen::Screen;
use crate::kit::scroll::{is_on_page, pinned};
use crate::kit::theme::{bold, bold_font};
use crate::kit::widgets::{announce, button_in, equal_parts, note, parts, primary, well, wide};
use crate::panels::cheer::{CHEER_SECONDS, cheer};
use crate::panels::coach::cause_links;
use crate::panels::command::{Command, Commands};
use crate::panels::stage::take_key;

/// The last move is left in view for this long.
const BEAT_SECONDS: f32 = 0.5;
const ROOMY_BOARD: f32 = 460.0;

/// Whether the card on this board has room for more than the result. The side panel takes the rest if not.
pub fn is_whole_on(ui: &Ui, board: Rect) -> bool {
    board.height() >= ROOMY_BOARD && !Screen::of(ui).is_compact()
}

/// `age` is the seconds since the board came to rest. `next` is whom Next opponent would bring.
pub fn show(
    ui: &mut Ui,
    shown: &BoardResponse,
    play: &mut Play,
    next: Option<Rival>,
    age: f32,
    speed: Speed,
    commands: &mut Commands,
) {
    let board = shown.rect;
    let (game, age) = (play.game(), if speed == Speed::Off { f32::INFINITY } else { age - BEAT_SECONDS });
    let Some(ending) = game.ending() else { return };
    let is_cheered = ending.winner().is_some_and(|winner| game.player().is_none_or(|you| you == winner));
    if age < if is_cheered { CHEER_SECONDS } else { 0.0 } {
        ui.request_repaint();
    }
    if age < 0.0 {
        return;
    }
    let status = play.status();
    let mut is_put_away = take_key(ui, Key::Escape) > 0;
    // It leaves the last move in view.
    let is_move_high = shown.last_landing.is_some_and(|landing| landing.y < board.center().y);
    overlay(ui, "result", board, if is_move_high { Align::Max } else { Align::Min }, |ui| {
        let side = Screen::of(ui).target(28.0);
        let corner = Rect::from_center_size(ui.max_rect().right_top() + vec2(-6.0, 6.0), Vec2::splat(side));
        is_put_away |= Icon::Close.button_in(ui, corner, "See the board", true, false);
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(RichText::new(&status.headline).font(bold_font(24.0)));
            ui.label(&status.detail);
            if let Some(news) = play.rating_news().or_else(|| play.score_words()) {
                ui.add_space(4.0);
                ui.label(RichText::new(&news).weak());
                announce(ui, "rating", &news);
            }
        });
        if is_whole_on(ui, board) {
            what_next(ui, play, next, commands);
        }
    });
    if is_cheered && age < CHEER_SECONDS {
        cheer(ui, board, age / CHEER_SECONDS);
    }
    if is_put_away {
        play.put_result_away();
    }
}

/// The coach's word, and the buttons.
pub fn what_next(ui: &mut Ui, play: &Play, next: Option<Rival>, commands: &mut Commands) {
    play.coach_comment().into_iter().for_each(|word| coach_comment(ui, word, play.game().kind(), commands));
    play.departure.iter().for_each(|departure| _ = note(ui, departure));
    buttons(ui, play, next, commands);
}

fn coach_comment(ui: &mut Ui, word: CoachComment, game: GameKind, commands: &mut Commands) {
    well(ui).inner_margin(10).show(ui, |ui| {
        ui.take_available_width();
        // As tall while the coach thinks as afterwards, or the buttons would move under the pointer.
        if !is_on_page(ui) {
            ui.set_min_height(100.0);
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        note(ui, if matches!(word, CoachComment::WorkOn(_)) { "One thing to work on" } else { "From the coach" });
        match word {
            CoachComment::Thinking => _ = ui.weak("Going over the game…"),
            CoachComment::Summary(summary) => _ = ui.label(summary),
            CoachComment::WorkOn(cause) => {
                ui.label(bold(cause.title()));
                ui.label(RichText::new(cause.advice()).size(13.0));
                cause_links(ui, cause, game, commands);
            }
        }
    });
}

fn buttons(ui: &mut Ui, play: &Play, next: Option<Rival>, commands: &mut Commands) {
    let (game, career) = (play.game(), play.career());
    let has_won = game.ending().is_some_and(|ending| ending.winner() == game.player());
    let moves_on = next.is_some_and(|next| has_won || next == Rival::YourMatch);
    let button =
        |ui: &Ui, name: &str, is_main: bool| if is_main { primary(ui, name) } else { Button::new(name.to_owned()) };
    ui.spacing_mut().item_spacing.y = 6.0;
    let is_entered = take_key(ui, Key::Enter) > 0;
    pinned(ui, |ui| {
        let is_named = |side| game.saved().seats[side].name().is_some();
        if game.player().is_none() && Side::BOTH.into_iter().any(is_named) {
            for (space, side) in equal_parts::<2>(ui).into_iter().zip(Side::BOTH) {
                let name = Button::new(format!("Review for {}", game.name_of(side)));
                commands.extend(button_in(ui, space, play.can_review(), name).then_some(Command::ReviewFor(side)));
            }
            let (name, command) = match game.round() {
                Some(_) => ("Back to the tournament", Command::Club),
                None => (Command::Rematch.name(), Command::Rematch),
            };
            return commands.extend((wide(ui, primary(ui, name)) || is_entered).then_some(command));
        }
        let [rematch, review, onward] = if is_on_page(ui) {
            parts(ui, [1.0, 0.85, 1.55 * f32::from(next.is_some())])
        } else {
            let [rematch, review] = equal_parts(ui);
            [rematch, review, if next.is_some() { equal_parts::<1>(ui)[0] } else { Rect::NOTHING }]
        };
        if button_in(ui, rematch, true, button(ui, Command::Rematch.name(), !moves_on)) || is_entered && !moves_on {
            commands.ask(Command::Rematch);
        }
        if button_in(ui, review, play.can_review(), Button::new("Review")) {
            commands.ask(Command::Review);
        }
        if button_in(ui, onward, true, button(ui, "Next opponent", moves_on)) || is_entered && moves_on {
            commands.extend(next.map(Command::SetRival));
        }
    });
    let Some(opponent) = next.and_then(|next| career.opponent_for(next)) else { return };
    let rating = career.rating_of(opponent).map_or(String::new(), |rating| format!(", rated {rating}"));
    ui.add_space(-3.0);
    ui.vertical_centered(|ui| note(ui, format!("Next is {opponent}{rating}.")));
}
