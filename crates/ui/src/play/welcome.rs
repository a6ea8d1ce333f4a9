//! The one offer to a newcomer: to say in a tap where they start. It goes with their first move.

use egui::text::LayoutJob;
use egui::{Align, Button, Frame, Rect, RichText, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use store::progress::Experience;

use crate::kit::screen::Screen;
use crate::kit::theme::{CORNER, Palette, bold};
use crate::kit::widgets::{focus_ring, note, parts};
use crate::panels::command::{Command, Commands};

/// Each answer in full, and as it fits a third of a phone's width.
const ANSWERS: [(Experience, &str, &str); 3] = [
    (Experience::New, "New to this game? Learn it in two minutes.", "New to\nthis game?"),
    (Experience::KnowsTheRules, "I know the rules", "I know\nthe rules"),
    (Experience::PlaysAtAClub, "I play at a club", "I play\nat a club"),
];
/// Any lower, and the answers alone must do.
const ROOM_FOR_A_QUESTION: f32 = 150.0;

pub fn show(ui: &mut Ui, commands: &mut Commands) {
    let said = if Screen::of(ui).suits_fingers() { in_a_row(ui) } else { in_a_card(ui) };
    commands.extend(said.map(Command::Place));
}

fn in_a_card(ui: &mut Ui) -> Option<Experience> {
    let (palette, mut said) = (Palette::of(ui), None);
    Frame::new().fill(palette.tint).corner_radius(CORNER + 2).inner_margin(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = palette.tint;
        ui.visuals_mut().widgets.hovered.weak_bg_fill = palette.well;
        if ui.available_height() >= 2.0 * ROOM_FOR_A_QUESTION {
            Frame::new()
                .inner_margin(vec2(6.0, 3.0))
                .show(ui, |ui| ui.label(bold("Just play, or say where you start")));
        }
        for (experience, words, _) in ANSWERS {
            let button = Button::new(RichText::new(words).size(13.5)).wrap().stroke(Stroke::NONE).right_text("›");
            let is_said = ui.add(button.min_size(vec2(ui.available_width(), 28.0))).accessible_name(words).clicked();
            said = said.or(is_said.then_some(experience));
        }
    });
    said
}

fn in_a_row(ui: &mut Ui) -> Option<Experience> {
    if ui.available_height() >= ROOM_FOR_A_QUESTION {
        note(ui, "Just play, or say where you start:");
        ui.add_space(-4.0);
    }
    let mut said = None;
    for ((experience, spoken, words), space) in ANSWERS.into_iter().zip(parts(ui, [1.0; 3])) {
        said = said.or(answer(ui, space, spoken, words).then_some(experience));
    }
    said
}

fn answer(ui: &Ui, space: Rect, spoken: &str, words: &str) -> bool {
    let (palette, response) = (Palette::of(ui), ui.interact(space, ui.scope_id().with(spoken), Sense::click()));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, spoken));
    ui.painter().rect_filled(space, CORNER, if response.hovered() { palette.hovered } else { palette.tint });
    focus_ring(ui, &response);
    let mut job = LayoutJob::simple(words.to_owned(), egui::FontId::proportional(13.0), palette.text, space.width());
    job.halign = Align::Center;
    job.sections.iter_mut().for_each(|section| section.format.line_height = Some(16.0));
    let words = ui.painter().layout_job(job);
    ui.painter().galley(space.center() - vec2(0.0, words.size().y / 2.0 + 1.0), words, palette.text);
    response.clicked()
}
