use crate::Error;
use kira::{
    Decibels, Easing, Panning, PlaybackRate, Tween,
    sound::{PlaybackState, static_sound::StaticSoundHandle, streaming::StreamingSoundHandle},
};
use std::{cell::RefCell, rc::Rc, time::Duration};

/// Short enough to seem instant, and long enough not to click.
pub(super) const SMOOTHING: f32 = 0.01;

pub(super) fn over(seconds: f32) -> Tween {
    Tween { duration: Duration::try_from_secs_f32(seconds).unwrap_or_default(), ..Tween::default() }
}

/// kira fades in decibels, which is silent for most of its length. Eased, the fade is heard throughout.
pub(super) fn fade(seconds: f32, rising: bool) -> Tween {
    Tween { easing: if rising { Easing::OutPowi(3) } else { Easing::InPowi(3) }, ..over(seconds) }
}

pub(super) fn decibels(volume: f32) -> Decibels {
    if volume > 0.001 { Decibels(20.0 * volume.min(16.0).log10()) } else { Decibels::SILENCE }
}

pub(super) fn rate(pitch: f32) -> PlaybackRate {
    PlaybackRate(if pitch.is_nan() { 1.0 } else { pitch.clamp(1.0 / 16.0, 16.0).into() })
}

pub(super) fn panning(pan: f32) -> Panning {
    Panning(if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) })
}

pub(super) enum Playing {
    Whole(StaticSoundHandle),
    Streamed(StreamingSoundHandle<Error>),
}

/// One playing of a sound. Dropping it lets the sound play on. The default one is silent.
#[derive(Clone, Default)]
pub struct Voice(pub(super) Option<Rc<RefCell<Playing>>>);

/// The two kinds of handle have the same methods, and no trait for them.
macro_rules! either {
    ($voice:ident.$($call:tt)*) => {
        $voice.0.as_ref().map(|playing| match &mut *playing.borrow_mut() {
            Playing::Whole(handle) => handle.$($call)*,
            Playing::Streamed(handle) => handle.$($call)*,
        })
    };
}

impl Voice {
    /// False once it has ended or has been stopped. A paused voice is still playing.
    pub fn is_playing(&self) -> bool {
        either!(self.state()).is_some_and(|state| state != PlaybackState::Stopped)
    }

    /// How far into the sound it is.
    pub fn position(&self) -> Duration {
        either!(self.position()).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or_default()
    }

    /// Ends it.
    pub fn stop(&self) {
        self.fade_out(SMOOTHING);
    }

    /// Ends it gradually.
    pub fn fade_out(&self, seconds: f32) {
        either!(self.stop(fade(seconds, false)));
    }

    /// Holds it where it is.
    pub fn pause(&self) {
        either!(self.pause(over(SMOOTHING)));
    }

    /// Lets it go on.
    pub fn resume(&self) {
        either!(self.resume(over(SMOOTHING)));
    }

    /// 1 is as recorded, and 0 is silent.
    pub fn set_volume(&self, volume: f32) {
        self.fade_to(volume, SMOOTHING);
    }

    /// Changes the volume gradually.
    pub fn fade_to(&self, volume: f32, seconds: f32) {
        either!(self.set_volume(decibels(volume), over(seconds)));
    }

    /// 2 is an octave higher, and twice as fast.
    pub fn set_pitch(&self, pitch: f32) {
        either!(self.set_playback_rate(rate(pitch), over(SMOOTHING)));
    }

    /// From -1, the left, to 1.
    pub fn set_pan(&self, pan: f32) {
        either!(self.set_panning(panning(pan), over(SMOOTHING)));
    }
}

opaque_debug!(Voice);
