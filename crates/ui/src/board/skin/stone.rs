//! Kōnane: a basalt papamū with pecked hollows, and ʻiliʻili of black lava and white coral.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Vec2, vec2};
use rules::{Piece, Side};

use super::Skin;
use super::canvas::{Canvas, Grain, Material, chance, glaze, noise, towards_lamp};
use super::geometry::Geometry;

pub const SKIN: Skin = Skin {
    border: 0.50,
    piece_radius: 0.345,
    round_cells: true,
    has_ends: false,

    ink: Color32::from_rgb(238, 232, 218),
    board,
    hollow: Some(hollow),
    piece,
};

const BASALT: Material = Material { colour: [138.0, 131.0, 121.0], gloss: 6.0, polish: 6, ambient: 0.36 };
const LAVA: Material = Material { colour: [44.0, 42.0, 43.0], gloss: 40.0, polish: 8, ambient: 0.3 };
const CORAL: Material = Material { colour: [252.0, 244.0, 233.0], gloss: 8.0, polish: 6, ambient: 0.55 };

/// The slab's worn edge from the outside in: the share of the border, and how steeply the stone falls there.
const EDGE: [(f32, f32); 6] = [(0.0, 3.0), (0.06, 1.3), (0.15, 0.6), (0.28, 0.2), (0.66, 0.0), (0.95, 0.0)];

/// A hollow from its middle out: the radius in cells, its depth of shade, and how much its wall tilts.
const HOLLOW: [(f32, f32, f32); 5] =
    [(0.0, -0.17, 0.0), (0.22, -0.18, -0.10), (0.38, -0.16, -0.30), (0.43, 0.0, -0.17), (0.475, 0.0, 0.0)];

fn board(canvas: &mut Canvas, geometry: &Geometry) {
    const PATCHES: usize = 56;
    let (slab, border, pixel) = (geometry.outer, geometry.border(), canvas.pixel);
    let weathered = |place: Pos2, slope: Vec2| {
        let at = (place - slab.min) / border;
        let tone = 1.0 + 0.07 * noise(1, at / 4.5) + 0.05 * noise(2, at / 1.4) + 0.035 * noise(3, at * 1.7);
        let rust = 3.5 * noise(4, at / 3.0);
        let [red, green, blue] = BASALT.colour;
        Material { colour: [red + rust, green, blue - rust], ..BASALT }.lit(slope, tone)
    };
    canvas.grain = Grain::Speckled;
    let face = slab.shrink(0.5 * border);
    canvas.sheet(PATCHES + 1, PATCHES + 1, |row, column| {
        let place = face.lerp_inside(vec2(column as f32, row as f32) / PATCHES as f32);
        (place, weathered(place, Vec2::ZERO))
    });
    let insets: Vec<f32> = [-pixel].into_iter().chain(EDGE.map(|(share, _)| share * border)).collect();
    for side in 0..4 {
        canvas.rim((slab, border), side, &insets, |row, place, outward| {
            let (share, slope) = EDGE[row.saturating_sub(1)];
            let at = (place + outward * insets[row] - slab.min) / border;
            let wear = 0.09 + 0.07 * noise(5, at / 2.6) + 0.025 * noise(6, at * 1.2);
            let place = place - outward * wear * border * (1.0 - share);
            let chipped = outward * slope * (1.0 + 0.4 * noise(7, at * 1.5));
            (place, if row == 0 || row == EDGE.len() { Color32::TRANSPARENT } else { weathered(place, chipped) })
        });
    }
    canvas.grain = Grain::Smooth;
    let pitted = slab.shrink(0.35 * border);
    // Fewer where the cells are many, and little bare stone shows.
    let bare = (geometry.cell * SKIN.border / border).min(1.0).powi(4);
    for pit in 0..(900.0 * bare * slab.area() / slab.size().max_elem().powi(2)) as u32 {
        let place = pitted.lerp_inside(vec2(chance(8, pit), chance(9, pit)));
        pore(canvas, place, border * (0.012 + 0.04 * chance(10, pit).powi(4)), 0.26, 0.13);
    }
}

