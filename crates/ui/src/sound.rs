//! What each sound is: a few strikes on wood or on a chime, as sums of dying sine waves.

use std::f32::consts::TAU;

use egui::{Context, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Move,
    Capture,
    Crowning,
    End,
}

/// Asks for a sound in this frame.
pub fn cue(ctx: &Context, sound: Sound) {
    ctx.data_mut(|data| data.get_temp_mut_or_default::<Vec<Sound>>(Id::unique("cues")).push(sound));
}

pub fn take_cues(ctx: &Context) -> Vec<Sound> {
    ctx.data_mut(|data| data.remove_temp(Id::unique("cues"))).unwrap_or_default()
}

/// How a struck thing rings.
struct Body {
    /// The seconds that it takes to reach full strength.
    attack: f32,
    /// Each overtone's multiple of the pitch, its strength, and the seconds in which it falls by a factor of e.
    overtones: &'static [(f32, f32, f32)],
}

const WOOD: Body = Body {
    attack: 0.001,
    overtones: &[(1.0, 0.55, 0.022), (2.3, 0.28, 0.012), (4.1, 0.12, 0.006), (7.4, 0.05, 0.003)],
};
const CHIME: Body = Body { attack: 0.006, overtones: &[(1.0, 0.8, 0.2), (2.0, 0.15, 0.11), (4.0, 0.05, 0.04)] };

/// After this many of its decay times, an overtone is too faint to hear.
const DECAYS_HEARD: f32 = 7.0;

struct Strike {
    body: &'static Body,
    /// Seconds from the start of the sound.
    at: f32,
    hertz: f32,
    loudness: f32,
}

impl Sound {
    fn strikes(self) -> Vec<Strike> {
        let wood = |at, hertz, loudness| Strike { body: &WOOD, at, hertz, loudness };
        let chime = |at, hertz| Strike { body: &CHIME, at, hertz, loudness: 0.09 };
        // The chimes are all of G major, because a crowning may end the game. They wait for the piece's own sound.
        match self {
            Sound::Move => vec![wood(0.0, 330.0, 0.22)],
            Sound::Capture => vec![wood(0.0, 520.0, 0.18), wood(0.06, 290.0, 0.24)],
            Sound::Crowning => vec![chime(0.1, 784.0), chime(0.2, 1174.7)],
            Sound::End => vec![chime(0.3, 392.0), chime(0.46, 493.9), chime(0.62, 587.3), chime(0.62, 196.0)],
        }
    }

    /// The sound, at this many samples a second.
    pub fn samples(self, rate: u32) -> Vec<f32> {
        let (rate, mut samples) = (rate as f32, Vec::new());
        for Strike { body, at, hertz, loudness } in self.strikes() {
            for (multiple, strength, decay) in body.overtones {
                let (start, length) = ((at * rate) as usize, (DECAYS_HEARD * decay * rate) as usize);
                samples.resize(samples.len().max(start + length), 0.0);
                for (index, sample) in samples[start..start + length].iter_mut().enumerate() {
                    let time = index as f32 / rate;
                    let swell = (time / body.attack).min(1.0) * (-time / decay).exp();
                    *sample += loudness * strength * swell * (TAU * hertz * multiple * time).sin();
                }
            }
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_quiet_and_has_no_click_at_either_end_and_is_soon_over() {
        for sound in [Sound::Move, Sound::Capture, Sound::Crowning, Sound::End] {
            for rate in [8_000, 44_100, 192_000] {
                let samples = sound.samples(rate);
                let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
                assert!((0.05..0.25).contains(&peak), "{sound:?} peaks at {peak}");
                assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.001, "{sound:?}");
                assert!(samples.len() as f32 / (rate as f32) < 3.0, "{sound:?}");
            }
        }
    }
}
