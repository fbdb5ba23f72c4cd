//! One voice inside kira's mixer. kira resamples, pans and streams it, but never pauses, fades or stops it: its commands
//! for those are not applied in the order given.

use super::envelope::{Envelope, SMOOTHING};
use kira::{
    Frame, Panning, PlaybackRate, Tween,
    info::{Info, MockInfoBuilder},
    sound::{Sound, SoundData, static_sound::StaticSoundHandle},
};
use std::{
    convert::Infallible,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

pub(super) fn smoothly() -> Tween {
    Tween { duration: Duration::from_secs_f32(SMOOTHING), ..Tween::default() }
}

pub(super) enum Handle {
    Whole(StaticSoundHandle),
    #[cfg(not(target_family = "wasm"))]
    Streamed(kira::sound::streaming::StreamingSoundHandle<engine::Error>),
    #[cfg(target_family = "wasm")]
    Streamed(super::inline_stream::InlineHandle),
}

/// The two kinds of handle have the same methods, and no trait for them.
macro_rules! either {
    ($handle:expr, $($call:tt)*) => {
        $handle.as_mut().map(|handle| match handle {
            Handle::Whole(handle) => handle.$($call)*,
            Handle::Streamed(handle) => handle.$($call)*,
        })
    };
}

/// What a voice should do now. The game's thread writes it, and the mixer's follows it.
pub(super) struct VoiceState {
    pub envelope: Envelope,
    pub pitch: f32,
    pub pan: f32,
    pub has_ended: bool,
    pub is_bus_paused: Arc<AtomicBool>,
    /// `None` while it waits for its bus.
    pub handle: Option<Handle>,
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

    pub fn set_pitch(&mut self, pitch: f32) {
        if std::mem::replace(&mut self.pitch, pitch) != pitch {
            either!(self.handle, set_playback_rate(PlaybackRate(pitch.into()), smoothly()));
        }
    }

    pub fn set_pan(&mut self, pan: f32) {
        if std::mem::replace(&mut self.pan, pan) != pan {
            either!(self.handle, set_panning(Panning(pan), smoothly()));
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
    /// kira's streaming thread ends only when its sound has seen a stop.
    fn end(&mut self) {
        let mut state = self.state.lock();
        state.has_ended = true;
        if let Some(mut source) = self.source.take() {
            either!(state.handle, stop(Tween { duration: Duration::ZERO, ..Tween::default() }));
            source.on_start_processing();
            source.process(&mut [Frame::ZERO], 1e-3, &MockInfoBuilder::new().build());
        }
    }
}

impl Sound for MixedVoice {
    fn on_start_processing(&mut self) {
        self.source.iter_mut().for_each(|source| source.on_start_processing());
    }

    fn process(&mut self, out: &mut [Frame], frame_seconds: f64, info: &Info) {
        let (gains, is_over) = {
            let state = &mut *self.state.lock();
            let is_bus_paused = state.is_bus_paused.load(Ordering::Relaxed);
            (state.envelope.advance(frame_seconds * out.len() as f64, is_bus_paused), state.envelope.is_over())
        };
        let (Some(source), Some([first, last])) = (&mut self.source, gains) else {
            out.fill(Frame::ZERO);
            if is_over {
                self.end();
            }
            return;
        };
        source.process(out, frame_seconds, info);
        if [first, last] != [1.0; 2] {
            let (mut gain, change) = (first, (last - first) / out.len() as f32);
            for frame in out {
                gain += change;
                (frame.left, frame.right) = (frame.left * gain, frame.right * gain);
            }
        }
        if is_over || source.finished() {
            self.end();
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