fn hollow(canvas: &mut Canvas, cell: f32, look: u32) {
    canvas.rings(0.4 * cell, HOLLOW.len(), |ring, way| {
        let (radius, depth, tilt) = HOLLOW[ring];
        let uneven = 1.0 + 0.045 * noise(look, way * 1.3);
        (Pos2::ZERO + way * radius * uneven * cell, glaze(depth + tilt * towards_lamp(way)))
    });
}

/// A tiny cavity: dark, with light on its far lip.
fn pore(canvas: &mut Canvas, place: Pos2, radius: f32, shade: f32, lip: f32) {
    let soft = 0.6 * canvas.pixel;
    let faint = (radius / canvas.pixel).min(1.0);
    if faint == 1.0 {
        canvas.blot(place + vec2(0.35, 0.5) * radius, radius - soft, radius + soft, glaze(lip));
    }
    canvas.blot(place, (radius - soft).max(0.0), radius + soft, glaze(-shade * faint));
}

fn piece(canvas: &mut Canvas, radius: f32, piece: Piece, look: u32) {
    let lava = piece.side == Side::Dark;
    let seed = 2 * look + u32::from(lava);
    let stone = if lava { LAVA } else { CORAL };
    let (pixel, tone) = (canvas.pixel, if lava { 0.9 + 0.25 * chance(seed, 0) } else { 0.98 + 0.04 * chance(seed, 0) });
    // A worn pebble is an oval with a few soft corners.
    let edge = |way: Vec2| {
        let lobe = |count: u32, depth: f32| depth * (count as f32 * way.angle() + TAU * chance(seed, count)).cos();
        let oval = lobe(2, 0.04 + 0.06 * chance(seed, 6));
        way * radius * (0.96 + 0.07 * chance(seed, 1) + oval + lobe(3, 0.036) + lobe(4, 0.012) + lobe(5, 0.008))
    };
    let shadow = [(0.7, -0.7), (1.04, -0.24), (1.24, 0.0)];
    canvas.rings(radius, shadow.len(), |ring, way| {
        (Pos2::ZERO + vec2(0.08, 0.13) * radius + edge(way) * shadow[ring].0, glaze(shadow[ring].1))
    });
    canvas.grain = Grain::Speckled;
    let steps = (radius / pixel / 2.6).clamp(4.0, 18.0) as usize;
    canvas.rings(1.3 * radius, steps + 2, |ring, way| {
        if ring > steps {
            return (Pos2::ZERO + edge(way) + way * pixel, Color32::TRANSPARENT);
        }
        let out = (TAU / 4.0 * ring as f32 / steps as f32).sin();
        let place = edge(way) * out;
        let bumps = |seed: u32| 0.13 * noise(seed, place * 2.2 / radius) + 0.09 * noise(seed, place * 6.0 / radius);
        let slope = way * 0.62 * out / (1.06 - out * out).sqrt() + vec2(bumps(seed + 50), bumps(seed + 99));
        (Pos2::ZERO + place, stone.lit(slope, tone * (1.0 - 0.08 * out.powi(6))))
    });
    canvas.grain = Grain::Smooth;
    // Gas bubbles in the lava, the polyps' cups in the coral. A small pebble shows only a few.
    let (largest, shade, lip) = if lava { (0.065, 0.62, 0.12) } else { (0.04, 0.2, 0.5) };
    let count = (2.2 * (radius / pixel - 11.0)).clamp(0.0, 60.0) * (0.7 + 0.9 * chance(seed, 7));
    for index in 0..count as u32 {
        let place = edge(Vec2::angled(TAU * chance(seed + 200, index))) * 0.86 * chance(seed + 300, index).sqrt();
        let size = 0.018 + largest * chance(seed + 400, index).powi(3);
        pore(canvas, Pos2::ZERO + place, size * radius, shade, lip * (0.8 + 0.6 * towards_lamp(place / radius)));
    }
}
