//! One of the player's ratings over time.

use app::career::RatingPoint;
use egui::{Align2, FontId, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, remap, vec2};
use engine::Level;
use rules::GameKind;

use crate::kit::theme::Palette;

/// The least that is shown above and below the line, in rating points.
const PADDING: f32 = 60.0;
/// The room at the right for the opponents' names, and at the bottom for the dates.
const NAMES_WIDTH: f32 = 104.0;
const DATES_HEIGHT: f32 = 16.0;

/// The levels of `ladder` are its landmarks.
pub fn show(ui: &mut Ui, name: &str, rating_history: &[RatingPoint], ladder: Option<GameKind>, height: f32) {
    let (Some(first), Some(last)) = (rating_history.first(), rating_history.last()) else { return };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let spoken = || format!("{name}, from {} to {}", first.rating, last.rating);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, spoken()));
    let (palette, painter, font) = (Palette::of(ui), ui.painter(), FontId::proportional(11.0));

    let mut plot = rect.shrink2(vec2(4.0, 8.0));
    plot.max -= vec2(if ladder.is_some() { NAMES_WIDTH } else { 0.0 }, DATES_HEIGHT - 4.0);
    let ratings = rating_history.iter().map(|entry| entry.rating.0 as f32);
    let (least, most) = (ratings.clone().fold(f32::MAX, f32::min), ratings.fold(f32::MIN, f32::max));
    let landmarks = ladder.into_iter().flat_map(|game| Level::ALL.map(|level| level.rung(game)));
    // The nearest landmarks are in view, above and below.
    let marks = landmarks.clone().map(|rung| rung.rating().0 as f32);
    let (floor, goal) = (marks.clone().rfind(|mark| *mark < least), marks.clone().find(|mark| *mark > most));
    let span = floor.unwrap_or(least) - PADDING..=goal.unwrap_or(most) + PADDING;
    let height_of = |rating: i32| remap(rating as f32, span.clone(), plot.bottom()..=plot.top());
    let mut last_label = f32::INFINITY;
    for rung in landmarks {
        let y = height_of(rung.rating().0);
        if plot.y_range().contains(y) && last_label - y >= 12.0 {
            painter.hline(plot.x_range(), y, (1.0, palette.line));
            let label = format!("{rung} {}", rung.rating());
            painter.text(pos2(plot.right() + 12.0, y), Align2::LEFT_CENTER, label, font.clone(), palette.quiet_text);
            last_label = y;
        }
    }

    // No more points than there is room to tell apart, and always the last.
    let (count, stride) = (rating_history.len(), rating_history.len().div_ceil(plot.width() as usize / 2 + 1));
    let point = |place: usize| {
        let along = if count > 1 { place as f32 / (count - 1) as f32 } else { 1.0 };
        pos2(egui::lerp(plot.x_range(), along), height_of(rating_history[place].rating.0))
    };
    painter.hline(plot.x_range(), plot.bottom(), (1.0, palette.line));
    painter.add(Shape::line((0..count).rev().step_by(stride).map(point).collect(), Stroke::new(2.0, palette.accent)));
    let pointed =
        response.hover_pos().map(|pointer| egui::remap_clamp(pointer.x, plot.x_range(), 0.0..=(count - 1) as f32));
    let marked = pointed.map_or(count - 1, |place| place.round() as usize);
    painter.circle_filled(point(marked), 3.5, palette.accent);
    let dates = [(first, plot.left(), Align2::LEFT_BOTTOM), (last, plot.right(), Align2::RIGHT_BOTTOM)];
    for (entry, x, anchor) in dates.into_iter().skip(usize::from(count == 1)) {
        painter.text(pos2(x, rect.bottom() - 3.0), anchor, entry.date, font.clone(), palette.quiet_text);
    }
    response.on_hover_text_at_pointer(format!("{} on {}", rating_history[marked].rating, rating_history[marked].date));
}
