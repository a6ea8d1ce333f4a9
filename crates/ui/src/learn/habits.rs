//! What to work on, from the player's own games: the causes that cost them most, and how soon they see trouble.

use app::learn::Learn;
use app::learn::habits::{Cost, FARTHEST_SIGHT, PERIOD, Period, RECENT};
use egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use rules::GameKind;

use super::lists::heading;
use super::progress::section;
use super::tallies::counted;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::note;
use crate::panels::coach::cause_links;
use crate::panels::command::Commands;

const CHART_HEIGHT: f32 = 84.0;
const WIDEST_COLUMN: f32 = 44.0;

pub fn show(ui: &mut Ui, learn: &Learn, commands: &mut Commands) {
    let (habits, waiting) = (learn.habits(), learn.background_reviews.waiting(learn.kind()));
    let state = match habits.games {
        _ if waiting > 0 => format!("{} still to go over", counted(waiting, "game")),
        0 => String::new(),
        1 => "From your last game".to_owned(),
        games => format!("From your last {games} games"),
    };
    heading(ui, "What to work on", &state);
    if habits.causes.is_empty() {
        section(ui, |ui| {
            ui.weak(match habits.games {
                _ if waiting > 0 => "The coach is going over your games.",
                0 => "Finish a game against the computer, and the coach will say here what would help you most.",
                _ => "No kind of mistake stands out.",
            });
        });
    }
    habits.causes.iter().for_each(|cost| section(ui, |ui| cause(ui, cost, learn.kind(), commands)));
    if let Some(latest) = habits.periods.last() {
        heading(ui, "Seeing trouble coming", "");
        section(ui, |ui| sight(ui, latest, &habits.periods));
    }
}

fn sight(ui: &mut Ui, latest: &Period, periods: &[Period]) {
    let (headline, advice) = match latest.sight {
        0 => (
            "Look at the reply before you move".to_owned(),
            "Many of your mistakes are punished on the very next turn, so this one habit will save you most."
                .to_owned(),
        ),
        FARTHEST_SIGHT.. => (
            format!("You spot trouble {FARTHEST_SIGHT} or more moves ahead"),
            "You rarely overlook anything nearer than that.".to_owned(),
        ),
        moves => (
            format!("You spot trouble {} ahead", counted(moves, "move")),
            "Next, try looking one move further before you choose.".to_owned(),
        ),
    };
    ui.label(bold(headline));
    ui.label(advice);
    if periods.len() > 1 && periods.iter().any(|period| period.sight > 0) {
        chart(ui, periods);
        note(ui, format!("Moves ahead, in each {PERIOD} games. The latest are on the right."));
    }
}

fn chart(ui: &mut Ui, periods: &[Period]) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover());
    let spoken = || Vec::from_iter(periods.iter().map(|period| period.sight.to_string())).join(", ");
    response
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Moves seen ahead, over time: {}", spoken())));
    let (palette, painter, font) = (Palette::of(ui), ui.painter(), FontId::proportional(11.0));
    let (step, unit) =
        ((rect.width() / periods.len() as f32).min(WIDEST_COLUMN), (CHART_HEIGHT - 20.0) / FARTHEST_SIGHT as f32);
    for (place, period) in periods.iter().enumerate() {
        let (left, top) = (rect.left() + place as f32 * step, rect.bottom() - 3.0 - unit * period.sight as f32);
        let column = Rect::from_min_max(pos2(left, top), pos2(left + step - 6.0, rect.bottom()));
        let strength = if place + 1 == periods.len() { 1.0 } else { 0.45 };
        painter.rect_filled(column, 3, palette.accent.gamma_multiply(strength));
        painter.text(column.center_top(), Align2::CENTER_BOTTOM, period.sight, font.clone(), palette.quiet_text);
        ui.interact(column.with_min_y(rect.top()), response.id.with(place), Sense::hover())
            .on_hover_text(format!("Up to {}", period.last_game.date()));
    }
}

fn cause(ui: &mut Ui, Cost { cause, mistakes, earlier_mistakes }: &Cost, game: GameKind, commands: &mut Commands) {
    let trend =
        earlier_mistakes.map_or(String::new(), |earlier| format!(", and {earlier} in the {RECENT} games before"));
    ui.label(bold(cause.title()));
    ui.label(cause.advice());
    note(ui, format!("{} of this kind{trend}.", counted(*mistakes, "mistake")));
    cause_links(ui, *cause, game, commands);
}
