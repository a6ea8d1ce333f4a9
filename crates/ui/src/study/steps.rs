//! Stepping through the game, by key and by button.

use app::study::{Step, Study};
use egui::{Key, Rect, Ui};

use crate::kit::icon::Icon;
use crate::kit::widgets::equal_parts;
use crate::panels::stage;

const KEYS: [(Key, Step); 6] = [
    (Key::ArrowLeft, Step::Back),
    (Key::ArrowRight, Step::Forward),
    (Key::ArrowUp, Step::PreviousVariation),
    (Key::ArrowDown, Step::NextVariation),
    (Key::Home, Step::Start),
    (Key::End, Step::End),
];

/// Unless a cell or a text field has the keyboard, it steps through the game, also after a click on a button.
pub fn take_keys(ui: &Ui, study: &mut Study) {
    for (key, step) in KEYS {
        for _ in 0..stage::take_key(ui, key) {
            study.step(step);
            ui.request_repaint();
        }
    }
}

pub fn buttons(ui: &mut Ui, study: &mut Study) {
    let spaces = equal_parts(ui);
    buttons_in(ui, spaces, study);
}

/// A step with no space has no button.
pub fn buttons_in(ui: &Ui, spaces: [Rect; 4], study: &mut Study) {
    let buttons = [
        (Icon::First, "Go to the start", Step::Start),
        (Icon::Back, "Step back", Step::Back),
        (Icon::Forward, "Step forward", Step::Forward),
        (Icon::Last, "Go to the end", Step::End),
    ];
    for ((icon, name, step), space) in buttons.into_iter().zip(spaces) {
        if space.is_positive() && icon.button_in(ui, space, name, study.can_step(step), true) {
            study.step(step);
        }
    }
}
