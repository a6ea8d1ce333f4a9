//! Asking before a command gives something up.

use egui::{Button, Context};

use crate::ui::kit::sheet::{default_button, sheet};
use crate::ui::kit::widgets::{button_in, equal_parts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    NewGame,
    Resign,
    DeleteGame,
    SaveChanges,
    DropSetup,
    QuitUnsaved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    /// Save, and then go on.
    SaveFirst,
}

struct Wording {
    title: &'static str,
    text: &'static str,
    yes: &'static str,
    no: &'static str,
    save: Option<&'static str>,
}

impl Question {
    fn wording(self) -> Wording {
        let plain = |title, text, yes, no| Wording { title, text, yes, no, save: None };
        match self {
            Question::NewGame => plain(
                "Start a new game?",
                "The game that you are playing will be kept in My games, where you can resume it.",
                "Start new game",
                "Keep playing",
            ),
            Question::Resign => plain("Resign this game?", "It will count as a loss.", "Resign game", "Keep playing"),
            Question::DeleteGame => plain("Delete this game?", "It cannot be brought back.", "Delete game", "Keep it"),
            Question::DropSetup => plain(
                "Discard your position?",
                "You have not finished setting up a position in Study.",
                "Discard position",
                "Keep it",
            ),
            Question::SaveChanges => Wording {
                title: "Save your changes?",
                text: "The game in Study has moves or notes that are not in a file.",
                yes: "Discard",
                no: "Cancel",
                save: Some("Save"),
            },
            Question::QuitUnsaved => Wording {
                title: "Not everything is saved",
                text: "Leapstone cannot write to its own folder, so your latest moves, settings or progress would be \
                       lost. You can save them in another place.",
                yes: "Quit anyway",
                no: "Cancel",
                save: Some("Save as…"),
            },
        }
    }

    /// Shows the question, and returns the answer once there is one.
    pub fn ask(self, ctx: &Context) -> Option<Answer> {
        let (wording, mut answer) = (self.wording(), None);
        let stays = sheet(ctx, wording.title, 340.0, |ui| {
            ui.label(wording.text);
            ui.add_space(6.0);
            let (no, usual, name, meaning) = if let Some(name) = wording.save {
                let [yes, no, save] = equal_parts(ui);
                answer = button_in(ui, yes, true, Button::new(wording.yes)).then_some(Answer::Yes);
                (no, save, name, Answer::SaveFirst)
            } else {
                let [no, yes] = equal_parts(ui);
                (no, yes, wording.yes, Answer::Yes)
            };
            answer = answer.or(button_in(ui, no, true, Button::new(wording.no)).then_some(Answer::No));
            answer = answer.or(default_button(ui, usual, name).then_some(meaning));
        });
        answer.or((!stays).then_some(Answer::No))
    }
}
