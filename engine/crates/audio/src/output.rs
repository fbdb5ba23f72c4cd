//! Where the mix goes: to a device, or to whoever asks for it.

use super::feeder::Feeder;
use kira::backend::{Backend, Renderer};
use std::{
    convert::Infallible,
    sync::{Arc, Mutex, PoisonError},
};

pub(super) const SAMPLE_RATE: u32 = 48_000;
pub(super) const BLOCK_FRAMES: usize = 256;

/// Empty before the start, and after the end.
#[derive(Default)]
pub(super) struct SharedRenderer(Mutex<Option<(Renderer, u32)>>);

impl SharedRenderer {
    fn replace(&self, renderer: Option<Renderer>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = renderer.map(|renderer| (renderer, SAMPLE_RATE));
    }

    /// False once it has been closed.
    pub fn mix(&self, frames: &mut [[f32; 2]], sample_rate: u32) -> bool {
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
    mixer: Arc<SharedRenderer>,
    feeder: Option<Feeder>,
}

impl Output {
    pub fn mix(&self, frames: &mut [[f32; 2]]) {
        self.mixer.mix(frames, SAMPLE_RATE);
    }

    /// Nothing is mixed while `work` runs.
    pub fn between_blocks(&self, work: impl FnOnce()) {
        let _renderer = self.mixer.0.lock();
        work();
    }

    pub fn close(&self) {
        self.mixer.replace(None);
    }
}

impl Backend for Output {
    type Settings = bool;
    type Error = Infallible;

    fn setup(to_device: bool, _block: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { to_device, mixer: Arc::default(), feeder: None }, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.mixer.replace(Some(renderer));
        self.feeder = self.to_device.then(|| Feeder::start(self.mixer.clone()));
        Ok(())
    }
}
