//! A bus: one of kira's tracks, and the voices that wait while it is paused.

use super::{
    bus_settings::BusSettings,
    effects::BusEffects,
    envelope::{Envelope, amplitude},
    mixed::{Handle, MixedVoice, SharedState, VoiceState, smoothly},
    output::Output,
    playing::Playing,
    sound::{MusicData, SoundData},
    source::Source,
};
use engine::{Error, Result};
use kira::{
    AudioManager, Decibels, Panning, PlaybackRate,
    effect::filter::FilterMode,
    sound::{Region, SoundData as _},
    track::{TrackBuilder, TrackHandle},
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

/// How the mixer gets a voice's samples.
enum Samples {
    Sound(Rc<SoundData>),
    Streamed(Rc<MusicData>),
    /// Music in a test. A stream's thread could not keep up with the steps, which would hear gaps.
    Decoded(Rc<MusicData>),
}

/// What it takes to start mixing a voice.
struct Opening {
    state: SharedState,
    samples: Samples,
    is_looped: bool,
    /// In seconds.
    position: f64,
}

pub(super) struct Bus {
    pub name: String,
    pub volume: f32,
    settings: BusSettings,
    effects: BusEffects,
    track: TrackHandle,
    is_paused: Arc<AtomicBool>,
    /// Started during the pause. They have no thread and no place in the mixer yet.
    waiting: Vec<Opening>,
}

impl Bus {
    /// `None`, with a warning, if there is no room for it.
    pub fn new(name: &str, volume: f32, manager: &mut AudioManager<Output>) -> Option<Self> {
        let effects = BusEffects::default();
        let track = TrackBuilder::new()
            .sound_capacity(VOICES_ON_A_BUS)
            .volume(decibels(volume))
            .with_effect(effects.chain.clone());
        let Ok(track) = manager.add_sub_track(track) else {
            log::warn!("there is no room for the bus \"{name}\"; use 128 at most");
            return None;
        };
        let settings = BusSettings::default();
        Some(Self {
            name: name.into(),
            volume,
            settings,
            effects,
            track,
            is_paused: Arc::default(),
            waiting: Vec::new(),
        })
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.volume = volume;
        self.track.set_volume(decibels(volume), smoothly());
    }

    pub fn apply(&mut self, settings: BusSettings) {
        let old = std::mem::replace(&mut self.settings, settings);
        if old.low_pass != settings.low_pass {
            self.effects.set_filter(FilterMode::LowPass, settings.low_pass);
        }
        if old.high_pass != settings.high_pass {
            self.effects.set_filter(FilterMode::HighPass, settings.high_pass);
        }
        match (old.reverb, settings.reverb) {
            (_, Some([amount, room_size])) if old.reverb != settings.reverb => {
                self.effects.set_reverb(amount, room_size)
            }
            (Some([_, room_size]), None) => self.effects.set_reverb(0.0, room_size),
            _ => {}
        }
        self.is_paused.store(settings.is_paused, Ordering::Relaxed);
        if !settings.is_paused {
            for opening in std::mem::take(&mut self.waiting) {
                self.start_mixing(&opening);
            }
        }
    }

    pub fn play(&mut self, voice: &Playing, is_test: bool) -> SharedState {
        let controls = &voice.controls;
        let state = SharedState::new(VoiceState {
            envelope: Envelope {
                loudness: controls.loudness,
                nearness: controls.place.is_none().then_some(1.0),
                gain: (controls.position > 0.0).then_some(0.0),
            },
            pitch: controls.pitch,
            pan: controls.pan,
            has_ended: false,
            is_bus_paused: self.is_paused.clone(),
            handle: None,
        });
        let samples = match &voice.source {
            Source::Sound(sound) => Samples::Sound(sound.0.get()),
            Source::Music(music) if is_test => Samples::Decoded(music.0.get()),
            Source::Music(music) => Samples::Streamed(music.0.get()),
        };
        let opening =
            Opening { state: state.clone(), samples, is_looped: controls.is_looped, position: controls.position };
        if self.settings.is_paused {
            self.waiting.retain(|opening| opening.state.lock().is_playing());
            self.waiting.push(opening);
        } else {
            self.start_mixing(&opening);
        }
        state
    }

    fn start_mixing(&mut self, opening: &Opening) {
        // Dropping it marks the voice as ended.
        let mut voice = MixedVoice { state: opening.state.clone(), source: None };
        if !voice.state.lock().is_playing() {
            return;
        }
        let started =
            open(&mut voice, opening).and_then(|()| self.track.play(voice).map_err(|_| Error::msg("its bus is full")));
        if let Err(error) = started {
            log::debug!("a sound was left out: {error}");
        }
    }
}

fn open(voice: &mut MixedVoice, &Opening { ref samples, is_looped, position, .. }: &Opening) -> Result {
    let state = &mut *voice.state.lock();
    let rate = PlaybackRate(state.pitch.into());
    let panning = Panning(state.pan);
    macro_rules! open_as {
        ($kind:path, $data:expr) => {{
            let data = $data.playback_rate(rate).panning(panning).start_position(position);
            let opened = data.loop_region(is_looped.then(|| Region::from(..))).into_sound();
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
            let (mut source, handle) =
                super::inline_stream::InlineStream::open(music.stream()?, rate, panning, is_looped);
            source.skip(position);
            voice.source = Some(Box::new(source));
            state.handle = Some(Handle::Streamed(handle));
        }
    }
    Ok(())
}
