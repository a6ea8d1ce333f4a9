//! Checkers: maple and walnut squares in a moulded frame, and pieces turned on a lathe.

use std::f32::consts::{FRAC_PI_2, TAU};

use egui::{Color32, Pos2, Rect, Vec2, vec2};
use rules::{Piece, Side};

use super::Skin;
use super::canvas::{Canvas, Grain, Material, chance, glaze, noise};
use super::geometry::Geometry;

pub const SKIN: Skin = Skin {
    border: 0.40,
    piece_radius: 0.39,
    round_cells: false,
    has_ends: true,

    ink: Color32::from_rgb(240, 218, 178),
    board,
    hollow: None,
    piece,
};

const MAPLE: Material = Material { colour: [244.0, 214.0, 166.0], gloss: 0.0, polish: 1, ambient: 0.5 };
const WALNUT: Material = Material { colour: [150.0, 100.0, 62.0], ..MAPLE };
const FRAME: Material = Material { colour: [98.0, 60.0, 38.0], gloss: 34.0, polish: 24, ambient: 0.4 };
const BOXWOOD: Material = Material { colour: [248.0, 230.0, 200.0], gloss: 24.0, polish: 30, ambient: 0.62 };
const EBONY: Material = Material { colour: [54.0, 40.0, 38.0], gloss: 78.0, polish: 26, ambient: 0.35 };
const GOLD: Material = Material { colour: [226.0, 164.0, 32.0], gloss: 120.0, polish: 18, ambient: 0.38 };

/// A point of a turned or moulded profile: how far along it lies, how steeply the surface falls outwards there,
/// and how much light reaches it.
type Cut = (f32, f32, f32);

/// The frame, from its outer edge in to the squares.
const MOULDING: [Cut; 8] = [
    (0.0, 2.4, 0.8),
    (0.07, 0.9, 1.0),
    (0.18, 0.15, 1.0),
    (0.3, 0.0, 1.0),
    (0.55, 0.0, 1.02),
    (0.80, 0.0, 1.0),
    (0.88, -0.6, 0.95),
    (1.0, -1.2, 0.6),
];

/// The face of a piece from its middle out: a dish, two beads and a rounded rim.
const FACE: [Cut; 17] = [
    (0.0, 0.0, 0.98),
    (0.2, -0.08, 0.98),
    (0.38, -0.22, 0.97),
    (0.44, -0.7, 0.97),
    (0.48, 0.0, 1.0),
    (0.52, 0.8, 0.95),
    (0.55, 0.0, 0.78),
    (0.58, -0.8, 0.95),
    (0.62, 0.0, 1.0),
    (0.66, 0.8, 0.95),
    (0.69, 0.0, 0.74),
    (0.73, -1.0, 0.94),
    (0.79, -0.3, 1.0),
    (0.86, 0.0, 1.0),
    (0.92, 0.35, 1.0),
    (0.97, 0.9, 1.0),
    (1.0, 1.8, 0.94),
];

/// The wall of a piece, of which only the near edge shows.
const WALL: [Cut; 3] = [(0.0, 0.0, 0.8), (0.8, 0.8, 0.9), (1.0, 1.6, 0.72)];

/// A king's ring.
const RING: [Cut; 7] = [
    (0.47, -2.0, 0.5),
    (0.51, -1.0, 0.95),
    (0.56, -0.4, 1.0),
    (0.61, 0.0, 1.05),
    (0.66, 0.4, 1.0),
    (0.71, 1.0, 0.95),
    (0.75, 2.0, 0.5),
];

