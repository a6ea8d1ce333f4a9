//! A move on its way across the board.

use app::common::Played;
use egui::Pos2;

use super::skin::Geometry;
use crate::sound::Sound;

/// The animation of one move.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub played: Played,
    /// The hops made so far, with the fraction of the one under way.
    pub progress: f32,
    /// When `progress` was last brought up to date.
    pub clock: f64,
}

impl Motion {
    /// Moves on to the present, and returns `None` once the piece has landed.
    pub fn advance(self, now: f64, seconds_a_hop: f32) -> Option<Motion> {
        let progress = self.progress + (now - self.clock) as f32 / seconds_a_hop;
        let hops = (self.played.chosen.path().len() - 1).max(1);
        (seconds_a_hop > 0.0 && progress < hops as f32).then_some(Motion { progress, clock: now, ..self })
    }

    /// What is heard on the way to a later stage, or to the end. Landings that fall together sound as one.
    pub fn sounds_until(&self, later: Option<Motion>) -> impl Iterator<Item = Sound> {
        let chosen = self.played.chosen;
        let lands = later.is_none_or(|later| later.progress.floor() > self.progress.floor());
        let landing = if chosen.is_capture() { Sound::Capture } else { Sound::Move };
        lands.then_some(landing).into_iter().chain((later.is_none() && chosen.crowns()).then_some(Sound::Crowning))
    }

    /// Where the piece is, how large it looks, and how solid.
    pub fn pose(&self, geometry: &Geometry) -> (Pos2, f32, f32) {
        let (chosen, share) = (self.played.chosen, self.progress.fract());
        match chosen.path().get(self.progress as usize..) {
            Some([from, to, ..]) => {
                let eased = share * share * (3.0 - 2.0 * share);
                let height = 4.0 * share * (1.0 - share) * if chosen.is_capture() { 0.26 } else { 0.07 };
                (geometry.centre_of(*from).lerp(geometry.centre_of(*to), eased), 1.0 + height, 1.0)
            }
            _ => (geometry.centre_of(chosen.from()), 1.0 + 0.5 * share, 1.0 - share),
        }
    }

    /// How far the piece that this hop jumps has gone, from 0 to 1. Where kings fly, a captured piece still blocks the
    /// way, so it stays until the last hop.
    pub fn taken(&self, hop: usize) -> f32 {
        let stays = self.played.before.rules().laws().is_some_and(|laws| laws.kings_fly);
        self.passed(if stays { self.played.chosen.path().len().saturating_sub(2) } else { hop })
    }

    /// How much of the second half of this hop is done, from 0 to 1.
    pub fn passed(&self, hop: usize) -> f32 {
        (2.0 * (self.progress - hop as f32) - 1.0).clamp(0.0, 1.0)
    }
}
