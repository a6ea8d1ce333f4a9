//! The way to the speakers on Windows and macOS: the system's default device.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Host, OutputCallbackInfo, Stream};

use super::Mixer;

pub struct Output {
    host: Host,
}

impl Default for Output {
    fn default() -> Output {
        Output { host: cpal::default_host() }
    }
}

impl Output {
    /// A stream that plays until it is dropped, and its sample rate.
    pub(super) fn open(&mut self, mixer: Mixer) -> Option<(Stream, u32)> {
        let device = self.host.default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate);
        // Both systems mix in floats.
        let source = move |samples: &mut [f32], _: &OutputCallbackInfo| {
            mixer.fill(samples.chunks_mut(channels), |frame, sample| frame.fill(sample));
        };
        let stream = device.build_output_stream(config, source, |_| {}, None).ok()?;
        stream.play().ok()?;
        Some((stream, rate))
    }
}
