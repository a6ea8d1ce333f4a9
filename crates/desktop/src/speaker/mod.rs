//! Sound: a thread that holds the device only while there is something to play.

#[cfg(not(target_os = "linux"))]
mod device;
#[cfg(target_os = "linux")]
mod pulse;

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ui::Sound;

#[cfg(not(target_os = "linux"))]
use self::device::Output;
#[cfg(target_os = "linux")]
use self::pulse::Output;

/// The device is let go this long after the last sound began, so that an idle window costs nothing.
const LINGER: Duration = Duration::from_secs(3);
/// While the device keeps more sounds than this waiting, the rest are dropped.
const MOST_WAITING: usize = 4;

/// Plays sounds and never waits. Its thread starts with the first of them.
#[derive(Default)]
pub struct Speaker {
    sounds: Option<SyncSender<Sound>>,
}

impl Speaker {
    pub fn play(&mut self, sound: Sound) {
        let start = || {
            let (sender, receiver) = sync_channel(MOST_WAITING);
            std::thread::Builder::new().name("sound".into()).spawn(move || serve(&receiver)).ok();
            sender
        };
        self.sounds.get_or_insert_with(start).try_send(sound).ok();
    }
}

/// The device is looked for anew after each silence, so one that is plugged in later is found.
fn serve(sounds: &Receiver<Sound>) {
    let mut output = Output::default();
    while let Ok(first) = sounds.recv() {
        let mixer = Mixer::default();
        let Some((_stream, rate)) = output.open(mixer.clone()) else { continue };
        for sound in until_silence(first, sounds) {
            mixer.add(&sound.samples(rate));
        }
    }
}

/// Each sound as it comes, for as long as they follow closely.
fn until_silence(first: Sound, later: &Receiver<Sound>) -> impl Iterator<Item = Sound> {
    std::iter::once(first).chain(std::iter::from_fn(|| later.recv_timeout(LINGER).ok()))
}

/// The samples that the device has yet to take, in one channel.
#[derive(Clone, Default)]
struct Mixer(Arc<Mutex<VecDeque<f32>>>);

impl Mixer {
    /// Lays a sound over whatever is still playing.
    fn add(&self, sound: &[f32]) {
        let mut waiting = self.waiting();
        let length = waiting.len().max(sound.len());
        waiting.resize(length, 0.0);
        waiting.iter_mut().zip(sound).for_each(|(mixed, sample)| *mixed += sample);
    }

    /// Gives each frame its sample, with silence once there are none.
    fn fill<Frame>(&self, frames: impl Iterator<Item = Frame>, write: impl Fn(Frame, f32)) {
        let mut waiting = self.waiting();
        frames.for_each(|frame| write(frame, waiting.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0)));
    }

    fn waiting(&self) -> MutexGuard<'_, VecDeque<f32>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_does_not_wait_for_the_next() {
        let (sender, later) = sync_channel(1);
        sender.send(Sound::End).unwrap();
        assert_eq!(until_silence(Sound::Move, &later).next(), Some(Sound::Move));
        assert_eq!(later.try_recv(), Ok(Sound::End));
    }

    #[test]
    fn sounds_that_overlap_are_mixed_and_silence_follows() {
        let (mixer, mut heard) = (Mixer::default(), [9.0; 5]);
        mixer.add(&[0.25, 0.25, 0.75]);
        mixer.fill(heard[..1].iter_mut(), |frame, sample| *frame = sample);
        mixer.add(&[0.5, 0.5, 0.5]);
        mixer.fill(heard[1..].iter_mut(), |frame, sample| *frame = sample);
        assert_eq!(heard, [0.25, 0.75, 1.0, 0.5, 0.0]);
    }
}
