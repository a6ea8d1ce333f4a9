//! The way to the speakers on Linux: a PulseAudio or PipeWire server.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, Prop, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

use super::Mixer;

const RATE: u32 = 48_000;
const SAMPLE_BYTES: usize = size_of::<f32>();
/// 50 ms. The server's own choice is two seconds.
const BUFFER_BYTES: u32 = RATE / 20 * SAMPLE_BYTES as u32;

#[derive(Default)]
pub struct Output {
    /// Kept between streams, because a client's thread ends only with its connection.
    client: Option<Client>,
}

impl Output {
    /// A stream that plays until it is dropped, and its sample rate.
    pub(super) fn open(&mut self, mixer: Mixer) -> Option<(PlaybackStream, u32)> {
        let client = self.client.take().or_else(|| Client::from_env(c"Leapstone").ok())?;
        let mut wanted = PlaybackStreamParams {
            sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: RATE },
            channel_map: ChannelMap::mono(),
            buffer_attr: BufferAttr { target_length: BUFFER_BYTES, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            ..PlaybackStreamParams::default()
        };
        wanted.props.set(Prop::MediaName, c"Game sounds");
        let source = move |bytes: &mut [u8]| {
            let (frames, _) = bytes.as_chunks_mut::<SAMPLE_BYTES>();
            mixer.fill(frames.iter_mut(), |frame, sample| *frame = sample.to_le_bytes());
            frames.len() * SAMPLE_BYTES
        };
        let stream = futures_executor::block_on(client.create_playback_stream(wanted, source.as_playback_source()));
        // A server that refuses, for want of a device, is still there to ask again.
        self.client = matches!(stream, Ok(_) | Err(pulseaudio::ClientError::ServerError(_))).then_some(client);
        Some((stream.ok()?, RATE))
    }
}
