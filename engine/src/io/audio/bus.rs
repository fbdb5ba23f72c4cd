//! A bus: one of kira's tracks, and the voices that wait while it is paused.

use super::{
    Voice,
    effects::BusEffects,
    envelope::{Envelope, amplitude},
    mixed::{Handle, MixedVoice, SharedState, VoiceState, panning, rate, smoothly},
    play::PlayOptions,
    sound::{MusicData, SoundData},
};
use crate::{Error, Result};
use kira::{
    Decibels,
    sound::{Region, SoundData as _},
    track::TrackHandle,
};
use std::{
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

pub(super) const VOICES_ON_A_BUS: usize = 256;

pub(super) fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * amplitude(volume).log10()).max(Decibels::SILENCE.0))
}

/// What a voice plays.
pub(super) enum Samples {
    Sound(Rc<SoundData>),
    Streamed(Rc<MusicData>),
    /// Music in a test. A stream's thread could not keep up with the steps, which would hear gaps.
    Decoded(Rc<MusicData>),
}

pub(super) struct Bus {
    pub name: String,
    pub volume: f32,
    pub effects: BusEffects,
    track: TrackHandle,
    is_paused: Arc<AtomicBool>,
    /// Started during the pause. They have no thread and no place in the mixer yet.
    waiting: Vec<(SharedState, Samples, bool)>,
}

impl Bus {
    pub fn new(name: &str, track: TrackHandle, volume: f32, effects: BusEffects) -> Self {
        Self { name: name.into(), volume, effects, track, is_paused: Arc::default(), waiting: Vec::new() }
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.volume = volume;
        self.track.set_volume(decibels(volume), smoothly());
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.is_paused.store(paused, Ordering::Relaxed);
        if !paused {
            for (state, samples, looped) in std::mem::take(&mut self.waiting) {
                self.start_mixing(state, &samples, looped);
            }
        }
    }

    pub fn play(&mut self, samples: Samples, options: &PlayOptions<'_>) -> Voice {
        let mut envelope = Envelope::new(options.volume, options.fade_in);
        envelope.nearness.take_if(|_| options.origin.is_some());
        let state = SharedState::new(VoiceState {
            envelope,
            origin: options.origin,
            range: options.range,
            pitch: options.pitch,
            pan: options.pan,
            has_ended: false,
            is_bus_paused: self.is_paused.clone(),
            handle: None,
        });
        if !self.is_paused.load(Ordering::Relaxed) {
            self.start_mixing(state.clone(), &samples, options.looped);
            return Voice(Some(state));
        }
        self.waiting.retain(|(state, ..)| state.lock().is_playing());
        // A sound that plays once belongs to its moment. Kept for later, all would come at once.
        let is_lasting = options.looped || !matches!(samples, Samples::Sound(_));
        if !is_lasting || self.waiting.len() == VOICES_ON_A_BUS {
            return Voice::default();
        }
        self.waiting.push((state.clone(), samples, options.looped));
        Voice(Some(state))
    }

    fn start_mixing(&mut self, state: SharedState, samples: &Samples, looped: bool) {
        // Dropping it marks the voice as ended.
        let mut voice = MixedVoice { state, source: None };
        if !voice.state.lock().is_playing() {
            return;
        }
        let started = open(&mut voice, samples, looped)
            .and_then(|()| self.track.play(voice).map_err(|_| Error::msg("its bus is full")));
        if let Err(error) = started {
            log::debug!("a sound was left out: {error}");
        }
    }
}

fn open(voice: &mut MixedVoice, samples: &Samples, looped: bool) -> Result {
    let state = &mut *voice.state.lock();
    macro_rules! open_as {
        ($kind:path, $data:expr) => {{
            let data = $data.playback_rate(rate(state.pitch)).panning(panning(state.pan));
            let opened = data.loop_region(looped.then(|| Region::from(..))).into_sound();
            let (source, handle) = opened.map_err(|_| Error::msg("it cannot be decoded"))?;
            (voice.source, state.handle) = (Some(source), Some($kind(handle)));
        }};
    }
    match samples {
        Samples::Sound(sound) => open_as!(Handle::Whole, sound.samples),
        Samples::Decoded(music) => open_as!(Handle::Whole, music.decode_whole()?.samples),
        #[cfg(not(target_family = "wasm"))]
        Samples::Streamed(music) => {
            open_as!(Handle::Streamed, kira::sound::streaming::StreamingSoundData::from_decoder(music.stream()?))
        }
        #[cfg(target_family = "wasm")]
        Samples::Streamed(music) => {
            let (source, handle) = super::inline_stream::InlineStream::open(
                music.stream()?,
                rate(state.pitch),
                panning(state.pan),
                looped,
            );
            voice.source = Some(Box::new(source));
            state.handle = Some(Handle::Streamed(handle));
        }
    }
    Ok(())
}
