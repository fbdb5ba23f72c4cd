//! A bus: one of kira's tracks, and the voices that wait while it is paused.

use super::{
    bus_settings::BusSettings,
    ducking::{Duckers, Ducking, Meter},
    effects::BusEffects,
    envelope::{Envelope, amplitude},
    mixed::{MixedVoice, SharedState, VoiceState, smoothly},
    music_player::MusicPlayer,
    output::Output,
    playing::Playing,
    sound::{MusicData, SoundData},
    source::Source,
};
use engine::{Error, Result};
use kira::{
    AudioManager, Decibels, Panning, PlaybackRate,
    effect::filter::FilterMode,
    sound::{Region, Sound, SoundData as _},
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

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * amplitude(volume).log10()).max(Decibels::SILENCE.0))
}

/// How the mixer gets a voice's samples.
enum Samples {
    Sound(Rc<SoundData>),
    /// Each layer.
    Music(Vec<Rc<MusicData>>),
}

/// What it takes to start mixing a voice.
struct Opening {
    state: SharedState,
    samples: Samples,
}

pub(super) struct Bus {
    pub name: String,
    pub volume: f32,
    pub settings: BusSettings,
    effects: BusEffects,
    /// Each is made when it is first needed.
    meter: Option<Meter>,
    duckers: Option<Duckers>,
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
            meter: None,
            duckers: None,
            track,
            is_paused: Arc::default(),
            waiting: Vec::new(),
        })
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.volume = volume;
        self.track.set_volume(decibels(volume), smoothly());
        self.meter.iter().for_each(|meter| meter.volume.set(volume));
    }

    pub fn meter(&mut self) -> Meter {
        let add = || {
            let meter = Meter::new(self.volume);
            self.effects.chain.push(Box::new(meter.clone()));
            meter
        };
        self.meter.get_or_insert_with(add).clone()
    }

    pub fn set_duckers(&mut self, meters: Vec<(Meter, f32)>) {
        let add = || {
            let duckers = Duckers::default();
            self.effects.chain.push(Box::new(Ducking { duckers: duckers.clone(), gain: 1.0, wanted_gain: 1.0 }));
            duckers
        };
        *self.duckers.get_or_insert_with(add).lock() = meters;
    }

    pub fn apply(&mut self, settings: &BusSettings) {
        let old = std::mem::replace(&mut self.settings, settings.clone());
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

    pub fn play(&mut self, voice: &Playing) -> SharedState {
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
            splice: None,
            layers: voice.layers.iter().map(|layer| layer.loudness).collect(),
            course: voice.course(),
            position: controls.position,
            // The mixer says for how long, once it has been opened.
            wait: if controls.cue.is_some() { f64::INFINITY } else { 0.0 },
        });
        let samples = match &voice.source {
            Source::Sound(sound) => Samples::Sound(sound.0.get()),
            Source::Music(music) if voice.layers.is_empty() => Samples::Music(vec![music.0.get()]),
            Source::Music(_) => Samples::Music(voice.layers.iter().map(|layer| layer.music.0.get()).collect()),
        };
        let opening = Opening { state: state.clone(), samples };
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
        let started = open(&opening.state, &opening.samples).and_then(|source| {
            voice.source = Some(source);
            self.track.play(voice).map_err(|_| Error::msg("its bus is full"))
        });
        if let Err(error) = started {
            log::debug!("a sound was left out: {error}");
        }
    }
}

fn open(state: &SharedState, samples: &Samples) -> Result<Box<dyn Sound>> {
    let VoiceState { course, position, pitch, pan, .. } = *state.lock();
    match samples {
        Samples::Sound(sound) => {
            let data = sound.samples.playback_rate(PlaybackRate(pitch.into())).panning(Panning(pan));
            let opened = data.start_position(position).loop_region(course.repeated().map(Region::from)).into_sound();
            let (source, handle) = opened.map_err(|_| Error::msg("it cannot be decoded"))?;
            state.lock().handle = Some(handle);
            Ok(source)
        }
        Samples::Music(layers) => {
            let streams = layers.iter().map(|layer| layer.stream(position, course.repeated()));
            let end = course.loop_start.is_none().then_some(layers[0].frames);
            Ok(Box::new(MusicPlayer::new(state, streams.collect::<Result<_>>()?, end)))
        }
    }
}
