//! Where the mix goes: to a device, on a thread of its own, or to whoever asks for it.

use super::{device, speaker::Speaker};
use kira::backend::{Backend, Renderer};
use std::{
    convert::Infallible,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

pub(super) const SAMPLE_RATE: u32 = 48_000;
const BLOCK_FRAMES: usize = 256;

/// Empty before the start, and after the end.
#[derive(Default)]
struct Mixer(Mutex<Option<(Renderer, u32)>>);

impl Mixer {
    fn replace(&self, renderer: Option<Renderer>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = renderer.map(|renderer| (renderer, SAMPLE_RATE));
    }

    /// False once it has been closed.
    fn mix(&self, frames: &mut [[f32; 2]], sample_rate: u32) -> bool {
        let Some((renderer, last_rate)) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) else {
            return false;
        };
        if std::mem::replace(last_rate, sample_rate) != sample_rate {
            renderer.on_change_sample_rate(sample_rate);
        }
        renderer.on_start_processing();
        renderer.process(frames.as_flattened_mut(), 2);
        true
    }
}

pub(super) struct Output {
    /// Without a device, the game's steps drive the mix.
    to_device: bool,
    mixer: Arc<Mixer>,
}

impl Output {
    pub fn mix(&self, frames: &mut [[f32; 2]]) {
        self.mixer.mix(frames, SAMPLE_RATE);
    }

    pub fn close(&self) {
        self.mixer.replace(None);
    }
}

impl Backend for Output {
    type Settings = bool;
    type Error = Infallible;

    fn setup(to_device: bool, _block: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { to_device, mixer: Arc::default() }, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.mixer.replace(Some(renderer));
        let mixer = self.mixer.clone();
        if self.to_device
            && let Err(cause) = std::thread::Builder::new().name("audio".into()).spawn(move || feed(&mixer))
        {
            log::warn!("there is no thread for sound ({cause}), so the game runs in silence");
        }
        Ok(())
    }
}

/// The one device loop of every system. Without a device it keeps time all the same, so that sounds still end.
fn feed(mixer: &Mixer) {
    let (mut frames, mut due, started) = ([[0.0; 2]; BLOCK_FRAMES], Instant::now(), Instant::now());
    let warn = |cause: &str| log::warn!("there is no sound device ({cause}), so the game runs in silence");
    let mut speaker = Speaker::new(|| device::open(SAMPLE_RATE), warn);
    loop {
        let sample_rate = speaker.connect(started.elapsed()).unwrap_or(SAMPLE_RATE);
        if !mixer.mix(&mut frames, sample_rate) {
            return;
        }
        if speaker.play(&frames, started.elapsed()) {
            due = Instant::now();
        } else {
            due += Duration::from_secs(BLOCK_FRAMES as u64) / sample_rate;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
    }
}
