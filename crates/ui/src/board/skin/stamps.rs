//! Models drawn once into a texture, pixel for pixel, so that a crowded board costs two triangles a stone.

use egui::{Color32, ColorImage, Context, Mesh, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};

use super::canvas::grain_at;
use super::geometry::Geometry;

/// A board of more cells is crowded.
const MOST_CELLS_UNSTAMPED: usize = 100;
/// The sheet has this many slots each way: room for every look of both stones and of the hollows.
const SLOTS: usize = 9;

pub struct Stamps {
    sheet: TextureHandle,
    /// The side of a slot, in pixels.
    side: usize,
    pixel: f32,
    used: usize,
}

impl Stamps {
    /// `None` for a board that is better drawn from its models.
    pub fn for_board(ctx: &Context, geometry: &Geometry) -> Option<Stamps> {
        let cell = (geometry.cell / geometry.pixel).round() as usize;
        // An equal margin on each side keeps a stamp on whole pixels, like its cell.
        let side = cell + 2 * (cell / 12 + 1);
        let fits = side * SLOTS <= ctx.input(|input| input.max_texture_side);
        (fits && geometry.rules.size().area() > MOST_CELLS_UNSTAMPED).then(|| {
            let blank = ColorImage::filled([side * SLOTS; 2], Color32::TRANSPARENT);
            Stamps {
                sheet: ctx.load_texture("stamps", blank, TextureOptions::LINEAR),
                side,
                pixel: geometry.pixel,
                used: 0,
            }
        })
    }

    /// A square that looks like the model, which lies around the origin.
    pub fn press(&mut self, model: &Mesh) -> Mesh {
        let slot = [self.used % SLOTS, self.used / SLOTS % SLOTS];
        self.used += 1;
        self.sheet.set_partial(slot.map(|index| index * self.side), self.draw(model), TextureOptions::LINEAR);
        let on_sheet = Rect::from_min_size(pos2(slot[0] as f32, slot[1] as f32), Vec2::splat(1.0)) / SLOTS as f32;
        let square = Rect::from_center_size(Pos2::ZERO, Vec2::splat(self.side as f32 * self.pixel));
        let mut stamp = Mesh::with_texture(self.sheet.id());
        stamp.add_rect_with_uv(square, on_sheet, Color32::WHITE);
        stamp
    }

    /// Does what the graphics card would.
    fn draw(&self, model: &Mesh) -> ColorImage {
        let mut image = ColorImage::filled([self.side; 2], Color32::TRANSPARENT);
        let across = |a: Vec2, b: Vec2| a.x * b.y - a.y * b.x;
        for triangle in model.triangles() {
            let corners = triangle.map(|index| model.vertices[index as usize]);
            let [a, b, c] = corners.map(|corner| corner.pos / self.pixel + Vec2::splat(self.side as f32 / 2.0));
            let (area, bounds) = (across(b - a, c - a), Rect::from_points(&[a, b, c]));
            if area == 0.0 {
                continue;
            }
            let span = |low: f32, high: f32| low as usize..(high as usize + 1).min(self.side);
            for y in span(bounds.top(), bounds.bottom()) {
                for x in span(bounds.left(), bounds.right()) {
                    // Just off the pixel's centre, so that it lies on no edge that two triangles share.
                    let at = pos2(x as f32, y as f32) + vec2(0.503, 0.507);
                    let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| across(from - at, to - at) / area);
                    if shares.iter().any(|share| *share < 0.0) {
                        continue;
                    }
                    let mix =
                        |part: &dyn Fn(usize) -> f32| (0..3).map(|corner| shares[corner] * part(corner)).sum::<f32>();
                    let [red, green, blue, alpha] =
                        [0, 1, 2, 3].map(|channel| mix(&|corner| corners[corner].color[channel].into()).round() as u8);
                    let grain =
                        grain_at(pos2(mix(&|corner| corners[corner].uv.x), mix(&|corner| corners[corner].uv.y)));
                    image[(x, y)] =
                        image[(x, y)].blend(Color32::from_rgba_premultiplied(red, green, blue, alpha) * grain);
                }
            }
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::skin::canvas::Canvas;
    use rules::{BoardSize, Removal, Rules};

    #[test]
    fn a_translucent_model_is_stamped_with_no_seam_or_overlap() {
        let rules = Rules::Konane { size: BoardSize::new(20, 20).unwrap(), removal: Removal::Centre };
        let geometry = Geometry::fit(rules, false, false, Rect::from_min_size(Pos2::ZERO, Vec2::splat(900.0)), 1.0);
        let stamps = Stamps::for_board(&Context::default(), &geometry).unwrap();
        let (mut canvas, shade) = (Canvas::new(Default::default(), 1.0), Color32::from_black_alpha(100));
        canvas.blot(Pos2::ZERO, 14.0, 16.0, shade);
        let (image, middle) = (stamps.draw(&canvas.mesh), stamps.side / 2);
        assert!((0..16 * 16).all(|index| image[(middle - 8 + index % 16, middle - 8 + index / 16)] == shade));
        assert_eq!(image[(0, 0)], Color32::TRANSPARENT);
    }
}