fn board(canvas: &mut Canvas, geometry: &Geometry) {
    for (seed, cell) in (0..).zip(geometry.rules.size().cells()) {
        let (wood, angle) = if geometry.rules.is_playable(cell) { (WALNUT, 0.0) } else { (MAPLE, FRAC_PI_2) };
        veneer(canvas, geometry.rect_of(cell), wood, angle + 0.12 * (chance(seed, 2) - 0.5), seed);
    }
    let border = geometry.border();
    let insets: Vec<f32> = [-canvas.pixel].into_iter().chain(MOULDING.map(|cut| cut.0 * border)).collect();
    let outline = (geometry.outer, 0.34 * border);
    for side in 0..4 {
        let seed = 100 + side as u32;
        canvas.grain = Grain::Fibres { angle: (side + 1) as f32 * FRAC_PI_2, seed };
        let square_on = Vec2::angled(side as f32 * FRAC_PI_2);
        canvas.rim(outline, side, &insets, |row, place, outward| {
            let Some(&(along, slope, tone)) = row.checked_sub(1).map(|cut| &MOULDING[cut]) else {
                return (place, Color32::TRANSPARENT);
            };
            let figure = 1.0 + 0.08 * noise(seed, place.to_vec2() / (3.0 * border) + vec2(along, along) * 3.0);
            (place, FRAME.lit(if along < 0.5 { outward } else { square_on } * slope, tone * figure))
        });
        // The frame stands proud of the squares, and shades those beside it.
        canvas.grain = Grain::Smooth;
        let shade = [glaze(if side < 2 { -0.16 } else { -0.34 }), Color32::TRANSPARENT];
        canvas.rim(outline, side, &[border, 1.2 * border], |row, place, _| (place, shade[row]));
    }
}

/// One square, cut from its own part of the plank.
fn veneer(canvas: &mut Canvas, square: Rect, wood: Material, angle: f32, seed: u32) {
    const STEPS: usize = 8;
    canvas.grain = Grain::Fibres { angle, seed };
    let (along, tone) = (Vec2::angled(angle), 0.975 + 0.04 * chance(seed, 3));
    canvas.sheet(STEPS + 1, STEPS + 1, |row, column| {
        let share = vec2(column as f32, row as f32) / STEPS as f32;
        let figure = noise(seed, vec2(0.7 * share.dot(along), 4.0 * share.dot(along.rot90())));
        (square.lerp_inside(share), wood.lit(Vec2::ZERO, tone + 0.028 * figure))
    });
}

fn piece(canvas: &mut Canvas, radius: f32, piece: Piece, look: u32) {
    let wood = if piece.side == Side::Dark { EBONY } else { BOXWOOD };
    let thickness = vec2(0.0, 0.13 * radius);
    let foot = Pos2::ZERO + thickness * if piece.king { 0.9 } else { 0.5 };
    canvas.blot(foot + vec2(0.05, 0.09) * radius, 0.82 * radius, 1.2 * radius, glaze(-0.5));
    canvas.grain = Grain::Fibres { angle: TAU * chance(look, 0), seed: look };
    let mut top = foot;
    for _ in 0..if piece.king { 2 } else { 1 } {
        turn(canvas, top, radius, wood, &WALL);
        top -= thickness;
        turn(canvas, top, radius, wood, &FACE);
    }
    if piece.king {
        canvas.grain = Grain::Smooth;
        turn(canvas, top, radius, GOLD, &RING);
        canvas.crown(top, 0.29 * radius, GOLD.lit(Vec2::ZERO, 0.98), |spoke| GOLD.lit(spoke * 0.2, 0.8));
    }
}

/// Spins a profile around a centre, and softens its edges by a pixel.
fn turn(canvas: &mut Canvas, centre: Pos2, radius: f32, material: Material, profile: &[Cut]) {
    let pixel = canvas.pixel;
    canvas.rings(radius, profile.len() + 2, |ring, way| {
        let (along, slope, tone) = profile[ring.clamp(1, profile.len()) - 1];
        match ring {
            0 => (centre + way * (along * radius - pixel).max(0.0), Color32::TRANSPARENT),
            _ if ring > profile.len() => (centre + way * (along * radius + pixel), Color32::TRANSPARENT),
            _ => (centre + way * along * radius, material.lit(way * slope, tone)),
        }
    });
}
