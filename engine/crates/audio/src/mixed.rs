//! One voice inside kira's mixer. kira resamples and pans a sound, but never pauses, fades or stops it: its commands
//! for those are not applied in the order given.

use super::{
    course::Course,
    envelope::{Envelope, Loudness, SMOOTHING},
    limiter::ramp,
    splice::Splice,
};
use kira::{
    Frame, Panning, PlaybackRate, Tween,
    info::Info,
    sound::{Sound, SoundData, static_sound::StaticSoundHandle},
};
use std::{
    convert::Infallible,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    time::Duration,
};

pub(super) fn smoothly() -> Tween {
    Tween { duration: Duration::from_secs_f32(SMOOTHING), ..Tween::default() }
}

/// A number that one thread sets and the other reads.
#[derive(Clone)]
pub(super) struct SharedNumber(Arc<AtomicU32>);

impl SharedNumber {
    pub fn new(number: f32) -> Self {
        Self(Arc::new(number.to_bits().into()))
    }

    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    pub fn set(&self, number: f32) {
        self.0.store(number.to_bits(), Ordering::Relaxed);
    }
}

/// What a voice should do now. The game's thread writes it, and the mixer's follows it.
pub(super) struct VoiceState {
    pub envelope: Envelope,
    pub pitch: f32,
    pub pan: f32,
    pub has_ended: bool,
    pub is_bus_paused: Arc<AtomicBool>,
    /// `None` for music, and while it waits for its bus.
    pub handle: Option<StaticSoundHandle>,
    /// Of the layers of music. It is empty if there is only one.
    pub layers: Vec<Loudness>,
    pub course: Course,
    /// In seconds of its sound, at the next frame that is mixed.
    pub position: f64,
    /// The seconds until it starts.
    pub wait: f64,
    pub splice: Option<Splice>,
}

impl VoiceState {
    pub fn is_playing(&self) -> bool {
        !self.has_ended && !self.envelope.loudness.is_stopped()
    }

    pub fn is_paused(&self) -> bool {
        self.envelope.loudness.is_paused || self.is_bus_paused.load(Ordering::Relaxed)
    }

    pub fn is_held(&self) -> bool {
        self.envelope.is_held(self.is_bus_paused.load(Ordering::Relaxed))
    }

    /// Gives the gains for the next `seconds`, unless it stands still in them.
    fn advance(&mut self, seconds: f64) -> Option<[f32; 2]> {
        let gains = self.envelope.advance(seconds, self.is_bus_paused.load(Ordering::Relaxed));
        if gains.is_some() {
            self.position = self.course.wrapped(self.position + seconds * f64::from(self.pitch));
        }
        gains
    }

    pub fn set_pitch(&mut self, pitch: f32) {
        if std::mem::replace(&mut self.pitch, pitch) != pitch {
            self.handle.iter_mut().for_each(|handle| handle.set_playback_rate(PlaybackRate(pitch.into()), smoothly()));
        }
    }

    pub fn set_pan(&mut self, pan: f32) {
        if std::mem::replace(&mut self.pan, pan) != pan {
            self.handle.iter_mut().for_each(|handle| handle.set_panning(Panning(pan), smoothly()));
        }
    }
}

#[derive(Clone)]
pub(super) struct SharedState(Arc<Mutex<VoiceState>>);

impl SharedState {
    pub fn new(state: VoiceState) -> Self {
        Self(Arc::new(Mutex::new(state)))
    }

    pub fn lock(&self) -> MutexGuard<'_, VoiceState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct MixedVoice {
    pub state: SharedState,
    /// `None` once it has ended.
    pub source: Option<Box<dyn Sound>>,
}

impl MixedVoice {
    fn end(&mut self) {
        self.state.lock().has_ended = true;
        self.source = None;
    }

    /// Lets the wait for a beat pass. Gives how many of so many frames it still takes, or by how many it is over.
    fn wait(&self, frames: usize, frame_seconds: f64) -> isize {
        let state = &mut *self.state.lock();
        if state.wait == 0.0 || state.is_paused() || state.envelope.is_over() {
            return 0;
        }
        let left = (state.wait / frame_seconds).round() as isize;
        state.wait = if left > frames as isize { state.wait - frame_seconds * frames as f64 } else { 0.0 };
        left.min(frames as isize)
    }

    fn play(&mut self, out: &mut [Frame], frame_seconds: f64, info: &Info) {
        let mut state = self.state.lock();
        let gains = state.advance(frame_seconds * out.len() as f64);
        let is_over = state.envelope.is_over();
        let has_splice = state.splice.is_some();
        drop(state);
        let (Some(source), Some([first, last])) = (&mut self.source, gains) else {
            out.fill(Frame::ZERO);
            if is_over {
                self.end();
            }
            return;
        };
        source.process(out, frame_seconds, info);
        ramp(out, first, last);
        if has_splice {
            let state = &mut *self.state.lock();
            state.splice = state.splice.and_then(|splice| splice.apply(out, frame_seconds));
        }
        if is_over || source.finished() {
            self.end();
        }
    }
}

impl Sound for MixedVoice {
    fn on_start_processing(&mut self) {
        self.source.iter_mut().for_each(|source| source.on_start_processing());
    }

    fn process(&mut self, out: &mut [Frame], frame_seconds: f64, info: &Info) {
        let mut waited = self.wait(out.len(), frame_seconds);
        // One that comes too late for its beat leaves out what it has missed.
        while waited < 0 {
            let missed = waited.unsigned_abs().min(out.len());
            self.play(&mut out[..missed], frame_seconds, info);
            waited += missed as isize;
        }
        let (silent, heard) = out.split_at_mut(waited as usize);
        silent.fill(Frame::ZERO);
        if !heard.is_empty() {
            self.play(heard, frame_seconds, info);
        }
    }

    fn finished(&self) -> bool {
        self.source.is_none()
    }
}

impl Drop for MixedVoice {
    fn drop(&mut self) {
        self.end();
    }
}

impl SoundData for MixedVoice {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
