//! The faces of the ladder's characters: a pebble, eyes and a mouth, and one thing to know each by.

use std::f32::consts::PI;

use egui::Color32;
use engine::Character;

use super::{CHALK, INK, Portrait};
use crate::kit::theme::hex;

const RED: Color32 = hex(0xC8453B);
const LEAF: Color32 = hex(0x3F8B4F);
const NAVY: Color32 = hex(0x34507A);
const GOLD: Color32 = hex(0xF2CB57);
const BLUSH: Color32 = hex(0xE5756B);

#[derive(Clone, Copy)]
enum Eyes {
    Dots,
    Wide,
    Laughing,
    Closed,
    Winking,
    /// Half shut, and looking to one side.
    Sly,
    Frowning,
}

#[derive(Clone, Copy)]
enum Mouth {
    Smile,
    Grin,
    Round,
    Level,
    Smirk,
    Set,
}

impl Portrait<'_> {
    pub(super) fn of_character(&self, character: Character) {
        use {Character::*, Eyes::*, Mouth::*};
        let (colour, squareness, eyes, mouth) = match character {
            Playful => (0xF2CB57, 2.0, Winking, Grin),
            Giddy => (0xF6B3C0, 2.0, Wide, Grin),
            Dreamy => (0xC3C0F0, 2.1, Closed, Round),
            Merry => (0xF7C98B, 2.0, Laughing, Grin),
            Curious => (0xA5DDD0, 2.2, Wide, Round),
            Eager => (0xD3DE7A, 2.4, Dots, Grin),
            Plucky => (0xF2A58E, 2.3, Dots, Smile),
            Breezy => (0xA9DBF2, 2.0, Laughing, Smile),
            Bold => (0xE8B04F, 3.0, Frowning, Grin),
            Nimble => (0x8FD3A6, 1.8, Winking, Smirk),
            Careful => (0xD9C7A4, 2.8, Dots, Level),
            Patient => (0xA9C4B0, 2.6, Closed, Smile),
            Watchful => (0xC9A583, 2.5, Wide, Level),
            Canny => (0xE3AFD3, 2.3, Dots, Smirk),
            Stubborn => (0xB5ADA3, 4.0, Frowning, Set),
            Crafty => (0xB4C3CF, 2.2, Wide, Smirk),
            Shrewd => (0x86C2BE, 2.7, Sly, Level),
            Wily => (0xEE9254, 2.0, Sly, Smirk),
            Stern => (0x9FAAD6, 3.3, Frowning, Level),
            Wise => (0xCDB98A, 2.2, Closed, Smile),
            Mighty => (0xDB8378, 3.0, Frowning, Smile),
            Masterly => (0x8E9BA8, 2.4, Dots, Level),
        };
        self.pebble(hex(colour), squareness);
        self.trait_of(character, hex(colour));
        [-1.0, 1.0].into_iter().for_each(|way| self.eye(eyes, way));
        self.mouth(mouth);
    }

    /// `way` is -1 for the one on the left.
    fn eye(&self, eyes: Eyes, way: f32) {
        let (x, y) = (0.35 * way, -0.1);
        match eyes {
            Eyes::Winking if way > 0.0 => self.eye(Eyes::Laughing, way),
            Eyes::Dots | Eyes::Winking => self.dot((x, y), 0.11, INK),
            Eyes::Wide => {
                self.dot((x, y), 0.23, CHALK);
                self.dot((x, y), 0.11, INK);
            }
            Eyes::Laughing => self.arc((x, y + 0.08), 0.17, 1.1, 1.9, INK),
            Eyes::Closed => self.arc((x, y - 0.06), 0.17, 0.1, 0.9, INK),
            Eyes::Sly => {
                self.line(&[(x - 0.2, y - 0.06), (x + 0.2, y - 0.06)], INK);
                self.dot((x + 0.09, y + 0.03), 0.1, INK);
            }
            Eyes::Frowning => {
                self.dot((x, y + 0.06), 0.1, INK);
                self.line(&[(0.13 * way, y - 0.1), (0.56 * way, y - 0.24)], INK);
            }
        }
    }

    fn mouth(&self, mouth: Mouth) {
        match mouth {
            Mouth::Smile => self.arc((0.0, 0.18), 0.32, 0.2, 0.8, INK),
            Mouth::Grin => {
                self.half_disc((0.0, 0.25), 0.38, 0.38, INK);
                self.dot((0.0, 0.5), 0.13, BLUSH);
            }
            Mouth::Round => self.dot((0.0, 0.45), 0.13, INK),
            Mouth::Level => self.line(&[(-0.18, 0.44), (0.18, 0.44)], INK),
            Mouth::Smirk => self.line(&[(-0.22, 0.46), (0.1, 0.48), (0.34, 0.33)], INK),
            Mouth::Set => self.arc((0.0, 0.78), 0.34, 1.25, 1.75, INK),
        }
    }

    /// What tells the character from the others, whatever its colour. The eyes and the mouth go over it.
    fn trait_of(&self, character: Character, skin: Color32) {
        let both = |draw: &dyn Fn(f32)| [-1.0, 1.0].into_iter().for_each(draw);
        match character {
            Character::Playful => {}
            // Bunches of hair.
            Character::Giddy => both(&|way| self.dot((0.76 * way, -0.72), 0.27, RED)),
            // A nightcap.
            Character::Dreamy => {
                self.shape(&[(-0.82, -0.52), (-0.3, -1.02), (0.95, -0.95), (0.78, -0.5)], NAVY);
                self.dot((0.92, -0.88), 0.17, GOLD);
            }
            Character::Merry => both(&|way| self.dot((0.64 * way, 0.2), 0.18, BLUSH)),
            // A sprout.
            Character::Curious => both(&|way| {
                self.shape(&[(0.0, -0.6), (0.1 * way, -1.0), (0.55 * way, -1.08), (0.42 * way, -0.7)], LEAF)
            }),
            // A cap.
            Character::Eager => {
                self.half_disc((0.0, -0.48), 0.8, -0.56, NAVY);
                self.shape(&[(0.0, -0.62), (1.1, -0.6), (1.1, -0.44), (0.0, -0.44)], NAVY);
            }
            // A headband.
            Character::Plucky => self.shape(&[(-0.76, -0.7), (0.76, -0.7), (0.93, -0.42), (-0.93, -0.42)], CHALK),
            // Hair in the wind.
            Character::Breezy => {
                [-0.3, 0.1, 0.5].into_iter().for_each(|x| self.arc((x + 0.1, -0.58), 0.44, 1.0, 1.55, NAVY))
            }
            // A crest.
            Character::Bold => [-0.32, 0.0, 0.32]
                .into_iter()
                .for_each(|x| self.shape(&[(x - 0.2, -0.6), (1.4 * x, -1.12), (x + 0.2, -0.6)], RED)),
            // A feather.
            Character::Nimble => self.shape(&[(0.15, -0.5), (0.35, -0.98), (1.0, -1.08), (0.75, -0.62)], RED),
            // A helmet.
            Character::Careful => {
                self.half_disc((0.0, -0.45), 0.86, -0.62, GOLD);
                self.line(&[(-1.0, -0.45), (1.0, -0.45)], INK);
            }
            // Moss.
            Character::Patient => {
                [(-0.5, -0.74), (-0.12, -0.82), (0.26, -0.8)].into_iter().for_each(|at| self.dot(at, 0.24, LEAF))
            }
            // An owl's tufts.
            Character::Watchful => {
                both(&|way| self.shape(&[(0.0, -0.3), (0.95 * way, -1.02), (0.75 * way, -0.48)], hex(0x7A5638)))
            }
            // A monocle.
            Character::Canny => {
                self.dot((0.35, -0.1), 0.3, CHALK);
                self.arc((0.35, -0.1), 0.3, 0.0, 2.0, INK);
                self.line(&[(0.63, 0.0), (0.74, 0.62)], INK);
            }
            // Horns.
            Character::Stubborn => {
                both(&|way| self.shape(&[(0.36 * way, -0.66), (1.0 * way, -1.1), (0.8 * way, -0.48)], hex(0x7A5638)))
            }
            // A mask.
            Character::Crafty => self.shape(&[(-0.92, -0.4), (0.92, -0.4), (0.98, 0.18), (-0.98, 0.18)], INK),
            // A bowler hat.
            Character::Shrewd => {
                self.half_disc((0.0, -0.52), 0.62, -0.58, NAVY);
                self.shape(&[(-0.98, -0.6), (0.98, -0.6), (0.98, -0.44), (-0.98, -0.44)], NAVY);
            }
            // A fox's ears and muzzle.
            Character::Wily => {
                both(&|way| self.shape(&[(0.2 * way, -0.8), (0.88 * way, -1.1), (0.88 * way, -0.3)], skin));
                self.half_disc((0.0, 0.2), 0.72, 0.74, CHALK);
            }
            // A moustache.
            Character::Stern => {
                both(&|way| self.shape(&[(0.0, 0.14), (0.36 * way, 0.16), (0.66 * way, 0.5), (0.0, 0.32)], INK))
            }
            // White curls.
            Character::Wise => {
                let curls = [(-0.78, -0.4), (-0.5, -0.72), (0.0, -0.84), (0.5, -0.72), (0.78, -0.4)];
                curls.into_iter().for_each(|at| self.dot(at, 0.27, hex(0xDDDAD4)));
            }
            // A crown.
            Character::Mighty => [-0.45, 0.0, 0.45]
                .into_iter()
                .for_each(|x| self.shape(&[(x - 0.3, -0.52), (1.4 * x, -1.12), (x + 0.3, -0.52)], GOLD)),
            // A beard, and eyebrows to match.
            Character::Masterly => {
                self.shape(&[(-0.56, 0.24), (0.0, 0.12), (0.56, 0.24), (0.34, 0.8), (0.0, 1.1), (-0.34, 0.8)], CHALK);
                both(&|way| {
                    self.shape(
                        &[(0.1 * way, -0.5), (0.52 * way, -0.56), (0.72 * way, -0.28), (0.12 * way, -0.34)],
                        CHALK,
                    )
                });
            }
        }
    }

    /// It hangs below its straight edge, or with a negative `depth` stands on it.
    fn half_disc(&self, (x, y): (f32, f32), radius: f32, depth: f32, colour: Color32) {
        let angles = (0..=12).map(|step| PI * step as f32 / 12.0);
        self.shape(&Vec::from_iter(angles.map(|angle| (x + radius * angle.cos(), y + depth * angle.sin()))), colour);
    }
}
