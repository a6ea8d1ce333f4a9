//! Asking which rules a file's games are played by, when several fit.

use app::study::OpenFile;
use egui::{Button, Context};

use crate::kit::sheet::sheet;
use crate::kit::widgets::{button_in, equal_parts};

pub fn ask(ctx: &Context, file: &mut OpenFile) {
    let Some(question) = file.rules_question() else { return };
    let mut chosen = None;
    let stays = sheet(ctx, "Which rules?", 340.0, |ui| {
        ui.label(format!("The games in {} do not name their rules, and fit each of these.", question.name()));
        ui.add_space(6.0);
        for rules in &question.choices {
            let [space] = equal_parts::<1>(ui);
            chosen = chosen.or(button_in(ui, space, true, Button::new(rules.game().title())).then_some(*rules));
        }
    });
    if chosen.is_some() || !stays {
        file.answer_rules_question(chosen);
        ctx.request_repaint();
    }
}
