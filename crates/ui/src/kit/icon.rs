//! Symbols that are drawn, because no font can be counted on to have them.

use egui::{Color32, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::theme::{CORNER, Palette, ROW_HEIGHT};
use super::widgets::focus_ring;

#[derive(Clone, Copy)]
pub enum Icon {
    First,
    Back,
    Forward,
    Last,
    Down,
    Close,
    Plus,
    Bin,
    Sliders,
    Fold,
    Unfold,
}

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let strokes: &[&[(f32, f32)]] = match self {
            Icon::First => &[&[(-4.5, -5.0), (-4.5, 5.0)], &[(4.5, -5.0), (-0.5, 0.0), (4.5, 5.0)]],
            Icon::Back => &[&[(2.5, -5.0), (-2.5, 0.0), (2.5, 5.0)]],
            Icon::Forward => &[&[(-2.5, -5.0), (2.5, 0.0), (-2.5, 5.0)]],
            Icon::Last => &[&[(4.5, -5.0), (4.5, 5.0)], &[(-4.5, -5.0), (0.5, 0.0), (-4.5, 5.0)]],
            Icon::Down => &[&[(-4.0, -2.0), (0.0, 2.0), (4.0, -2.0)]],
            Icon::Close => &[&[(-4.5, -4.5), (4.5, 4.5)], &[(-4.5, 4.5), (4.5, -4.5)]],
            Icon::Plus => &[&[(-4.5, 0.0), (4.5, 0.0)], &[(0.0, -4.5), (0.0, 4.5)]],
            Icon::Bin => &[
                &[(-5.5, -3.5), (5.5, -3.5)],
                &[(-2.0, -6.0), (2.0, -6.0)],
                &[(-4.0, -3.5), (-3.2, 6.0), (3.2, 6.0), (4.0, -3.5)],
            ],
            Icon::Fold => &[&[(-5.0, -4.5), (-0.5, 0.0), (-5.0, 4.5)], &[(0.5, -4.5), (5.0, 0.0), (0.5, 4.5)]],
            Icon::Unfold => &[&[(5.0, -4.5), (0.5, 0.0), (5.0, 4.5)], &[(-0.5, -4.5), (-5.0, 0.0), (-0.5, 4.5)]],
            Icon::Sliders => &[&[(-8.0, -5.0), (8.0, -5.0)], &[(-8.0, 0.0), (8.0, 0.0)], &[(-8.0, 5.0), (8.0, 5.0)]],
        };
        for points in strokes {
            painter.add(Shape::line(
                points.iter().map(|point| centre + Vec2::from(*point)).collect(),
                Stroke::new(1.6, colour),
            ));
        }
        if matches!(self, Icon::Sliders) {
            for knob in [vec2(-3.0, -5.0), vec2(3.5, 0.0), vec2(-1.5, 5.0)] {
                painter.circle_filled(centre + knob, 2.4, colour);
            }
        }
    }

    /// A button that fills the space, and is known to screen readers and in its tooltip by `name`.
    pub fn button_in(self, ui: &Ui, space: Rect, name: &str, enabled: bool, framed: bool) -> bool {
        let sense = if enabled { Sense::click() } else { Sense::hover() };
        let response = ui.interact(space, ui.scope_id().with(name), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, name));
        let palette = Palette::of(ui);
        if framed || response.hovered() && enabled {
            let fill = if response.hovered() && enabled { palette.hovered } else { palette.control };
            ui.painter().rect_filled(space, CORNER, fill);
        }
        focus_ring(ui, &response);
        self.paint(ui.painter(), space.center(), palette.text.gamma_multiply(if enabled { 0.9 } else { 0.3 }));
        response.on_hover_text(name).clicked()
    }

    pub fn button(self, ui: &mut Ui, name: &str) -> bool {
        let (_, space) = ui.allocate_space(Vec2::splat(ROW_HEIGHT));
        self.button_in(ui, space, name, true, false)
    }
}
