//! An exercise: its board, and the panel that asks and answers.

use egui::{Button, Frame, Key, Panel, ScrollArea, Sides, Ui};

use super::coach::{HintCard, demo_button, say};
use super::command::Command;
use super::stage;
use crate::coach::exercise::Ruling;
use crate::session::common::{Drill, Phase, Scene};
use crate::store::settings::Look;
use crate::ui::board::Board;
use crate::ui::kit::icon::Icon;
use crate::ui::kit::theme::bold;
use crate::ui::kit::widgets::{button_in, card, equal_parts, note, primary, wide};

/// What the panel says of an exercise.
pub struct Wording {
    pub title: String,
    pub subtitle: String,
    pub task: String,
    /// After a wrong move that the coach has no words for.
    pub nudge: &'static str,
    /// At the end, before the coach's reason and after it.
    pub praise: &'static str,
    pub afterword: &'static str,
    /// The buttons that lead on when it is done, that lead on before then, and that close it.
    pub next: &'static str,
    pub skip: &'static str,
    pub leave: &'static str,
}

/// How the learner wants to get out of an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    GoOn,
    Leave,
}

pub fn stage(ui: &mut Ui, board: &mut Board, scene: &Scene, look: &Look, drill: &mut Drill) -> Option<Exit> {
    let pressed = |key: Key| ui.input(|input| input.key_pressed(key));
    let goes_on = stage::has_keyboard(ui) && (pressed(Key::Enter) || pressed(Key::Space));
    let response = stage::show(ui, board, scene, look);
    let is_wrong = drill.phase() == Phase::Ruled(Ruling::Wrong);
    // After a wrong move, a click on the board is for another try.
    if !is_wrong || response.board.clicked.is_none() {
        stage::steer_demo(ui, &response, &mut drill.demos);
    }
    if drill.is_asking() {
        stage::focus_on_arrow(ui, board);
    }
    let mut exit = None;
    match (response.board.played, drill.phase()) {
        (Some(chosen), _) => drill.attempt(chosen),
        (_, Phase::Ruled(Ruling::Wrong)) if goes_on || response.board.clicked.is_some() => drill.try_again(),
        (_, Phase::Ruled(Ruling::Done)) if goes_on => exit = Some(Exit::GoOn),
        _ => return None,
    }
    ui.request_repaint();
    exit
}

pub fn side(ui: &mut Ui, drill: &mut Drill, wording: &Wording) -> Option<Exit> {
    let title = |ui: &mut Ui| ui.add(egui::Label::new(bold(&wording.title).size(16.0)).truncate());
    let is_closed = Sides::new().shrink_left().show(ui, title, |ui| Icon::Close.button(ui, wording.leave)).1;
    ui.add_space(-10.0);
    note(ui, &wording.subtitle);

    let buttons = Panel::bottom("drill buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        let [hint, skip] = equal_parts(ui);
        if button_in(ui, hint, drill.can_hint(), Button::new(Command::Hint.name())) {
            drill.ask_hint();
        }
        button_in(ui, skip, !drill.is_done(), Button::new(wording.skip))
    });
    let contents = ScrollArea::vertical().id_salt("drill").auto_shrink(false).show(ui, |ui| {
        ui.label(&wording.task);
        let goes_on = answer(ui, drill, wording);
        let hint = drill.hint().map(|hint| HintCard::of(hint, drill.game().start().game(), Some(drill.learner())));
        hint.into_iter().for_each(|hint| hint.show(ui, &mut drill.demos));
        goes_on
    });
    is_closed.then_some(Exit::Leave).or((buttons.inner || contents.inner).then_some(Exit::GoOn))
}

/// What the coach says of the last move. Returns whether the learner asked to go on.
fn answer(ui: &mut Ui, drill: &mut Drill, wording: &Wording) -> bool {
    let Some(answer) = drill.answer().cloned() else { return false };
    let why = answer.reason.as_ref().map(|reason| reason.words(Some(drill.learner()))).unwrap_or_default();
    let sentences =
        |parts: &[&str]| parts.iter().filter(|part| !part.is_empty()).copied().collect::<Vec<_>>().join(" ");
    let mut goes_on = false;
    match drill.phase() {
        Phase::Ruled(Ruling::Wrong) => card(ui, |ui| {
            say(ui, &sentences(&[&answer.remark, if why.is_empty() { wording.nudge } else { &why }]));
            if wide(ui, primary(ui, "Try again")) {
                drill.try_again();
            }
        }),
        Phase::Ruled(Ruling::Done) => card(ui, |ui| {
            say(ui, &sentences(&[wording.praise, &why, wording.afterword]));
            goes_on = wide(ui, primary(ui, wording.next));
            if let Some(reason) = answer.reason.as_ref().filter(|reason| reason.line.len() > 1) {
                let [show] = equal_parts(ui);
                demo_button(ui, show, "Play it out", reason, &mut drill.demos);
            }
        }),
        _ if !answer.remark.is_empty() => _ = note(ui, &answer.remark),
        Phase::Asking => say(ui, "Right so far. Now the next move."),
        _ => {}
    }
    goes_on
}
