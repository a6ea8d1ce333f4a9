//! The coach's voice, wherever it speaks: its words, a hint, and the button that plays out a line.

use app::common::{Demos, HintShown};
use coach::lessons::Course;
use coach::puzzles::Puzzle;
use coach::{Cause, Reason, Theme};
use egui::{Button, Color32, Frame, Rect, Ui};
use rules::{GameKind, Side};

use super::command::{Command, Commands};
use crate::kit::theme::CORNER;
use crate::kit::widgets::{announce, button_in, card, equal_parts, link, note};

/// Shows the text, and has screen readers speak it.
pub fn say(ui: &mut Ui, text: &str) {
    if !text.is_empty() {
        ui.label(text);
        announce(ui, &format!("coach {:?}", ui.scope_id()), &format!("Coach: {text}"));
    }
}

/// A [`card`] in another colour: green is for what went well.
pub fn tinted_card(ui: &mut Ui, tint: Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(tint).corner_radius(CORNER + 2).inner_margin(10).show(ui, |ui| {
        ui.take_available_width();
        contents(ui);
    });
}

/// A hint, in words.
pub struct HintCard {
    text: String,
    /// The line that can be played out.
    reason: Option<Reason>,
}

impl HintCard {
    pub fn of(hint: HintShown, game: GameKind, you: Option<Side>) -> HintCard {
        let (text, reason) = match hint {
            HintShown::Thinking => ("Looking for a good move…".to_owned(), None),
            HintShown::Piece(best) => {
                let cell = game.cell_name(best.from());
                (format!("Look at the framed piece, on {cell}. Ask again to see the move."), None)
            }
            HintShown::Move(best, reason) => {
                let why = reason.map(|reason| reason.words(you)).unwrap_or_default();
                (format!("Play {best}. {why}"), reason.filter(|reason| reason.line.len() > 1).cloned())
            }
        };
        HintCard { text, reason }
    }

    pub fn show(&self, ui: &mut Ui, demos: &mut Demos) {
        card(ui, |ui| {
            say(ui, self.text.trim_end());
            if let Some(reason) = &self.reason {
                let [show] = equal_parts(ui);
                demo_button(ui, show, "Show me", reason, demos);
            }
        });
    }
}

/// A button that plays out the reason's line, and while that is on the board, goes back.
pub fn demo_button(ui: &mut Ui, space: Rect, name: &str, reason: &Reason, demos: &mut Demos) {
    let is_shown = demos.shown().is_some_and(|demo| demo.reason == *reason);
    if button_in(ui, space, true, Button::new(if is_shown { "Go back" } else { name })) {
        if is_shown {
            demos.end()
        } else {
            demos.start(reason.clone())
        }
        ui.request_repaint();
    }
}

/// The ways from a cause to its lesson and to its puzzles.
pub fn cause_links(ui: &mut Ui, cause: Cause, game: GameKind, commands: &mut Commands) {
    let has_lesson = game.features().is_taught || Course::of(game).lesson_on(Theme::Cause(cause)).is_some();
    let has_puzzles = game.features().is_taught || !Puzzle::all(game).is_empty();
    let offered = [has_lesson.then_some(Command::LearnAbout(cause)), has_puzzles.then_some(Command::Practise(cause))];
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (14.0, 20.0);
        for command in offered.into_iter().flatten() {
            if link(ui, command.name(), &format!("{}: {}", command.name(), cause.title())) {
                commands.ask(command);
            }
        }
    });
}

pub fn safety_net_switch(ui: &mut Ui, is_on: &mut bool) {
    ui.checkbox(is_on, "Safety net");
    ui.add_space(-8.0);
    note(ui, "In a game, offer to take back a bad mistake before the computer replies.");
}
