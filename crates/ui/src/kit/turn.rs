//! Painting upside down, for someone who sits at the far edge of a tablet.

use std::f32::consts::PI;

use egui::layers::ShapeIdx;
use egui::{Pos2, Rect, Shape, Ui};

/// Whatever `paint` draws is turned half round about the point, if there is one.
pub fn turned<T>(ui: &Ui, about: Option<Pos2>, paint: impl FnOnce() -> T) -> T {
    let next = || ui.graphics_mut(|layers| layers.entry(ui.layer_id()).next_idx().0);
    let (first, result, end) = (next(), paint(), next());
    if let Some(centre) = about {
        ui.graphics_mut(|layers| {
            let shapes = layers.entry(ui.layer_id());
            (first..end).for_each(|index| shapes.mutate_shape(ShapeIdx(index), |it| turn(&mut it.shape, centre)));
        });
    }
    result
}

fn turn(shape: &mut Shape, centre: Pos2) {
    let across = |point: &mut Pos2| *point = centre + (centre - *point);
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| turn(shape, centre)),
        Shape::Circle(circle) => across(&mut circle.center),
        Shape::Ellipse(ellipse) => across(&mut ellipse.center),
        Shape::LineSegment { points, .. } => points.iter_mut().for_each(across),
        Shape::Path(path) => path.points.iter_mut().for_each(across),
        Shape::Rect(it) => it.rect = Rect::from_center_size(centre + (centre - it.rect.center()), it.rect.size()),
        Shape::Text(text) => {
            across(&mut text.pos);
            text.angle += PI;
        }
        _ => {}
    }
}
