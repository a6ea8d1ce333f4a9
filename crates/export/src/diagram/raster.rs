//! A diagram as pixels, and those as PNG.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

use super::Diagram;
use super::shapes::{Colour, Point, Shape};

/// A PNG of the full size prints at 10 cm.
const PIXELS_PER_METRE: u32 = 10 * Diagram::FULL_SIZE as u32;

#[derive(Default)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    /// Row by row from the top.
    pub rgb: Vec<u8>,
}

impl Pixels {
    pub(super) fn to_png(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let (xppu, yppu) = (PIXELS_PER_METRE, PIXELS_PER_METRE);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu, yppu, unit: png::Unit::Meter }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl Diagram {
    /// With so many pixels along its longer side.
    pub fn pixels(&self, longer_side: u16) -> Pixels {
        let (width, height) = self.size();
        let scale = f32::from(longer_side) / width.max(height);
        let [width, height] = [width, height].map(|length| (length * scale).round() as u32);
        let Some(pixmap) = Pixmap::new(width, height) else { return Pixels::default() };
        let mut canvas = Canvas { pixmap, transform: Transform::from_scale(scale, scale) };
        self.board().into_iter().chain(self.contents()).for_each(|shape| _ = canvas.draw(shape));
        let rgb = canvas.pixmap.data().as_chunks().0.iter().flat_map(|[red, green, blue, _]| [*red, *green, *blue]);
        Pixels { width, height, rgb: rgb.collect() }
    }
}

struct Canvas {
    pixmap: Pixmap,
    transform: Transform,
}

impl Canvas {
    /// `None` for a shape with no area, which has nothing to draw.
    fn draw(&mut self, shape: Shape) -> Option<()> {
        match shape {
            Shape::Rectangle { corner: (x, y), size: (width, height), fill } => {
                // On whole pixels, so that squares meet with no seam.
                let square = Rect::from_xywh(x, y, width, height)?.transform(self.transform)?;
                let [left, top, right, bottom] =
                    [square.left(), square.top(), square.right(), square.bottom()].map(f32::round);
                let paint = Paint { anti_alias: false, ..paint(fill) };
                self.pixmap.fill_rect(Rect::from_ltrb(left, top, right, bottom)?, &paint, Transform::identity(), None);
            }
            Shape::Disc { centre: (x, y), radius, fill, edge } => {
                let circle = PathBuilder::from_circle(x, y, radius)?;
                self.fill(&circle, fill);
                edge.into_iter().for_each(|edge| self.stroke(&circle, Shape::EDGE, edge));
            }
            Shape::Polygon { corners, fill } => self.fill(&path_through(&corners)?, fill),
            Shape::Line { points, width, colour } => self.stroke(&path_through(&points)?, width, colour),
            Shape::Label { foot, size, text, colour } => self.fill(&lettering(&text, foot, size)?, colour),
        }
        Some(())
    }

    fn fill(&mut self, path: &Path, colour: Colour) {
        self.pixmap.fill_path(path, &paint(colour), FillRule::Winding, self.transform, None);
    }

    fn stroke(&mut self, path: &Path, width: f32, colour: Colour) {
        let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint(colour), &stroke, self.transform, None);
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let ([_, red, green, blue], mut paint) = (colour.0.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn path_through(points: &[Point]) -> Option<Path> {
    let (((x, y), rest), mut path) = (points.split_first()?, PathBuilder::new());
    path.move_to(*x, *y);
    rest.iter().for_each(|(x, y)| path.line_to(*x, *y));
    path.finish()
}

/// The outline of a few digits or letters.
fn lettering(text: &str, (x, y): Point, size: f32) -> Option<Path> {
    let face = Face::parse(platform::Fonts::get().regular, 0).ok()?;
    let mut pen = Pen { path: PathBuilder::new(), advance: 0.0 };
    for glyph in text.chars().filter_map(|character| face.glyph_index(character)) {
        face.outline_glyph(glyph, &mut pen);
        pen.advance += f32::from(face.glyph_hor_advance(glyph)?);
    }
    let scale = size / f32::from(face.units_per_em());
    pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x - scale * pen.advance / 2.0, y))
}

struct Pen {
    path: PathBuilder,
    /// How far the glyphs so far reach, in the font's units.
    advance: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.advance + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.advance + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.advance + x1, y1, self.advance + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.advance + x1, y1, self.advance + x2, y2, self.advance + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
