//! The sound device on Windows and macOS. cpal asks for samples, so a short queue turns that into a write that waits.

use super::speaker::Device;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use crossbeam_channel::Sender;
use std::time::Duration;

const LATENCY_SECONDS: f32 = 0.04;
/// A device that takes nothing for this long has gone. That covers every way in which it can fail.
const TIMEOUT: Duration = Duration::from_secs(1);
const CHUNK_FRAMES: usize = 64;

type Chunk = [[f32; 2]; CHUNK_FRAMES];

pub(super) struct CpalDevice {
    id: Option<cpal::DeviceId>,
    sample_rate: u32,
    queue: Sender<Chunk>,
    _stream: cpal::Stream,
}

/// It keeps the device's own sample rate, which other programs may rely on.
pub(super) fn open(_preferred_rate: u32) -> Result<CpalDevice, String> {
    let device = cpal::default_host().default_output_device().ok_or("the system lists none")?;
    let config = device.default_output_config().map_err(|cause| cause.to_string())?.config();
    let (queue, chunks) =
        crossbeam_channel::bounded::<Chunk>((config.sample_rate as f32 * LATENCY_SECONDS) as usize / CHUNK_FRAMES + 1);
    let (mut chunk, mut next) = ([[0.0; 2]; CHUNK_FRAMES], CHUNK_FRAMES);
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        samples.fill(0.0);
        for channels in samples.chunks_exact_mut(config.channels.max(1).into()) {
            if next == CHUNK_FRAMES {
                let Ok(fresh) = chunks.try_recv() else { return };
                (chunk, next) = (fresh, 0);
            }
            match channels {
                [mono] => *mono = (chunk[next][0] + chunk[next][1]) / 2.0,
                _ => channels[..2].copy_from_slice(&chunk[next]),
            }
            next += 1;
        }
    };
    let stream =
        device.build_output_stream(config, fill, |cause| log::debug!("the sound device reports: {cause}"), None);
    let stream = stream.and_then(|stream| stream.play().map(|()| stream)).map_err(|cause| cause.to_string())?;
    Ok(CpalDevice { id: device.id().ok(), sample_rate: config.sample_rate, queue, _stream: stream })
}

impl Device for CpalDevice {
    fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The mixer's blocks are whole chunks.
    fn write(&mut self, frames: &[[f32; 2]]) -> Result<(), String> {
        let is_sent = frames.as_chunks().0.iter().all(|chunk| self.queue.send_timeout(*chunk, TIMEOUT).is_ok());
        is_sent.then_some(()).ok_or_else(|| "it has stopped taking sound".into())
    }

    fn is_default(&self) -> bool {
        cpal::default_host().default_output_device().is_none_or(|device| device.id().ok() == self.id)
    }
}
