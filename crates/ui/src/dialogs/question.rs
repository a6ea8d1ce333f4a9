//! Asking before a command gives something up.

use egui::{Button, Context, RichText, Ui};
use store::Aid;

use crate::kit::scroll::pinned;
use crate::kit::sheet::{default_button, sheet};
use crate::kit::widgets::{button_in, equal_parts};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    NewGame,
    /// A game of the open collection.
    DeleteListed,
    Resign,
    ErasePlayer,
    /// Whether to go on with the first help in a rated game.
    Aid(Aid),
    SaveChanges,
    /// Whether to save the changes to another file, once a save has failed.
    SaveElsewhere,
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
            Question::Resign => plain("Resign this game?", "Your opponent will win it.", "Resign game", "Keep playing"),
            Question::ErasePlayer => plain(
                "Erase this player for good?",
                "Their games, ratings and progress cannot then be brought back.",
                "Erase player",
                "Keep them",
            ),
            Question::Aid(Aid::Hint) => plain(
                "Take a hint?",
                "This will become a practice game, which does not count towards your rating.",
                "Take the hint",
                "Keep it rated",
            ),
            Question::Aid(_) => Wording {
                title: "Get help with the game in play?",
                yes: "Get help",
                ..Question::Aid(Aid::Hint).wording()
            },
            Question::DeleteListed => plain(
                "Delete this game?",
                "It will be taken out of the file. Undo, under the list, brings it back.",
                "Delete game",
                "Keep it",
            ),
            Question::DropSetup => plain(
                "Discard your position?",
                "You have not finished setting up a position in Study.",
                "Discard position",
                "Keep it",
            ),
            Question::SaveChanges => Wording {
                title: "Save your changes?",
                text: "The game in Study has changes that are not in a file.",
                yes: "Discard",
                no: "Cancel",
                save: Some("Save"),
            },
            Question::SaveElsewhere => Wording { save: Some("Save as…"), ..Question::SaveChanges.wording() },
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

    /// Shows the question, and returns the answer once there is one. `detail` says which game it is about, or why the
    /// last answer did not work.
    pub fn ask(self, ctx: &Context, detail: Option<RichText>) -> Option<Answer> {
        let (wording, mut answer) = (self.wording(), None);
        let stays = sheet(ctx, wording.title, 340.0, |ui| {
            ui.label(wording.text);
            detail.into_iter().for_each(|detail| _ = ui.label(detail));
            ui.add_space(6.0);
            let (yes, no) = ((wording.yes, Answer::Yes), (wording.no, Answer::No));
            answer = pinned(ui, |ui| match wording.save {
                Some(save) => buttons(ui, [yes, no, (save, Answer::SaveFirst)]),
                // Enter must give nothing up. The game that a new one replaces is kept, and help loses no work.
                None if matches!(self, Question::NewGame | Question::Aid(_)) => buttons(ui, [no, yes]),
                None => buttons(ui, [yes, no]),
            });
        });
        answer.or((!stays).then_some(Answer::No))
    }
}

/// A row of answers. Enter gives the last.
fn buttons<const N: usize>(ui: &mut Ui, answers: [(&str, Answer); N]) -> Option<Answer> {
    let (spaces, mut given) = (equal_parts::<N>(ui), None);
    for (place, (space, (name, answer))) in spaces.into_iter().zip(answers).enumerate() {
        let is_pressed = if place + 1 == N {
            default_button(ui, space, name)
        } else {
            button_in(ui, space, true, Button::new(name))
        };
        given = given.or(is_pressed.then_some(answer));
    }
    given
}
