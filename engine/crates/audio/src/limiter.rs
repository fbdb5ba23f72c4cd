//! The volume of everything, and a limiter, which turns the mix down for as long as it would clip.
//!
//! It looks ahead only within a block, so it adds no delay. A mix that stays within range is not changed at all.

use super::{envelope::SMOOTHING, mixed::SharedNumber};
use kira::{
    Frame,
    effect::{Effect, EffectBuilder},
    info::Info,
};

/// What a peak is brought down to.
const CEILING: f32 = 0.97;
/// Longer than half a wave of the deepest tone, so that the gain does not follow single waves.
const HOLD_SECONDS: f32 = 0.05;
const RELEASE_SECONDS: f32 = 0.15;

pub(super) struct Limiter {
    wanted_volume: SharedNumber,
    /// `None` until anything has been mixed.
    volume: Option<f32>,
    gain: f32,
    /// Since a peak last came near the ceiling.
    calm_seconds: f32,
}

impl Limiter {
    pub fn new(volume: SharedNumber) -> Self {
        Self { wanted_volume: volume, volume: None, gain: 1.0, calm_seconds: 0.0 }
    }

    fn apply_volume(&mut self, frames: &mut [Frame], seconds: f32) {
        let wanted = self.wanted_volume.get();
        let from = self.volume.unwrap_or(wanted);
        let reach = from.max(wanted).max(1.0) * seconds / SMOOTHING;
        ramp(frames, from, *self.volume.insert(wanted.clamp(from - reach, from + reach)));
    }

    /// Down to `target`, as gently as keeps every frame under the ceiling.
    fn turn_down(&mut self, frames: &mut [Frame], target: f32) {
        let needed = |(frame, count): (&Frame, u16)| (self.gain - CEILING / peak_of(frame)) / f32::from(count);
        let slope = frames.iter().zip(1..).map(needed).fold(0.0, f32::max);
        for (frame, count) in frames.iter_mut().zip(1_u16..) {
            *frame *= (self.gain - slope * f32::from(count)).max(target);
        }
        self.gain = target;
    }
}

pub(super) fn peak_of(frame: &Frame) -> f32 {
    frame.left.abs().max(frame.right.abs())
}

/// Multiplies the frames by a gain that changes evenly.
pub(super) fn ramp(frames: &mut [Frame], from: f32, to: f32) {
    if [from, to] != [1.0; 2] {
        let slope = (to - from) / frames.len() as f32;
        let mut gain = from;
        for frame in frames {
            gain += slope;
            frame.left *= gain;
            frame.right *= gain;
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], frame_seconds: f64, _: &Info) {
        let seconds = (frame_seconds * frames.len() as f64) as f32;
        self.apply_volume(frames, seconds);
        let peak = frames.iter().map(peak_of).fold(0.0, f32::max);
        self.calm_seconds = if peak * self.gain > 0.9 * CEILING { 0.0 } else { self.calm_seconds + seconds };
        if peak * self.gain > if self.gain < 1.0 { CEILING } else { 1.0 } {
            return self.turn_down(frames, CEILING / peak);
        }
        let from = self.gain;
        if from < 1.0 && self.calm_seconds > HOLD_SECONDS {
            // It heads for a little more than 1, so that it gets there.
            self.gain = (from + (1.01 - from) * seconds / RELEASE_SECONDS).min(CEILING / peak).min(1.0);
        }
        ramp(frames, from, self.gain);
    }
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}
