//! The graph of who was winning through a game, labelled so that it can be read with no help.

use app::common::{grade_name, heading};
use coach::{Grade, JudgedMove, Review};
use egui::{
    Align2, Color32, FontId, Mesh, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, lerp, pos2,
    remap_clamp, vec2,
};
use record::{NodeId, Record};
use rules::{Side, SideNames};

use super::verdict::grade_colour;
use crate::kit::screen::Screen;
use crate::kit::theme::{CORNER, Palette};

/// The labels have bands of their own around the plot, where no line crosses them.
const LEFT_BAND: f32 = 36.0;
const BAND: f32 = 20.0;
const LABEL_SIZE: f32 = 11.0;

pub struct Graph<'a> {
    pub review: &'a Review,
    pub record: &'a Record,
    /// Whose winning is up.
    pub side: Side,
    pub you: Option<Side>,
    pub names: SideNames,
}

/// What a move is marked with. Each has a size or a shape of its own, as well as a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Error(Grade),
    WellFound,
}

impl Spot {
    const ALL: [Spot; 4] =
        [Spot::Error(Grade::Blunder), Spot::Error(Grade::Mistake), Spot::Error(Grade::Inaccuracy), Spot::WellFound];

    fn of(judged: &JudgedMove) -> Option<Spot> {
        if judged.grade.is_sound() {
            judged.is_hard_find.then_some(Spot::WellFound)
        } else {
            Some(Spot::Error(judged.grade))
        }
    }

    fn name(self) -> String {
        match self {
            Spot::Error(grade) => heading(grade),
            Spot::WellFound => "Well found".to_owned(),
        }
    }

    fn paint(self, ui: &Ui, centre: Pos2) {
        let (palette, painter) = (Palette::of(ui), ui.painter());
        let edge = Stroke::new(1.0, palette.well);
        let Spot::Error(grade) = self else {
            let corners = [vec2(0.0, -5.5), vec2(5.5, 0.0), vec2(0.0, 5.5), vec2(-5.5, 0.0)];
            painter.add(Shape::convex_polygon(corners.map(|corner| centre + corner).to_vec(), palette.accent, edge));
            return;
        };
        let radius = match grade {
            Grade::Blunder => 5.4,
            Grade::Mistake => 4.1,
            _ => 2.9,
        };
        painter.circle(centre, radius, grade_colour(ui, grade), edge);
    }
}

