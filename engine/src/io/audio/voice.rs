use super::{
    listener::Origin,
    mixed::{SharedState, VoiceState},
};
use glam::Vec2;
use std::time::Duration;

/// One playing of a sound. Dropping it lets the sound play on. The default one is silent.
///
/// Of several calls in a step, the last one counts. Once it has ended, none does anything.
#[derive(Clone, Default)]
pub struct Voice(pub(super) Option<SharedState>);

impl Voice {
    fn with<R>(&self, use_it: impl FnOnce(&mut VoiceState) -> R) -> Option<R> {
        self.0.as_ref().map(|state| use_it(&mut state.lock()))
    }

    /// False once it has ended or has been stopped. A paused voice is still playing.
    pub fn is_playing(&self) -> bool {
        self.with(|state| state.is_playing()).unwrap_or(false)
    }

    /// How far into the sound it is.
    pub fn position(&self) -> Duration {
        self.with(VoiceState::position)
            .flatten()
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
            .unwrap_or_default()
    }

    /// Ends it.
    pub fn stop(&self) {
        self.fade_out(0.0);
    }

    /// Ends it gradually, or at once if it is paused. A pause during the fade holds the fade too.
    pub fn fade_out(&self, seconds: f32) {
        self.with(|state| state.fade_out(seconds));
    }

    /// Holds it where it is.
    pub fn pause(&self) {
        self.with(|state| state.envelope.is_paused = true);
    }

    /// Lets it go on.
    pub fn resume(&self) {
        self.with(|state| state.envelope.is_paused = false);
    }

    /// 1 is as recorded, and 0 is silent.
    pub fn set_volume(&self, volume: f32) {
        self.fade_to(volume, 0.0);
    }

    /// Changes the volume gradually.
    pub fn fade_to(&self, volume: f32, seconds: f32) {
        self.with(|state| state.envelope.fade_to(volume, seconds));
    }

    /// 2 is an octave higher, and twice as fast.
    pub fn set_pitch(&self, pitch: f32) {
        self.with(|state| state.set_pitch(pitch));
    }

    /// Moves a positional sound: one that was started [at a point](super::Play::at) or following a component.
    pub fn move_to(&self, point: Vec2) {
        self.with(|state| state.origin = state.origin.and(Some(Origin::Point(point))));
    }

    /// From -1, the left, to 1.
    pub fn set_pan(&self, pan: f32) {
        self.with(|state| state.set_pan(pan));
    }
}

opaque_debug!(Voice);
