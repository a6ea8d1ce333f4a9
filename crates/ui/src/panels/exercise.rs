//! An exercise: its board, and the panel that asks and answers.

use app::common::{Drill, Phase, Scene};
use coach::Reason;
use coach::exercise::Ruling;
use egui::text::LayoutJob;
use egui::{Button, Frame, Key, Label, Margin, Panel, ScrollArea, Sides, Ui};
use store::settings::Look;

use super::coach::{HintCard, demo_button, say};
use super::command::Command;
use super::stage;
use crate::board::Board;
use crate::kit::icon::Icon;
use crate::kit::screen::Screen;
use crate::kit::scroll;
use crate::kit::theme::{bold_font, enlarge_for_fingers};
use crate::kit::widgets::{button_in, card, equal_parts, note, parts, primary, titled, well};

/// With less room than this, the words that led up to a shown line make way for those that end it.
const ROOMY_PANEL: f32 = 380.0;

/// What the panel says of an exercise.
#[derive(Default)]
pub struct Wording {
    pub title: String,
    pub subtitle: String,
    pub task: String,
    /// `nudge` follows a wrong move that the coach has no words for, and `tip` any wrong move.
    pub nudge: &'static str,
    pub tip: &'static str,
    /// The words at the end: one part before the coach's reason, and one after it.
    pub praise: &'static str,
    pub afterword: &'static str,
    /// Over what is wrong with the exercise's foil, before the move itself.
    pub foil: &'static str,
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
    if drill.is_watched() {
        (0..stage::take_key(ui, Key::ArrowLeft)).for_each(|_| drill.show_previous());
        (0..stage::take_key(ui, Key::ArrowRight)).for_each(|_| drill.show_next());
    }
    if drill.is_asking() {
        stage::focus_on_arrow(ui, board);
    }
    let mut exit = None;
    match (response.board.played, drill.phase()) {
        (Some(chosen), _) => drill.attempt(chosen),
        (_, Phase::Ruled(Ruling::Wrong)) if goes_on || response.board.clicked.is_some() => drill.try_again(),
        (_, Phase::Showing(_)) if goes_on || response.board.clicked.is_some() => drill.show_next(),
        (_, Phase::Ruled(Ruling::Done)) if goes_on => exit = Some(Exit::GoOn),
        _ => return None,
    }
    ui.request_repaint();
    exit
}

/// `links` go under the coach's words.
pub fn side(ui: &mut Ui, drill: &mut Drill, wording: &Wording, links: impl FnOnce(&mut Ui)) -> Option<Exit> {
    let for_fingers = Screen::of(ui).suits_fingers();
    let is_closed = if for_fingers {
        ui.spacing_mut().item_spacing.y = 4.0;
        titled(ui, &wording.title, &wording.subtitle, wording.leave)
    } else {
        heading(ui, wording)
    };

    // The button that leads on stays in one place, however much there is to read above it.
    let buttons = Panel::bottom("drill buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(6.0);
        buttons(ui, drill, wording)
    });
    let turn = (wording.subtitle.as_str(), drill.game().start().to_string(), drill.answer().is_some());
    let turn = (turn, for_fingers && drill.hint().is_some());
    scroll::page(ui, ScrollArea::vertical().id_salt(("drill", turn)).auto_shrink(false), |ui| {
        let task = !drill.is_done() || drill.is_watched() && ui.available_height() >= ROOMY_PANEL;
        ui.spacing_mut().item_spacing.y = 8.0;
        enlarge_for_fingers(ui);
        // Under a phone's board only a few lines are in sight, and the newest words must be among them.
        if task && !for_fingers {
            ui.label(&wording.task);
        }
        answer(ui, drill, wording);
        let hint = drill.hint().map(|hint| HintCard::of(hint, drill.game().start().game(), Some(drill.learner())));
        hint.into_iter().for_each(|hint| hint.show(ui, &mut drill.demos));
        if task && for_fingers {
            ui.label(&wording.task);
        }
        links(ui);
    });
    is_closed.then_some(Exit::Leave).or(buttons.inner.then_some(Exit::GoOn))
}

/// Says whether the exercise was closed.
fn heading(ui: &mut Ui, wording: &Wording) -> bool {
    let title = |ui: &mut Ui| {
        // A lesson's name needs two rows in a small window, and a problem's may be of any length.
        let mut text = LayoutJob::simple_singleline(wording.title.clone(), bold_font(16.0), ui.visuals().text_color());
        text.wrap.max_rows = 2;
        Frame::new().inner_margin(Margin::symmetric(0, 4)).show(ui, |ui| ui.add(Label::new(text).wrap()))
    };
    let is_closed = Sides::new().shrink_left().show(ui, title, |ui| Icon::Close.button(ui, wording.leave)).1;
    ui.add_space(-10.0);
    note(ui, &wording.subtitle);
    is_closed
}