impl Graph<'_> {
    /// Shows the graph with the position at `present` marked. Returns the position at a click or a drag.
    pub fn show(&self, ui: &mut Ui, height: f32, present: NodeId) -> Option<NodeId> {
        // A finger that is drawn across it is scrolling the panel.
        let sense = if Screen::of(ui).is_touched { Sense::CLICK } else { Sense::CLICK | Sense::DRAG };
        let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Graph of winning chances"));
        let (painter, palette) = (ui.painter(), Palette::of(ui));
        let plot = Rect::from_min_max(frame.min + vec2(LEFT_BAND, BAND + 2.0), frame.max - vec2(9.0, BAND + 5.0));
        painter.rect(frame, CORNER + 2, palette.well, Stroke::new(1.0, palette.line), StrokeKind::Inside);

        let nodes: Vec<NodeId> = self.record.main_line().filter(|node| self.record.played(*node).is_some()).collect();
        let x_after = |moves: usize| lerp(plot.x_range(), moves as f32 / nodes.len().max(1) as f32);
        let point = |(moves, chances): (usize, f32)| pos2(x_after(moves), lerp(plot.bottom()..=plot.top(), chances));
        let points: Vec<Pos2> = (self.review.unjudged..).zip(self.review.graph(self.side)).map(point).collect();
        self.labels(ui, frame, plot);
        painter.add(area_under(&points, plot.bottom(), palette.accent.gamma_multiply(0.22)));

        let moves_at =
            |pointer: Pos2| remap_clamp(pointer.x, plot.x_range(), 0.0..=nodes.len() as f32).round() as usize;
        let node_after = |moves: usize| moves.checked_sub(1).and_then(|place| nodes.get(place)).copied();
        let hovered = response.hover_pos().map(moves_at);
        let shown = nodes.iter().position(|node| *node == present).map(|place| place + 1);
        for (moves, strength) in [(hovered, 0.3), (shown.or((present == NodeId::ROOT).then_some(0)), 0.8)] {
            let stroke = Stroke::new(1.5, palette.text.gamma_multiply(strength));
            moves.into_iter().for_each(|moves| _ = painter.vline(x_after(moves), plot.expand(3.0).y_range(), stroke));
        }
        painter.line(points.clone(), Stroke::new(1.6, palette.accent));
        let own =
            self.review.moves.iter().zip(points.iter().skip(1)).filter(|(step, _)| step.judged.mover() == self.side);
        let spots: Vec<(Spot, Pos2)> =
            own.filter_map(|(step, point)| Some((Spot::of(&step.judged)?, *point))).collect();
        spots.iter().for_each(|(spot, point)| spot.paint(ui, *point));
        legend(ui, Spot::ALL.into_iter().filter(|kind| spots.iter().any(|(spot, _)| spot == kind)));

        let pointer = response.interact_pointer_pos().filter(|_| sense.senses_drag() || response.clicked());
        let clicked = pointer.map(|pointer| node_after(moves_at(pointer)).unwrap_or(NodeId::ROOT));
        if let Some(text) = hovered.and_then(node_after).and_then(|node| self.describe(node)) {
            response.on_hover_text_at_pointer(text);
        }
        clicked
    }

    fn labels(&self, ui: &Ui, frame: Rect, plot: Rect) {
        let (painter, palette) = (ui.painter(), Palette::of(ui));
        let write = |place: Pos2, anchor: Align2, text: &str, colour: Color32| {
            painter.text(place, anchor, text, FontId::proportional(LABEL_SIZE), colour);
        };
        let winning = |side: Side| match self.you {
            Some(you) if you == side => "You are winning".to_owned(),
            _ => format!("{} is winning", self.names.of(self.record.game(), side)),
        };
        let (top, bottom) = (frame.top() + BAND / 2.0 + 1.0, frame.bottom() - BAND / 2.0 - 1.0);
        write(pos2(frame.left() + 7.0, top), Align2::LEFT_CENTER, &winning(self.side), palette.text);
        write(pos2(frame.left() + 7.0, plot.center().y), Align2::LEFT_CENTER, "Even", palette.text);
        write(pos2(frame.left() + 7.0, bottom), Align2::LEFT_CENTER, &winning(!self.side), palette.text);
        let span = format!("Moves 1 to {}", self.record.move_number(self.record.end()));
        write(pos2(plot.right(), bottom), Align2::RIGHT_CENTER, &span, palette.quiet_text);
        for (y, strength) in [(plot.top(), 0.15), (plot.center().y, 0.4), (plot.bottom(), 0.15)] {
            painter.hline(plot.x_range(), y, Stroke::new(1.0, palette.quiet_text.gamma_multiply(strength)));
        }
    }

    /// Such as "Move 12, Dark: blunder".
    fn describe(&self, node: NodeId) -> Option<String> {
        let judged = &self.review.moves.get(self.review.place_of(node)?)?.judged;
        let mover =
            if self.you == Some(judged.mover()) { "you" } else { self.names.of(self.record.game(), judged.mover()) };
        Some(format!("Move {}, {mover}: {}", self.record.move_number(node), grade_name(judged).to_lowercase()))
    }
}

/// Names the marks that the graph has. It keeps its line even with none, so that nothing jumps as a review fills in.
fn legend(ui: &mut Ui, spots: impl Iterator<Item = Spot>) {
    ui.add_space(-4.0);
    let (colour, width) = (Palette::of(ui).quiet_text, ui.available_width());
    let (mut place, corner) = (vec2(0.0, 0.0), ui.cursor().min);
    for spot in spots {
        let name = ui.painter().layout_no_wrap(spot.name(), FontId::proportional(LABEL_SIZE), colour);
        let length = 15.0 + name.size().x;
        if place.x + length > width {
            place = vec2(0.0, place.y + 15.0);
        }
        spot.paint(ui, corner + place + vec2(6.0, 8.0));
        ui.painter().galley(corner + place + vec2(15.0, 0.0), name, colour);
        place.x += length + 8.0;
    }
    ui.allocate_space(vec2(width, place.y + 15.0));
}

fn area_under(points: &[Pos2], floor: f32, colour: Color32) -> Shape {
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
