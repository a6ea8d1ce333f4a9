//! Analysis at a glance: a score in words, and the bar beside the board.

use app::common::EvaluationBar;
use egui::{Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, lerp};
use engine::{Score, Verdict};
use rules::Side;

use crate::kit::theme::Palette;
use crate::kit::widgets::side_colour;

/// An estimate as a signed number of men, and a proved result in words, with its length in the winner's moves.
pub fn score_text(score: Score) -> String {
    let proved = |result: &str, plies: Option<u16>| match plies {
        Some(plies) => format!("{result} in {}", plies.div_ceil(2)),
        None => result.to_owned(),
    };
    match score.verdict() {
        Verdict::TableWin => "Should win".to_owned(),
        Verdict::TableLoss => "Should lose".to_owned(),
        Verdict::Estimate(0) => "0.00".to_owned(),
        Verdict::Estimate(hundredths) => format!("{:+.2}", hundredths as f32 / 100.0).replace('-', "−"),
        Verdict::Win { plies } => proved("Win", plies),
        Verdict::Loss { plies } => proved("Loss", plies),
        Verdict::Draw => "Draw".to_owned(),
    }
}

/// Each side's share of the bar is its winning chances. `name` is that of the side at the `bottom`.
pub fn bar(ui: &Ui, rect: Rect, bar: EvaluationBar, bottom: Side, name: &str) {
    let known = bar.dark_chances.map(|dark| if bottom == Side::Dark { dark } else { 1.0 - dark });
    let id = ui.scope_id().with("evaluation");
    // Between positions it keeps its place, so that it does not flicker.
    let share = known.or(ui.data(|data| data.get_temp(id))).unwrap_or(0.5);
    ui.data_mut(|data| data.insert_temp(id, share));

    let (painter, palette) = (ui.painter(), Palette::of(ui));
    painter.rect_filled(rect, 4, side_colour(!bottom));
    painter.with_clip_rect(rect.with_min_y(lerp(rect.bottom()..=rect.top(), share))).rect_filled(
        rect,
        4,
        side_colour(bottom),
    );
    painter.rect_stroke(rect, 4, Stroke::new(1.0, palette.quiet_text), StrokeKind::Inside);
    painter.hline(rect.x_range(), rect.center().y, Stroke::new(1.5, palette.accent));
    let text = format!("{name}'s chances: {:.0}%", 100.0 * share);
    let response = ui.interact(rect, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Meter, true, &text));
    response.on_hover_text(text);
}
