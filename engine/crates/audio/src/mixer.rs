//! The voices that are really sounding. They are derived from the scores, and no game logic reads them.

use super::{
    Listener, PlayedSound, SoundingVoice,
    bus::{Bus, decibels},
    bus_settings::BusSettings,
    mixed::{SharedState, smoothly},
    output::Output,
    playing::Playing,
};
use engine::{Context, plugin::Stepping};
use glam::Vec2;
use kira::{AudioManager, AudioManagerSettings};
use std::collections::BTreeMap;

/// How closely the mixer is to follow the world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Timing {
    /// Time has gone on as usual, or a match has corrected it. What is nearly right is left alone.
    Loose,
    /// The world has jumped.
    Exact,
}

impl Timing {
    /// The seconds by which a fade may be ahead or behind, since steps and samples come at different moments.
    fn tolerance(self) -> f64 {
        match self {
            Self::Loose => 0.1,
            Self::Exact => 0.0,
        }
    }
}

/// A voice of the mixer that may still have to be changed.
struct Channel {
    /// What it followed last.
    wanted: Playing,
    state: SharedState,
    /// Whether a score has it. Any other plays on to its end.
    is_in_score: bool,
    /// Whether it has gone on through a jump of the world, and so is at another position than its voice.
    is_displaced: bool,
}

impl Channel {
    fn follow(&mut self, wanted: &Playing, timing: Timing) {
        let mut state = self.state.lock();
        state.envelope.loudness.follow(&wanted.controls.loudness, timing.tolerance());
        state.set_pitch(wanted.controls.pitch);
        if wanted.controls.place.is_none() {
            state.set_pan(wanted.controls.pan);
        }
        self.wanted.clone_from(wanted);
    }

    /// Whether it can go on as a voice of a score. One that has merely run out a little early must not start again.
    fn is_usable(&self, timing: Timing) -> bool {
        let state = self.state.lock();
        state.is_playing() || (timing == Timing::Loose && !state.envelope.loudness.is_stopped())
    }

    /// For one that no score has any more.
    fn let_go(&mut self, timing: Timing) {
        let mut state = self.state.lock();
        let ends_by_itself = if state.envelope.loudness.is_fading_out() {
            timing == Timing::Loose || !self.wanted.is_lasting()
        } else {
            !self.wanted.is_lasting()
        };
        if !ends_by_itself || state.envelope.loudness.is_paused {
            state.envelope.loudness.stop();
        }
        self.is_in_score = false;
    }
}

pub(super) struct Mixer {
    manager: AudioManager<Output>,
    buses: Vec<Bus>,
    channels: Vec<Channel>,
    /// Whether the voices have been matched anew since they were last placed.
    pub has_moved: bool,
    /// Only a test keeps these.
    played: Option<Vec<PlayedSound>>,
}

/// The mixer as the scores see it. Every game has those, and only one that names `Audio` links the mixer.
pub(super) trait Follower: std::any::Any {
    fn set_bus(&mut self, name: &str, settings: BusSettings);
    /// Starts a voice from its position.
    fn open(&mut self, voice: &Playing, is_in_score: bool);
    fn follow(&mut self, voice: &Playing);
    /// Starts music again from its position, if a jump back in time has let its channel run out early.
    fn keep_sounding(&mut self, voice: &Playing);
    /// For a voice that has ended in its score. Its last samples may be still to come.
    fn release(&mut self, voice: &Playing);
}

impl Follower for Mixer {
    fn set_bus(&mut self, name: &str, settings: BusSettings) {
        if let Some(bus) = self.bus(name) {
            bus.apply(settings);
        }
    }

    fn open(&mut self, voice: &Playing, is_in_score: bool) {
        self.note_played(voice);
        let is_test = self.played.is_some();
        let Some(state) = self.bus(&voice.bus).map(|bus| bus.play(voice, is_test)) else { return };
        if is_in_score || voice.controls.place.is_some() {
            self.channels.push(Channel { wanted: voice.clone(), state, is_in_score, is_displaced: false });
        }
    }

    fn follow(&mut self, voice: &Playing) {
        if let Some(channel) = self.channel_of(voice) {
            channel.follow(voice, Timing::Loose);
        }
    }

    fn keep_sounding(&mut self, voice: &Playing) {
        const LEAST_SECONDS: f64 = 0.25;
        let has_run_out = |channel: &Channel| {
            channel.is_displaced && channel.wanted.has(&voice.link) && channel.state.lock().has_ended
        };
        let is_worth_it = voice.controls.position + LEAST_SECONDS < voice.source.seconds();
        if self.channels.extract_if(.., |channel| has_run_out(channel)).count() > 0 && is_worth_it {
            self.open(voice, true);
        }
    }

    fn release(&mut self, voice: &Playing) {
        if let Some(channel) = self.channel_of(voice) {
            channel.follow(voice, Timing::Loose);
            channel.is_in_score = false;
        }
    }
}

impl Mixer {
    pub fn new(to_device: bool, is_test: bool) -> Self {
        let Ok(manager) = AudioManager::new(AudioManagerSettings { backend_settings: to_device, ..Default::default() });
        Self { manager, buses: Vec::new(), channels: Vec::new(), has_moved: false, played: is_test.then(Vec::new) }
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.manager.main_track().set_volume(decibels(volume), smoothly());
    }

