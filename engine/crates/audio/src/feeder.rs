//! Takes the mix to the sound device, on a thread of its own.

use super::{
    device,
    output::{BLOCK_FRAMES, SAMPLE_RATE, SharedRenderer},
    speaker::Speaker,
};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// The thread ends when the mixer is closed.
pub(super) struct Feeder;

impl Feeder {
    pub fn start(mixer: Arc<SharedRenderer>) -> Self {
        if let Err(cause) = std::thread::Builder::new().name("audio".into()).spawn(move || feed(&mixer)) {
            log::warn!("there is no thread for sound ({cause}), so the game runs in silence");
        }
        Self
    }
}

/// The one device loop of every system. Without a device it keeps time all the same, so that sounds still end.
fn feed(mixer: &SharedRenderer) {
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
