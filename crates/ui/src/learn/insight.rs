//! What the player's own games show: how far ahead they see, and which causes cost them most.

use app::learn::Learn;
use app::learn::habits::{Cost, FARTHEST_SIGHT, RECENT, SPELL, Spell};
use egui::{Align2, FontId, Rect, RichText, Role, Sense, Sides, Ui, WidgetInfo, pos2, vec2};

use super::tallies::counted;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{note, well};
use crate::panels::coach::cause_links;
use crate::panels::command::Commands;

const CHART_HEIGHT: f32 = 84.0;
const WIDEST_COLUMN: f32 = 44.0;

pub fn show(ui: &mut Ui, learn: &Learn, commands: &mut Commands) {
    let (habits, waiting) = (learn.habits(), learn.homework.waiting(learn.kind()));
    ui.add_space(6.0);
    let state = if waiting > 0 { format!("{} still to go over", counted(waiting, "game")) } else { String::new() };
    Sides::new().show(
        ui,
        |ui| ui.label(bold("From your games").size(16.0)),
        |ui| ui.label(RichText::new(state).small().weak()),
    );
    if habits.games == 0 {
        let text = "Finish a game against the computer, and the coach will quietly go over it. Then you will see here \
                    how far ahead you look, and which mistakes cost you most.";
        ui.label(RichText::new(if waiting > 0 { "The coach is going over your games." } else { text }).weak());
        return;
    }
    section(ui, "How far ahead you see", |ui| sight(ui, &habits.spells));
    if !habits.causes.is_empty() {
        let games = if habits.games == 1 { "game".to_owned() } else { counted(habits.games, "game") };
        section(ui, &format!("What cost you most in your last {games}"), |ui| {
            habits.causes.iter().for_each(|cost| cause(ui, cost, commands));
        });
    }
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    well(ui).inner_margin(12).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 3.0;
        note(ui, title);
        contents(ui);
    });
}

fn sight(ui: &mut Ui, spells: &[Spell]) {
    let Some(latest) = spells.last() else {
        ui.label("A few more games, and there will be enough moves to tell.");
        return;
    };
    let (headline, advice) = match latest.sight {
        0 => (
            "Not always the next move".to_owned(),
            "Many of your mistakes show on the very next turn. Before you move, picture the reply.".to_owned(),
        ),
        FARTHEST_SIGHT.. => {
            (format!("{FARTHEST_SIGHT} moves or more"), "You rarely overlook anything nearer than that.".to_owned())
        }
        moves => (
            counted(moves, "move"),
            format!("You rarely overlook what is that near. Your mistakes begin at {} moves ahead.", moves + 1),
        ),
    };
    ui.label(bold(headline).size(18.0));
    ui.label(RichText::new(advice).size(13.5));
    if spells.len() > 1 {
        ui.add_space(6.0);
        chart(ui, spells);
        note(ui, format!("Each column is up to {SPELL} games, with the latest on the right."));
    }
}

fn chart(ui: &mut Ui, spells: &[Spell]) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover());
    let spoken = || Vec::from_iter(spells.iter().map(|spell| spell.sight.to_string())).join(", ");
    response
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Moves seen ahead, over time: {}", spoken())));
    let (palette, painter, font) = (Palette::of(ui), ui.painter(), FontId::proportional(11.0));
    let (step, unit) =
        ((rect.width() / spells.len() as f32).min(WIDEST_COLUMN), (CHART_HEIGHT - 20.0) / FARTHEST_SIGHT as f32);
    for (place, spell) in spells.iter().enumerate() {
        let (left, top) = (rect.left() + place as f32 * step, rect.bottom() - 3.0 - unit * spell.sight as f32);
        let column = Rect::from_min_max(pos2(left, top), pos2(left + step - 6.0, rect.bottom()));
        let strength = if place + 1 == spells.len() { 1.0 } else { 0.45 };
        painter.rect_filled(column, 3, palette.accent.gamma_multiply(strength));
        painter.text(column.center_top(), Align2::CENTER_BOTTOM, spell.sight, font.clone(), palette.quiet_text);
        ui.interact(column.with_min_y(rect.top()), response.id.with(place), Sense::hover())
            .on_hover_text(format!("Up to {}", spell.last_game.date()));
    }
}

fn cause(ui: &mut Ui, Cost { cause, mistakes, earlier_mistakes }: &Cost, commands: &mut Commands) {
    let trend =
        earlier_mistakes.map_or(String::new(), |earlier| format!(", against {earlier} in the {RECENT} games before"));
    ui.add_space(4.0);
    ui.label(bold(cause.title()));
    ui.label(RichText::new(format!("{}{trend}. {}", counted(*mistakes, "mistake"), cause.advice())).size(13.5));
    cause_links(ui, *cause, commands);
}