    pub fn bus_volume(&self, name: &str) -> f32 {
        self.buses.iter().find(|bus| bus.name == name).map_or(1.0, |bus| bus.volume)
    }

    pub fn bus_volumes(&self) -> BTreeMap<String, f32> {
        self.buses.iter().map(|bus| (bus.name.clone(), bus.volume)).collect()
    }

    pub fn set_bus_volume(&mut self, name: &str, volume: f32) {
        if let Some(bus) = self.bus_starting_at(name, volume) {
            bus.set_volume(volume);
        }
    }

    /// Makes it if it is new. `None` if there is no room for it.
    pub fn bus(&mut self, name: &str) -> Option<&mut Bus> {
        self.bus_starting_at(name, 1.0)
    }

    /// A new bus starts at `volume`, so that a muted one lets nothing slip through.
    fn bus_starting_at(&mut self, name: &str, volume: f32) -> Option<&mut Bus> {
        match self.buses.iter().position(|bus| bus.name == name) {
            Some(place) => Some(&mut self.buses[place]),
            None => Some(self.buses.push_mut(Bus::new(name, volume, &mut self.manager)?)),
        }
    }

    pub fn set_buses(&mut self, settings_of: impl Fn(&str) -> BusSettings) {
        for bus in &mut self.buses {
            bus.apply(settings_of(&bus.name));
        }
    }

    pub fn note_played(&mut self, voice: &Playing) {
        if let Some(played) = &mut self.played {
            played.push(PlayedSound::new(&voice.source));
        }
    }

    fn channel_of(&mut self, voice: &Playing) -> Option<&mut Channel> {
        self.channels.iter_mut().rfind(|channel| channel.wanted.has(&voice.link))
    }

    /// Makes these the voices that sound. A channel goes on where it can, and is never moved to another position.
    pub fn match_voices(&mut self, voices: &[&Playing], timing: Timing) {
        self.has_moved = true;
        let mut spare = std::mem::take(&mut self.channels);
        spare.retain(|channel| channel.is_usable(timing));
        let mut unmatched = voices.to_vec();
        let is_itself = |channel: &Channel, voice: &Playing| channel.wanted.has(&voice.link);
        // A load or a rollback makes a new voice of what is the same sound to the ear.
        let can_stand_in = |channel: &Channel, voice: &Playing| {
            channel.wanted.link.is_undone.get() && voice.is_playing() && channel.wanted.is_like(voice)
        };
        let is_twin = |channel: &Channel, voice: &Playing| {
            let [old, new] = [&channel.wanted.controls, &voice.controls];
            old.starter == new.starter
                && old.loudness.is_fading_out() == new.loudness.is_fading_out()
                && can_stand_in(channel, voice)
        };
        for fits in [&is_itself as &dyn Fn(&Channel, &Playing) -> bool, &is_twin, &can_stand_in] {
            unmatched.retain(|voice| {
                let Some(place) = spare.iter().position(|channel| fits(channel, voice)) else { return true };
                let channel = self.channels.push_mut(spare.remove(place));
                channel.follow(voice, timing);
                channel.is_in_score = true;
                channel.is_displaced |= timing == Timing::Exact;
                false
            });
        }
        spare.iter_mut().for_each(|channel| channel.let_go(timing));
        self.channels.append(&mut spare);
        for voice in unmatched.into_iter().filter(|voice| voice.is_lasting() && voice.is_playing()) {
            // The mixer may have finished a fade just before the world does.
            if timing == Timing::Exact || !voice.controls.loudness.is_fading_out() {
                self.open(voice, true);
            }
        }
    }

    /// Pans and fades the positional voices, and forgets those that are over.
    pub fn place_voices(&mut self, window_center: Vec2, cx: &Context) {
        self.has_moved = false;
        self.channels.retain(|channel| channel.is_in_score || channel.state.lock().is_playing());
        if self.channels.iter().all(|channel| channel.wanted.controls.place.is_none()) {
            return;
        }
        // Building the service here would make a step that is simulated again differ.
        let built = cx.built_service::<Listener>();
        let usual = Listener::default();
        let listener = built.as_deref().unwrap_or(&usual);
        for channel in &self.channels {
            if let Some(place) = channel.wanted.controls.place {
                listener.hear(place, &mut channel.state.lock(), window_center, cx);
            }
        }
    }

    pub fn mix(&mut self, frames: &mut [[f32; 2]]) {
        self.manager.backend_mut().mix(frames);
    }

    pub fn take_played(&mut self) -> Vec<PlayedSound> {
        self.played.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn sounding(&self) -> Vec<SoundingVoice> {
        let mut sounding = Vec::new();
        for Channel { wanted, state, .. } in self.channels.iter().filter(|channel| channel.wanted.is_lasting()) {
            let state = state.lock();
            if state.is_playing() && !state.envelope.loudness.is_fading_out() {
                sounding.push(SoundingVoice {
                    path: wanted.source.name(),
                    bus: wanted.bus.to_string(),
                    volume: state.envelope.loudness.final_volume(),
                    pitch: state.pitch,
                    is_paused: state.is_paused(),
                });
            }
        }
        sounding.sort_by(|one, other| one.partial_cmp(other).expect("volumes and pitches are numbers"));
        sounding
    }
}

impl Drop for Mixer {
    /// The device's thread would let go of the voices only after its next write.
    fn drop(&mut self) {
        self.manager.backend_mut().close();
    }
}
