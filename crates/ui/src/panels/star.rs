//! The star that puts a move into the repertoire, and shows that it is there.

use app::study::{PreparedMove, Repertoire};
use egui::{Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo};
use rules::{Move, Position, Side};

use crate::kit::screen::Screen;
use crate::kit::theme::{CORNER, Palette};
use crate::kit::widgets::focus_ring;

/// One side's lines in the position on the board.
pub struct Stars<'a> {
    pub side: Side,
    side_name: &'static str,
    repertoire: &'a Repertoire,
    position: Position,
    pub moves: Vec<PreparedMove<'a>>,
}

/// What a click on a star asks for.
pub enum Starred {
    Add(Vec<Move>),
    Remove(Move),
}

impl<'a> Stars<'a> {
    pub fn of(repertoire: &'a Repertoire, side: Side, side_name: &'static str, position: Position) -> Stars<'a> {
        Stars { side, side_name, repertoire, position, moves: repertoire.moves(side, &position) }
    }

    pub fn find(&self, step: Move) -> Option<&PreparedMove<'a>> {
        self.moves.iter().find(|known| self.position.is_same_move(known.step, step))
    }

    fn has_all(&self, line: &[Move]) -> bool {
        let next = |at: Position, step: &Move| self.repertoire.find(self.side, &at, *step).and(at.play(step));
        line.iter().try_fold(self.position, next).is_some()
    }

    /// The star of a line. It adds whatever is lacking, and once it is all there, takes its first move out.
    pub fn button(&self, ui: &Ui, space: Rect, line: &[Move]) -> Option<Starred> {
        let (step, palette) = (*line.first()?, Palette::of(ui));
        let prepared = self.find(step).filter(|_| self.has_all(line));
        let name = match prepared {
            Some(_) => format!("Remove {step} from your repertoire as {}", self.side_name),
            None => format!("Add {step} to your repertoire as {}", self.side_name),
        };
        let response = ui.interact(space, ui.scope_id().with(("star", step)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if response.hovered() {
            ui.painter().rect_filled(space, CORNER, palette.hovered);
        }
        focus_ring(ui, &response);
        let colour = match prepared {
            Some(PreparedMove { better: Some(_), .. }) => palette.warning,
            Some(_) => palette.accent,
            None => palette.quiet_text.gamma_multiply(0.7),
        };
        paint(ui, space.center(), colour, prepared.is_some());
        let starred = || if prepared.is_some() { Starred::Remove(step) } else { Starred::Add(line.to_vec()) };
        response.on_hover_text(name).clicked().then(starred)
    }
}

fn paint(ui: &Ui, centre: Pos2, colour: egui::Color32, is_filled: bool) {
    let radius = if Screen::of(ui).suits_fingers() { 9.0 } else { 7.0 };
    let corner = |index: usize| {
        let reach = if index.is_multiple_of(2) { radius } else { 0.45 * radius };
        centre + reach * Vec2::angled((index as f32 / 10.0 - 0.25) * std::f32::consts::TAU)
    };
    // Only convex shapes can be filled, so each point is a kite from the centre.
    for point in (0..10).step_by(2).filter(|_| is_filled) {
        let kite = vec![centre, corner(point + 9), corner(point), corner(point + 1)];
        ui.painter().add(Shape::convex_polygon(kite, colour, Stroke::new(0.6, colour)));
    }
    ui.painter().add(Shape::closed_line((0..10).map(corner).collect(), Stroke::new(1.0, colour)));
}