/// Returns whether the learner asked to go on.
fn buttons(ui: &mut Ui, drill: &mut Drill, wording: &Wording) -> bool {
    let (phase, is_done, is_watched) = (drill.phase(), drill.is_done(), drill.is_watched());
    let lead = match phase {
        Phase::Showing(_) => Some("Next move"),
        Phase::Ruled(Ruling::Wrong) => Some("Try again"),
        Phase::Ruled(Ruling::Done) => Some(wording.next),
        _ => None,
    };
    let [skip, help, main] = if Screen::of(ui).suits_fingers() {
        // One row, without the buttons that have no more use.
        let help = if is_watched { 1.4 } else { f32::from(!is_done) };
        parts(ui, [f32::from(!is_done), help, 1.4 * f32::from(lead.is_some())])
    } else {
        let [main] = if lead.is_some() { equal_parts(ui) } else { [egui::Rect::NOTHING] };
        let [help, skip] = equal_parts(ui);
        [skip, help, main]
    };
    let mut goes_on = false;
    if lead.is_some_and(|lead| button_in(ui, main, true, primary(ui, lead))) {
        match phase {
            Phase::Showing(_) => drill.show_next(),
            Phase::Ruled(Ruling::Wrong) => drill.try_again(),
            _ => goes_on = true,
        }
    }
    if is_watched {
        if button_in(ui, help, !drill.game().moves().is_empty(), Button::new("Back a move")) {
            drill.show_previous();
        }
    } else if button_in(ui, help, drill.can_hint(), Button::new(Command::Hint.name())) {
        drill.ask_hint();
    }
    button_in(ui, skip, !is_done, Button::new(wording.skip)) || goes_on
}

/// What the coach says of the last move.
fn answer(ui: &mut Ui, drill: &mut Drill, wording: &Wording) {
    let (Some(answer), you) = (drill.answer().cloned(), Some(drill.learner())) else { return };
    let told = answer.reason.as_ref().filter(|reason| reason.has_claim());
    let why = told.map(|reason| drill.names.reword(&reason.words(you))).unwrap_or_default();
    let sentences =
        |parts: &[&str]| parts.iter().filter(|part| !part.is_empty()).copied().collect::<Vec<_>>().join(" ");
    match drill.phase() {
        Phase::Ruled(Ruling::Wrong) => card(ui, |ui| {
            // A verdict with no cause only repeats what the proof has said.
            let adds_to_remark = answer.remark.is_empty() || told.is_some_and(|reason| reason.cause().is_some());
            let said = sentences(&[&answer.remark, if adds_to_remark { &why } else { "" }]);
            let reply = answer.reason.as_ref().and_then(|reason| reason.line.get(1));
            let other = drill.names.of(drill.game().start().game(), !drill.learner());
            let reply = reply.map_or(String::new(), |reply| format!("{other} would answer {reply}."));
            let said = if said.is_empty() { sentences(&[wording.nudge, &reply]) } else { said };
            say(ui, [&said, wording.tip].join("\n\n").trim());
        }),
        Phase::Ruled(Ruling::Done) => {
            if !wording.praise.is_empty() {
                card(ui, |ui| say(ui, wording.praise));
            }
            if let Some((reason, first)) = told.and_then(|reason| Some((reason, reason.line.first()?))) {
                explain(ui, &format!("Why {first} works"), reason, "Play it out", drill);
            }
            if let Some((foil, reason)) = &answer.foil {
                explain(ui, &format!("{} {foil}", wording.foil), reason, "Show why", drill);
            }
            if !wording.afterword.is_empty() {
                note(ui, wording.afterword);
            }
        }
        _ if !answer.remark.is_empty() => _ = note(ui, &answer.remark),
        Phase::Asking => say(ui, "Right so far. Now the next move."),
        _ => {}
    }
}

fn explain(ui: &mut Ui, heading: &str, reason: &Reason, button: &str, drill: &mut Drill) {
    well(ui).inner_margin(10).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 4.0;
        note(ui, heading);
        say(ui, &drill.names.reword(&reason.words(Some(drill.learner()))));
        let [show] = equal_parts(ui);
        demo_button(ui, show, button, reason, &mut drill.demos);
    });
}
