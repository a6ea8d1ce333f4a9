//! The players' likenesses. Each opponent on the ladder is a pebble with a face, drawn in a square from -1 to 1.

mod faces;

use std::f32::consts::{PI, TAU};

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, vec2};
use engine::{Level, Opponent};
use store::settings::Rival;

use crate::kit::theme::{bold_font, hex};

const INK: Color32 = hex(0x2A211C);
const CHALK: Color32 = hex(0xFBF5E8);
const SLATE: Color32 = hex(0x66788A);

/// A place to draw one likeness.
pub struct Portrait<'a> {
    pub painter: &'a Painter,
    pub centre: Pos2,
    pub radius: f32,
}

impl Portrait<'_> {
    pub fn of_rival(&self, rival: Rival) {
        match rival {
            Rival::YourMatch => self.scales(),
            Rival::Computer(opponent) => self.of_opponent(opponent),
            Rival::Person => self.two_people(),
            Rival::Friend => self.envelope(),
        }
    }

    fn envelope(&self) {
        self.pebble(SLATE, 2.0);
        self.line(&[(-0.5, -0.33), (-0.5, 0.35), (0.5, 0.35), (0.5, -0.33), (-0.5, -0.33)], CHALK);
        self.line(&[(-0.46, -0.28), (0.0, 0.08), (0.46, -0.28)], CHALK);
    }

    pub fn of_opponent(&self, opponent: Opponent) {
        match opponent {
            Opponent::Level(level) => self.of_level(level),
            Opponent::Rung(rung) => {
                rung.level().into_iter().for_each(|level| self.of_level(level));
                rung.character().into_iter().for_each(|character| self.of_character(character));
            }
            Opponent::LookAhead { plies } => {
                self.pebble(SLATE, 3.5);
                self.letters(&plies.to_string(), CHALK);
            }
            Opponent::FullStrength { .. } => self.volcano(),
        }
    }

    pub fn of_person(&self) {
        self.pebble(SLATE, 2.0);
        self.bust(0.0, 1.0, CHALK);
    }

    fn of_level(&self, level: Level) {
        match level {
            Level::EasyGoing => {
                self.pebble(colour_of(level), 2.1);
                for x in [-0.36, 0.36] {
                    self.arc((x, -0.16), 0.18, 0.1, 0.9, INK);
                }
                self.arc((0.0, 0.12), 0.36, 0.2, 0.8, INK);
                // A flower behind the ear.
                for petal in 0..5 {
                    let way = egui::Vec2::angled(petal as f32 * TAU / 5.0) * 0.17;
                    self.dot((0.66 + way.x, -0.66 + way.y), 0.14, CHALK);
                }
                self.dot((0.66, -0.66), 0.1, hex(0xE9A23B));
            }
            Level::Steady => {
                self.pebble(colour_of(level), 3.4);
                for x in [-0.36, 0.36] {
                    self.dot((x, -0.06), 0.11, INK);
                    self.line(&[(x - 0.2, -0.36), (x + 0.2, -0.36)], INK);
                }
                self.arc((0.0, -0.45), 0.92, 0.39, 0.61, INK);
            }
            Level::Keen => {
                self.pebble(colour_of(level), 2.3);
                for x in [-0.4, 0.4] {
                    self.dot((x, -0.14), 0.3, CHALK);
                    self.arc((x, -0.14), 0.3, 0.0, 2.0, INK);
                    self.dot((x + 0.05, -0.12), 0.11, INK);
                }
                self.line(&[(-0.1, -0.18), (0.1, -0.18)], INK);
                self.arc((0.0, 0.28), 0.26, 0.2, 0.8, INK);
            }
            Level::Sharp => {
                let corners =
                    [(-0.2, -1.0), (0.7, -0.8), (1.0, 0.05), (0.5, 0.95), (-0.55, 0.92), (-1.0, 0.0), (-0.8, -0.65)];
                self.shape(&corners, colour_of(level));
                for way in [-1.0, 1.0] {
                    self.dot((0.36 * way, -0.02), 0.1, INK);
                    self.line(&[(0.14 * way, -0.22), (0.58 * way, -0.4)], INK);
                }
                self.line(&[(-0.26, 0.46), (0.12, 0.46), (0.36, 0.32)], INK);
            }
        }
    }

    fn volcano(&self) {
        self.pebble(hex(0x4A4043), 2.0);
        self.shape(&[(-0.2, -0.22), (0.2, -0.22), (0.68, 0.56), (-0.68, 0.56)], CHALK);
        self.shape(&[(-0.2, -0.22), (0.2, -0.22), (0.34, 0.02), (0.0, 0.2), (-0.34, 0.02)], hex(0xEE7A45));
        for x in [-0.3, 0.0, 0.3] {
            self.line(&[(0.45 * x, -0.42), (1.1 * x, -0.72 + 0.3 * x.abs())], hex(0xF2CB57));
        }
    }

    fn scales(&self) {
        self.pebble(hex(0x2B8A78), 2.0);
        self.line(&[(-0.64, 0.12), (0.64, 0.12)], CHALK);
        self.shape(&[(0.0, 0.14), (0.24, 0.58), (-0.24, 0.58)], CHALK);
        self.dot((-0.4, -0.2), 0.24, INK);
        self.dot((0.4, -0.2), 0.24, CHALK);
    }

    fn two_people(&self) {
        self.pebble(SLATE, 2.0);
        self.bust(0.3, 0.78, INK);
        self.bust(-0.28, 0.78, CHALK);
    }

    fn bust(&self, x: f32, size: f32, colour: Color32) {
        self.dot((x, -0.26 * size), 0.28 * size, colour);
        let shoulders = (0..=12).map(|step| PI * (1.0 + step as f32 / 12.0));
        let outline: Vec<_> =
            shoulders.map(|angle| (x + 0.52 * size * angle.cos(), size * (0.6 + 0.48 * angle.sin()))).collect();
        self.shape(&outline, colour);
    }

    /// A superellipse: a `squareness` of 2 is a circle.
    fn pebble(&self, colour: Color32, squareness: f32) {
        let bend = |value: f32| value.signum() * value.abs().powf(2.0 / squareness) * (1.06 - 0.03 * squareness);
        let outline: Vec<_> =
            (0..40).map(|step| step as f32 * TAU / 40.0).map(|angle| (bend(angle.cos()), bend(angle.sin()))).collect();
        self.shape(&outline, colour);
    }

    fn letters(&self, text: &str, colour: Color32) {
        self.painter.text(self.centre, Align2::CENTER_CENTER, text, bold_font(self.radius.round()), colour);
    }

    fn shape(&self, outline: &[(f32, f32)], colour: Color32) {
        self.painter.add(Shape::convex_polygon(self.points(outline), colour, Stroke::NONE));
    }

    fn dot(&self, (x, y): (f32, f32), radius: f32, colour: Color32) {
        self.painter.circle_filled(self.centre + self.radius * vec2(x, y), self.radius * radius, colour);
    }

    fn line(&self, points: &[(f32, f32)], colour: Color32) {
        self.painter.add(Shape::line(self.points(points), Stroke::new(0.1 * self.radius, colour)));
    }

    /// The angles are in half turns, clockwise from the right.
    fn arc(&self, (x, y): (f32, f32), radius: f32, from: f32, to: f32, colour: Color32) {
        let angles = (0..=20).map(|step| PI * egui::lerp(from..=to, step as f32 / 20.0));
        self.line(
            &angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())).collect::<Vec<_>>(),
            colour,
        );
    }

    fn points(&self, points: &[(f32, f32)]) -> Vec<Pos2> {
        points.iter().map(|(x, y)| self.centre + self.radius * vec2(*x, *y)).collect()
    }
}

fn colour_of(level: Level) -> Color32 {
    hex(match level {
        Level::EasyGoing => 0x9CCB86,
        Level::Steady => 0x8CB9DE,
        Level::Keen => 0xF0A566,
        Level::Sharp => 0xC596CF,
    })
}
