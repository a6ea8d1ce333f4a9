//! The coach's cards in Play: a hint, and the safety net's offer.

use app::play::Play;
use egui::{Button, Ui};

use crate::kit::screen::Screen;
use crate::kit::scroll::pinned;
use crate::kit::theme::bold;
use crate::kit::widgets::{button_in, card, equal_parts, note, parts, primary};
use crate::panels::coach::{HintCard, demo_button, say};
use crate::panels::command::{Command, Commands};

pub fn show(ui: &mut Ui, play: &mut Play, commands: &mut Commands) {
    let you = play.game().player();
    if let Some(reason) = play.caught_blunder().cloned() {
        card(ui, |ui| {
            ui.label(bold("That looks like a mistake"));
            // What the move misses would give the better one away, so that waits until its line is asked for.
            let is_told = reason.is_refutation() || play.demos.shown().is_some();
            say(ui, &if is_told { reason.words(you) } else { "There is a much stronger move.".into() });
            reason.footnote().filter(|_| is_told).into_iter().for_each(|footnote| _ = note(ui, footnote));
            pinned(ui, |ui| {
                let [show, keep, back] = if Screen::of(ui).suits_fingers() {
                    parts(ui, [1.0, 0.9, 1.4])
                } else {
                    let ([back], [show, keep]) = (equal_parts(ui), equal_parts(ui));
                    [show, keep, back]
                };
                if button_in(ui, back, true, primary(ui, "Take it back")) {
                    commands.ask(Command::Undo);
                }
                demo_button(ui, show, "Show me", &reason, &mut play.demos);
                if button_in(ui, keep, true, Button::new("Play on")) {
                    play.stand_by_move();
                }
            });
        });
    }
    if let Some(hint) = play.hint().map(|hint| HintCard::of(hint, play.game().kind(), you)) {
        hint.show(ui, &mut play.demos);
    }
}
