//! The graph of one side's winning chances through a game.

use egui::{
    Align2, FontId, Mesh, Pos2, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, lerp, pos2, remap_clamp, vec2,
};

use super::review::grade_colour;
use crate::coach::{Grade, Review};
use crate::engine::Side;
use crate::ui::kit::theme::{CORNER, Palette};

/// The labels have a margin of their own, where no line crosses them.
const LABELS_WIDTH: f32 = 39.0;

/// Shows the graph with the position after `present` moves marked. Returns the number of moves at a click or a drag.
pub fn show(ui: &mut Ui, height: f32, review: &Review, side: Side, present: Option<usize>) -> Option<usize> {
    let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Graph of winning chances"));
    let (painter, palette, plot) =
        (ui.painter(), Palette::of(ui), frame.shrink(7.0).with_min_x(frame.left() + LABELS_WIDTH));
    painter.rect(frame, CORNER + 2, palette.well, Stroke::new(1.0, palette.line), StrokeKind::Inside);

    let (chances, last) = (review.graph(side), review.moves.len().max(1) as f32);
    let point = |(moves, chances): (usize, &f32)| {
        pos2(lerp(plot.x_range(), moves as f32 / last), lerp(plot.bottom()..=plot.top(), *chances))
    };
    let points: Vec<Pos2> = chances.iter().enumerate().map(point).collect();
    painter.add(area_under(&points, plot.bottom(), palette.accent.gamma_multiply(0.22)));
    painter.hline(plot.x_range(), plot.center().y, Stroke::new(1.0, palette.quiet_text.gamma_multiply(0.35)));
    let font = FontId::proportional(10.5);
    painter.text(frame.left_top() + vec2(6.0, 4.0), Align2::LEFT_TOP, "100%", font.clone(), palette.quiet_text);
    painter.text(frame.left_bottom() + vec2(6.0, -4.0), Align2::LEFT_BOTTOM, "0%", font, palette.quiet_text);

    let moves_at = |pointer: Pos2| remap_clamp(pointer.x, plot.x_range(), 0.0..=last).round() as usize;
    for (moves, strength) in [(response.hover_pos().map(moves_at), 0.3), (present, 0.8)] {
        if let Some(point) = moves.and_then(|moves| points.get(moves)) {
            painter.vline(
                point.x,
                frame.shrink(1.0).y_range(),
                Stroke::new(1.5, palette.text.gamma_multiply(strength)),
            );
        }
    }
    painter.line(points.clone(), Stroke::new(1.6, palette.accent));
    for (step, point) in review.moves.iter().zip(points.iter().skip(1)) {
        if step.mover() == side && !step.grade().is_sound() {
            let radius = match step.grade() {
                Grade::Blunder => 5.4,
                Grade::Mistake => 4.1,
                _ => 2.9,
            };
            painter.circle(*point, radius, grade_colour(ui, step.grade()), Stroke::new(1.0, palette.well));
        }
    }
    response.interact_pointer_pos().map(moves_at)
}

fn area_under(points: &[Pos2], floor: f32, colour: egui::Color32) -> Shape {
    let mut mesh = Mesh::default();
    for (index, point) in (0..).step_by(2).zip(points) {
        mesh.colored_vertex(*point, colour);
        mesh.colored_vertex(pos2(point.x, floor), colour);
        if index > 0 {
            mesh.add_triangle(index - 2, index - 1, index);
            mesh.add_triangle(index - 1, index, index + 1);
        }
    }
    mesh.into()
}
