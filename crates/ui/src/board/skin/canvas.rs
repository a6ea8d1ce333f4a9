//! Lit, shaded surfaces as triangle meshes. They are rebuilt for each size, so edges stay one pixel sharp.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};
use std::sync::LazyLock;

use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Mesh, Pos2, Rect, TextureId, Vec2, lerp, vec2};

/// The side of the grain tile, in texels.
const TILE: usize = 256;
/// Towards the lamp, which hangs above and to the upper left. The last part is its height.
const LAMP: [f32; 3] = [-0.40, -0.56, 0.725];
/// Halfway between the lamp and the eye: a surface that faces this way gleams.
const GLEAM: [f32; 3] = [-0.215, -0.301, 0.929];

/// A repeatable number from 0 to 1.
pub fn chance(seed: u32, index: u32) -> f32 {
    let mut bits = seed.wrapping_mul(0x9E37_79B1) ^ index.wrapping_add(1).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297A_2D39);
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from -1 to 1, with features one unit wide.
pub fn noise(seed: u32, at: Vec2) -> f32 {
    tiled_noise(seed, at, 1 << 12)
}

fn tiled_noise(seed: u32, at: Vec2, period: i32) -> f32 {
    let (corner, ease) = (at.floor(), |t: f32| t * t * (3.0 - 2.0 * t));
    let knot = |right: i32, down: i32| {
        let (x, y) = ((corner.x as i32 + right) & (period - 1), (corner.y as i32 + down) & (period - 1));
        chance(seed, (y * period + x) as u32)
    };
    let row = |down: i32| lerp(knot(0, down)..=knot(1, down), ease(at.x - corner.x));
    2.0 * lerp(row(0)..=row(1), ease(at.y - corner.y)) - 1.0
}

/// A seamless tile of fine speckle that tints every surface: as it is for stone, drawn out long for wood.
pub static GRAIN_TILE: LazyLock<ColorImage> = LazyLock::new(|| {
    let texel = |index: usize| {
        let at = vec2((index % TILE) as f32, (index / TILE) as f32);
        let octave = |width: i32| tiled_noise(width as u32, at / width as f32, TILE as i32 / width);
        let speckle = 0.9 * (chance(1, index as u32) - 0.5) + 0.4 * octave(2) + 0.3 * octave(8);
        Color32::from_gray(if index == 0 { 255 } else { (238.0 + 19.0 * speckle) as u8 })
    };
    ColorImage::new([TILE, TILE], (0..TILE * TILE).map(texel).collect())
});

/// The tile's colour at a texture coordinate.
pub fn grain_at(uv: Pos2) -> Color32 {
    let texel = |share: f32| ((share * TILE as f32).floor() as i32).rem_euclid(TILE as i32) as usize;
    GRAIN_TILE[(texel(uv.x), texel(uv.y))]
}

/// How the grain tile lies on a surface.
#[derive(Clone, Copy)]
pub enum Grain {
    Smooth,
    /// One texel to a pixel.
    Speckled,
    /// Fibres that run at this angle.
    Fibres {
        angle: f32,
        seed: u32,
    },
}

/// What a surface is made of.
#[derive(Clone, Copy)]
pub struct Material {
    pub colour: [f32; 3],
    /// The brightness that its highlight adds, out of 255.
    pub gloss: f32,
    /// The higher, the smaller the highlight.
    pub polish: i32,
    /// The share of its brightness that it keeps when facing away from the lamp.
    pub ambient: f32,
}

impl Material {
    /// Its colour where the surface falls away by `slope`, darkened or lightened by `tone`.
    pub fn lit(&self, slope: Vec2, tone: f32) -> Color32 {
        let facing = |to: [f32; 3]| ((slope.x * to[0] + slope.y * to[1] + to[2]) / slope.length().hypot(1.0)).max(0.0);
        let light = tone * lerp(self.ambient..=1.0, facing(LAMP) / LAMP[2]);
        let gleam = self.gloss * facing(GLEAM).powi(self.polish) * tone;
        // Held short of white, where one channel would stop before the others and shift the hue.
        let light = light.min(255.0 / self.colour[0]);
        let [red, green, blue] = self.colour.map(|part| (part * light + gleam) as u8);
        Color32::from_rgb(red, green, blue)
    }
}

/// Light (above zero) or shade (below) to lay over a surface.
pub fn glaze(strength: f32) -> Color32 {
    let alpha = (strength.abs().min(1.0) * 255.0) as u8;
    Color32::from_rgba_premultiplied(0, 0, 0, alpha).lerp_to_gamma(
        Color32::from_rgba_premultiplied(alpha, alpha, alpha, alpha),
        if strength > 0.0 { 0.96 } else { 0.0 },
    )
}

/// How squarely a direction points at the lamp, from -1 to 1.
pub fn towards_lamp(direction: Vec2) -> f32 {
    direction.dot(vec2(LAMP[0], LAMP[1]).normalized())
}

