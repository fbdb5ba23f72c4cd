//! The voices that are really sounding. They are derived from the scores, and no game logic reads them.

use super::{
    Listener, PlayedSound, SoundingVoice,
    bus::Bus,
    bus_settings::BusSettings,
    channel::{Channel, Timing},
    course::Beat,
    cueing,
    effects::share,
    envelope::amplitude,
    limiter::Limiter,
    mixed::SharedNumber,
    output::Output,
    playing::Playing,
    score::Score,
};
use engine::{Context, plugin::Stepping};
use glam::Vec2;
use kira::{AudioManager, AudioManagerSettings, track::MainTrackBuilder};
use std::collections::BTreeMap;

pub(super) struct Mixer {
    manager: AudioManager<Output>,
    volume: SharedNumber,
    buses: Vec<Bus>,
    channels: Vec<Channel>,
    /// Whether the voices have been matched anew since they were last placed.
    pub has_moved: bool,
    /// Only a test keeps these.
    played: Option<Vec<PlayedSound>>,
}

/// The mixer as the scores see it. Every game has those, and only one that names `Audio` links the mixer.
pub(super) trait Follower: std::any::Any {
    fn set_bus(&mut self, name: &str, settings: &BusSettings);
    /// Those that the next seconds hold. They come from the score alone.
    fn beats_in(&self, score: &Score, seconds: f64) -> Vec<Beat>;
    /// Moves a voice with a tempo to its position, if it has been somewhere else for a while.
    fn keep_in_time(&mut self, voice: &Playing);
    /// Starts a voice from its position.
    fn open(&mut self, voice: &Playing, is_in_score: bool);
    fn follow(&mut self, voice: &Playing);
    /// Starts music again from its position, if a jump back in time has let its channel run out early.
    fn keep_sounding(&mut self, voice: &Playing);
    /// For a voice that has ended in its score. Its last samples may be still to come.
    fn release(&mut self, voice: &Playing);
}

impl Follower for Mixer {
    fn set_bus(&mut self, name: &str, settings: &BusSettings) {
        let has_other_duckers = self.bus(name).is_some_and(|bus| bus.settings.ducked_by != settings.ducked_by);
        let meter_of = |(by, &volume): (&String, _)| Some((self.bus(by)?.meter(), share(volume)));
        let others = settings.ducked_by.iter().filter(|(by, _)| *by != name);
        let duckers = has_other_duckers.then(|| others.filter_map(meter_of).collect());
        if let Some(bus) = self.bus(name) {
            duckers.into_iter().for_each(|duckers| bus.set_duckers(duckers));
            bus.apply(settings);
        }
    }

    fn beats_in(&self, score: &Score, seconds: f64) -> Vec<Beat> {
        score.beats(seconds).collect()
    }

    fn keep_in_time(&mut self, voice: &Playing) {
        if self.channel_of(voice).is_some_and(|channel| channel.has_strayed(voice)) {
            self.move_channel(voice);
        }
    }

    fn open(&mut self, voice: &Playing, is_in_score: bool) {
        self.note_played(voice);
        if self.make_room_for(voice) || is_in_score {
            self.open_channel(voice, is_in_score);
        }
    }

    fn follow(&mut self, voice: &Playing) {
        match self.channel_of(voice) {
            Some(channel) if !channel.is_in_place(voice, Timing::Loose) => self.move_channel(voice),
            Some(channel) if channel.wanted.controls.seeks != voice.controls.seeks => self.move_channel(voice),
            Some(channel) => channel.follow(voice, Timing::Loose),
            None => {}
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
        let volume = SharedNumber::new(1.0);
        let main_track_builder = MainTrackBuilder::new().with_effect(Limiter::new(volume.clone()));
        let settings = AudioManagerSettings { backend_settings: to_device, main_track_builder, ..Default::default() };
        let Ok(manager) = AudioManager::new(settings);
        let played = is_test.then(Vec::new);
        Self { manager, volume, buses: Vec::new(), channels: Vec::new(), has_moved: false, played }
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.volume.set(amplitude(volume));
    }

    fn open_channel(&mut self, voice: &Playing, is_in_score: bool) {
        let Some(state) = self.bus(&voice.bus).map(|bus| bus.play(voice)) else { return };
        if let Some(cue) = voice.controls.cue {
            cueing::set_wait(&state, cue, &self.channels, self.manager.backend_mut());
        }
        if is_in_score || voice.controls.place.is_some() || voice.controls.limit.is_some() {
            self.channels.push(Channel::new(voice, state, is_in_score));
        }
    }

    /// The old channel dies away as a new one starts at the voice's position.
    fn move_channel(&mut self, voice: &Playing) {
        for old in self.channels.extract_if(.., |channel| channel.wanted.has(&voice.link)) {
            old.state.lock().envelope.loudness.stop();
        }
        if voice.is_playing() {
            self.open_channel(voice, true);
        }
    }

    /// Stops the oldest voices that are over its limit, but none of a score. False if it is the one to be left out.
    fn make_room_for(&mut self, voice: &Playing) -> bool {
        let Some(limit) = voice.controls.limit else { return true };
        let is_alike = |channel: &&Channel| {
            let state = channel.state.lock();
            channel.wanted.counts_against(voice) && state.is_playing() && !state.envelope.loudness.is_fading_out()
        };
        let excess = (self.channels.iter().filter(is_alike).count() + 1).saturating_sub(limit.into());
        // One that has not been heard yet is as new as this one.
        let can_go = |channel: &&Channel| !channel.is_in_score && channel.state.lock().envelope.gain.is_some();
        let oldest = self.channels.iter().filter(is_alike).filter(can_go).take(excess);
        let wait = voice.controls.cue.map_or(0.0, |cue| cue.seconds);
        oldest.map(|channel| channel.state.lock().envelope.loudness.fade_out_after(wait, 0.0)).count() == excess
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
        for place in 0..self.buses.len() {
            let name = self.buses[place].name.clone();
            self.set_bus(&name, &settings_of(&name));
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

    /// Makes these the voices that sound. A channel goes on where it can, and only a seek moves it to another position.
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
                let found = spare.iter().position(|channel| fits(channel, voice) && channel.is_in_place(voice, timing));
                let Some(place) = found else { return true };
                let channel = self.channels.push_mut(spare.remove(place));
                channel.follow(voice, timing);
                channel.is_in_score = true;
                channel.is_displaced |= timing == Timing::Exact;
                false
            });
        }
        spare.iter_mut().for_each(|channel| channel.let_go(timing));
        self.channels.append(&mut spare);
        for voice in unmatched.into_iter().filter(|voice| voice.is_restored() && voice.is_playing()) {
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
