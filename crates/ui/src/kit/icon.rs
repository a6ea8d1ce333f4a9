//! Symbols that are drawn, because no font can be counted on to have them.

use egui::{Color32, Painter, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo};

use super::screen::Screen;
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
    Minus,
    Menu,
    More,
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
            Icon::Minus => &[&[(-4.5, 0.0), (4.5, 0.0)]],
            Icon::Menu => &[&[(-7.0, -4.8), (7.0, -4.8)], &[(-7.0, 0.0), (7.0, 0.0)], &[(-7.0, 4.8), (7.0, 4.8)]],
            Icon::More => &[],
            Icon::Bin => &[
                &[(-5.5, -3.5), (5.5, -3.5)],
                &[(-2.0, -6.0), (2.0, -6.0)],
                &[(-4.0, -3.5), (-3.2, 6.0), (3.2, 6.0), (4.0, -3.5)],
            ],
            Icon::Fold => &[&[(-5.0, -4.5), (-0.5, 0.0), (-5.0, 4.5)], &[(0.5, -4.5), (5.0, 0.0), (0.5, 4.5)]],
            Icon::Unfold => &[&[(5.0, -4.5), (0.5, 0.0), (5.0, 4.5)], &[(-0.5, -4.5), (-5.0, 0.0), (-0.5, 4.5)]],
            Icon::Sliders => &[&[(-8.0, -5.0), (8.0, -5.0)], &[(-8.0, 0.0), (8.0, 0.0)], &[(-8.0, 5.0), (8.0, 5.0)]],
        };
        let scale = if Screen::of(painter.ctx()).suits_fingers() { 1.25 } else { 1.0 };
        let place = |point: &(f32, f32)| centre + scale * Vec2::from(*point);
        for points in strokes {
            painter.add(Shape::line(points.iter().map(place).collect(), Stroke::new(1.6, colour)));
        }
        let (dots, radius): (&[(f32, f32)], f32) = match self {
            Icon::Sliders => (&[(-3.0, -5.0), (3.5, 0.0), (-1.5, 5.0)], 2.4),
            Icon::More => (&[(-5.5, 0.0), (0.0, 0.0), (5.5, 0.0)], 1.5),
            _ => return,
        };
        dots.iter().for_each(|dot| _ = painter.circle_filled(place(dot), scale * radius, colour));
    }

    /// A button that fills the space, and is known to screen readers and in its tooltip by `name`.
    pub fn button_in(self, ui: &Ui, space: Rect, name: &str, enabled: bool, framed: bool) -> bool {
        self.interact(ui, space, name, enabled, framed).clicked()
    }

    /// [`Icon::button_in`], for a button that opens a popup.
    pub fn interact(self, ui: &Ui, space: Rect, name: &str, enabled: bool, framed: bool) -> Response {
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
        response.on_hover_text(name)
    }

    pub fn button(self, ui: &mut Ui, name: &str) -> bool {
        let (_, space) = ui.allocate_space(Vec2::splat(Screen::of(ui).target(ROW_HEIGHT)));
        self.button_in(ui, space, name, true, false)
    }
}