/// A mesh being built.
pub struct Canvas {
    pub mesh: Mesh,
    pub grain: Grain,
    /// The size of a screen pixel.
    pub pixel: f32,
}

impl Canvas {
    pub fn new(grain_tile: TextureId, pixel: f32) -> Canvas {
        Canvas { mesh: Mesh::with_texture(grain_tile), grain: Grain::Smooth, pixel }
    }

    /// A sheet stretched over a grid of coloured points.
    pub fn sheet(&mut self, rows: usize, columns: usize, point: impl Fn(usize, usize) -> (Pos2, Color32)) {
        let first = self.mesh.vertices.len();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let (pos, color) = point(row, column);
            self.mesh.vertices.push(Vertex { pos, uv: self.texel_at(pos), color });
            if row > 0 && column > 0 {
                let (here, above) =
                    ((first + row * columns + column) as u32, (first + (row - 1) * columns + column) as u32);
                self.mesh.indices.extend([above - 1, above, here, above - 1, here, here - 1]);
            }
        }
    }

    /// Closed rings, one around another. `point` is given the ring and the direction from the middle.
    pub fn rings(&mut self, radius: f32, count: usize, point: impl Fn(usize, Vec2) -> (Pos2, Color32)) {
        // Enough sides to stay within about a quarter of a pixel of a circle.
        let sides = (3.0 + 3.8 * (radius / self.pixel).sqrt()).clamp(5.0, 96.0) as usize;
        self.sheet(count, sides + 1, |ring, side| {
            point(ring, Vec2::angled(TAU * (side % sides) as f32 / sides as f32))
        });
    }

    /// A round patch of colour that is solid out to `inner` and gone by `outer`.
    pub fn blot(&mut self, centre: Pos2, inner: f32, outer: f32, colour: Color32) {
        let stops = [(0.0, colour), (inner, colour), (outer, Color32::TRANSPARENT)];
        let stops = &stops[usize::from(inner <= 0.0)..];
        self.rings(outer, stops.len(), |ring, way| (centre + way * stops[ring].0, stops[ring].1));
    }

    /// One of the four sides of a rim around a rounded rectangle, from mitre to mitre, counted clockwise from the
    /// right. `point` is given the index of an inset, the place at that inset, and the outward direction there.
    pub fn rim(
        &mut self,
        (rect, corner): (Rect, f32),
        side: usize,
        insets: &[f32],
        point: impl Fn(usize, Pos2, Vec2) -> (Pos2, Color32),
    ) {
        const BEND: usize = 5;
        const STRAIGHT: usize = 48;
        let turn = Rot2::from_angle(side as f32 * FRAC_PI_2);
        let half = if side.is_multiple_of(2) { rect.size() } else { rect.size().yx() } / 2.0;
        self.sheet(insets.len(), 2 * BEND + STRAIGHT + 1, |row, column| {
            let along = column.clamp(BEND, BEND + STRAIGHT);
            let outward = Vec2::angled(FRAC_PI_4 * (column as f32 - along as f32) / BEND as f32);
            let radius = (corner - insets[row]).max(0.0);
            let core = half - Vec2::splat(insets[row] + radius);
            let place =
                vec2(core.x, lerp(-core.y..=core.y, (along - BEND) as f32 / STRAIGHT as f32)) + outward * radius;
            point(row, rect.center() + turn * place, turn * outward)
        });
    }

    /// A three-pointed crown, so that a king is not told by colour alone. `edge` is given the way out from the middle.
    pub fn crown(&mut self, centre: Pos2, size: f32, colour: Color32, edge: impl Fn(Vec2) -> Color32) {
        let outline = [
            (-0.8, 0.7),
            (-1.05, -0.55),
            (-0.42, 0.0),
            (0.0, -0.9),
            (0.42, 0.0),
            (1.05, -0.55),
            (0.8, 0.7),
            (-0.8, 0.7),
        ];
        let (middle, soft) = (vec2(0.0, 0.35), 1.0 + 1.3 * self.pixel / size);
        self.sheet(3, outline.len(), |ring, corner| {
            let spoke = Vec2::from(outline[corner]) - middle;
            let colour = [colour, edge(spoke), Color32::TRANSPARENT][ring];
            (centre + size * (middle + spoke * [0.0, 1.0, soft][ring]), colour)
        });
    }

    fn texel_at(&self, pos: Pos2) -> Pos2 {
        let pixels = pos.to_vec2() / self.pixel;
        let texel = match self.grain {
            Grain::Smooth => Vec2::splat(0.5),
            Grain::Speckled => pixels,
            Grain::Fibres { angle, seed } => {
                let turned = Rot2::from_angle(-angle) * pixels;
                let wander = 2.6 * noise(seed, vec2(turned.x / 70.0, turned.y / 45.0));
                vec2(turned.x / 44.0, 0.9 * turned.y + wander) + TILE as f32 * vec2(chance(seed, 0), chance(seed, 1))
            }
        };
        (texel / TILE as f32).to_pos2()
    }
}
