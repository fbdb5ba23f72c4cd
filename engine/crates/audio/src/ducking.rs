//! Turns a bus down while another is heard.

use super::{
    limiter::{peak_of, ramp},
    mixed::SharedNumber,
};
use kira::{Frame, effect::Effect, info::Info};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// -50 decibels.
const AUDIBLE: f32 = 0.003;
/// Longer than the gap between two words.
const HOLD_SECONDS: f32 = 0.25;
/// For the whole way from 1 to 0, and back.
const ATTACK_SECONDS: f32 = 0.05;
const RELEASE_SECONDS: f32 = 0.5;

/// Notes for how long a bus has been silent.
#[derive(Clone)]
pub(super) struct Meter {
    /// Of the bus. One that the player has muted ducks nothing.
    pub volume: SharedNumber,
    silent_seconds: SharedNumber,
}

impl Meter {
    pub fn new(volume: f32) -> Self {
        Self { volume: SharedNumber::new(volume), silent_seconds: SharedNumber::new(HOLD_SECONDS) }
    }
}

impl Effect for Meter {
    fn process(&mut self, frames: &mut [Frame], frame_seconds: f64, _: &Info) {
        let peak = frames.iter().map(peak_of).fold(0.0, f32::max) * self.volume.get();
        let longer = self.silent_seconds.get() + (frame_seconds * frames.len() as f64) as f32;
        self.silent_seconds.set(if peak > AUDIBLE { 0.0 } else { longer });
    }
}

/// The meters of the buses that duck one, each with the volume that it ducks that to.
#[derive(Clone, Default)]
pub(super) struct Duckers(Arc<Mutex<Vec<(Meter, f32)>>>);

impl Duckers {
    pub fn lock(&self) -> MutexGuard<'_, Vec<(Meter, f32)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Ducking {
    pub duckers: Duckers,
    pub gain: f32,
    pub wanted_gain: f32,
}

impl Effect for Ducking {
    fn process(&mut self, frames: &mut [Frame], frame_seconds: f64, _: &Info) {
        // The mixer must not wait for the game's thread, so while that changes the list, the last answer holds.
        if let Ok(duckers) = self.duckers.0.try_lock() {
            let heard = duckers.iter().filter(|(meter, _)| meter.silent_seconds.get() < HOLD_SECONDS);
            self.wanted_gain = heard.map(|&(_, volume)| volume).fold(1.0, f32::min);
        }
        let seconds = (frame_seconds * frames.len() as f64) as f32;
        let from = self.gain;
        self.gain = self.wanted_gain.clamp(from - seconds / ATTACK_SECONDS, from + seconds / RELEASE_SECONDS);
        ramp(frames, from, self.gain);
    }
}
