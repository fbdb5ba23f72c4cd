//! Where the mix goes.

use kira::backend::{Backend, Renderer};
use std::{
    convert::Infallible,
    sync::{Arc, Mutex, PoisonError, Weak},
    time::{Duration, Instant},
};

pub(super) const SAMPLE_RATE: u32 = 48_000;
const BLOCK_FRAMES: usize = 256;

type Mixer = Mutex<Option<Renderer>>;

pub(super) struct Output {
    /// Without a device, the game's steps drive the mix.
    to_device: bool,
    mixer: Arc<Mixer>,
    #[cfg(not(target_os = "linux"))]
    system: Option<kira::backend::cpal::CpalBackend>,
}

impl Output {
    pub fn mix(&self, frames: &mut [[f32; 2]]) {
        mix(&self.mixer, frames);
    }
}

fn mix(mixer: &Mixer, frames: &mut [[f32; 2]]) {
    if let Some(renderer) = &mut *mixer.lock().unwrap_or_else(PoisonError::into_inner) {
        renderer.on_start_processing();
        renderer.process(frames.as_flattened_mut(), 2);
    }
}

fn warn_of_silence(cause: impl std::fmt::Display) {
    log::warn!("there is no sound device ({cause}), so the game runs in silence");
}

impl Backend for Output {
    type Settings = bool;
    type Error = Infallible;

    fn setup(to_device: bool, _block: usize) -> Result<(Self, u32), Infallible> {
        let mixer = Arc::default();
        cfg_select! {
            target_os = "linux" => Ok((Self { to_device, mixer }, SAMPLE_RATE)),
            _ => {
                let open = || kira::backend::cpal::CpalBackend::setup(Default::default(), _block).map_err(warn_of_silence).ok();
                let (system, rate) = to_device.then(open).flatten().unzip();
                Ok((Self { to_device, mixer, system }, rate.unwrap_or(SAMPLE_RATE)))
            }
        }
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        #[cfg(not(target_os = "linux"))]
        if let Some(system) = &mut self.system {
            return Ok(system.start(renderer).unwrap_or_else(warn_of_silence));
        }
        self.mixer = Arc::new(Mutex::new(Some(renderer)));
        let mixer = Arc::downgrade(&self.mixer);
        if self.to_device
            && let Err(cause) = std::thread::Builder::new().name("audio".into()).spawn(move || feed(&mixer))
        {
            warn_of_silence(cause);
        }
        Ok(())
    }
}

/// Mixes until the output is dropped. Without a device it keeps time all the same, so that sounds still end.
fn feed(mixer: &Weak<Mixer>) {
    let (mut frames, mut due) = ([[0.0; 2]; BLOCK_FRAMES], Instant::now());
    #[cfg(target_os = "linux")]
    let mut speaker = Speaker { device: None, retry: due, has_warned: false };
    while mixer.upgrade().map(|mixer| mix(&mixer, &mut frames)).is_some() {
        #[cfg(target_os = "linux")]
        if speaker.play(&frames) {
            due = Instant::now();
            continue;
        }
        due += Duration::from_secs(BLOCK_FRAMES as u64) / SAMPLE_RATE;
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

/// The default device, which may come and go.
#[cfg(target_os = "linux")]
struct Speaker {
    device: Option<super::alsa::Device>,
    retry: Instant,
    has_warned: bool,
}

#[cfg(target_os = "linux")]
impl Speaker {
    fn play(&mut self, frames: &[[f32; 2]]) -> bool {
        let device = match self.device.take() {
            Some(device) => Ok(device),
            None if Instant::now() < self.retry => return false,
            None => super::alsa::Device::open(SAMPLE_RATE),
        };
        match device.and_then(|mut device| device.write(frames).map(|()| device)) {
            Ok(device) => (self.device, self.has_warned) = (Some(device), false),
            Err(cause) => {
                self.retry = Instant::now() + Duration::from_secs(2);
                if !std::mem::replace(&mut self.has_warned, true) {
                    warn_of_silence(cause);
                }
            }
        }
        self.device.is_some()
    }
}
