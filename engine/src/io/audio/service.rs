use super::{
    Listener, Music, Play, PlayedSound, Sound, Voice,
    bus::{Bus, Samples, VOICES_ON_A_BUS, decibels},
    effects::BusEffects,
    mixed::smoothly,
    output::{Output, SAMPLE_RATE},
    play::{PlayOptions, Source},
};
use crate::{Context, GameInfo, GameTime, InputAdvanced, Window, app::Rehearsal, base::journal, hooks, service};
use kira::{AudioManager, AudioManagerSettings, effect::filter::FilterMode, track::TrackBuilder};
use std::{any::Any, rc::Rc};
use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

/// The service that plays sounds. It mixes on a thread of its own, so a slow frame is not heard.
///
/// Without a sound device it warns once, and everything works in silence. Offscreen it opens none.
///
/// ```
/// # use engine::prelude::*;
/// fn start_motor(audio: &Audio, hum: &Sound) -> Voice {
///     audio.play(hum).volume(0.4).looped().start()
/// }
/// ```
#[service(transient)]
pub struct Audio {
    manager: RefCell<AudioManager<Output>>,
    buses: RefCell<Vec<Bus>>,
    volume: Cell<f32>,
    music: RefCell<Voice>,
    /// What that voice plays.
    track: RefCell<Option<Music>>,
    /// The voices that have a place.
    placed: RefCell<Vec<Voice>>,
    /// The time that has been mixed, where the steps drive the mix.
    stepped: Option<Duration>,
    mixed: RefCell<Vec<[f32; 2]>>,
    /// Only a test keeps these, and what was mixed.
    played: Option<RefCell<Vec<PlayedSound>>>,
    pub(super) rehearsal: Rehearsal,
}

impl Audio {
    /// The bus that sounds go through unless told otherwise.
    pub const EFFECTS: &str = "effects";
    /// The bus that music goes through unless told otherwise.
    pub const MUSIC: &str = "music";

    /// Plays a sound. A bus plays up to 256 at once, and leaves out any more.
    pub fn play<'a>(&'a self, sound: &'a Sound) -> Play<'a> {
        Play::new(self, Source::Sound(sound), Self::EFFECTS)
    }

    /// Plays music. What was playing fades out while this fades in.
    pub fn play_music<'a>(&'a self, music: &'a Music) -> Play<'a> {
        Play::new(self, Source::Music(music), Self::MUSIC)
    }

    /// Loops this music, fading over from the old in `fade_seconds`, unless it is playing already. Call it in each update
    /// with the music that fits, and that is right after a change of scene, a load or a rewind too.
    pub fn set_music(&self, music: &Music, fade_seconds: f32) {
        let is_current = self.track.borrow().as_ref().is_some_and(|track| track.0.address() == music.0.address());
        if !is_current || !self.music().is_playing() {
            self.play_music(music).looped().fade_in(fade_seconds);
        }
    }

    /// The music that was started last.
    pub fn music(&self) -> Voice {
        self.music.borrow().clone()
    }

    /// The volume of everything.
    pub fn volume(&self) -> f32 {
        self.volume.get()
    }

    /// Sets the volume of everything: 1 is as recorded, and 0 is silent.
    pub fn set_volume(&self, volume: f32) {
        self.volume.set(volume);
        self.manager.borrow_mut().main_track().set_volume(decibels(volume), smoothly());
    }

    /// The volume of a bus.
    pub fn bus_volume(&self, bus: &str) -> f32 {
        self.buses.borrow().iter().find(|known| known.name == bus).map_or(1.0, |bus| bus.volume)
    }

    /// Sets the volume of all that goes through a bus, now and later.
    pub fn set_bus_volume(&self, bus: &str, volume: f32) {
        self.with_bus(bus, volume, |bus| bus.set_volume(volume));
    }

    /// Pauses or resumes everything on a bus. Music and loops that are started while it is paused wait for it, and
    /// other sounds are dropped.
    pub fn set_bus_paused(&self, bus: &str, paused: bool) {
        self.with_bus(bus, 1.0, |bus| bus.set_paused(paused));
    }

    /// Sets a low-pass filter on a bus, which muffles it as if under water or behind a door. `None` removes the filter.
    pub fn set_bus_low_pass(&self, bus: &str, hertz: Option<f32>) {
        self.with_bus(bus, 1.0, |bus| bus.effects.set_filter(FilterMode::LowPass, hertz));
    }

    /// Sets a high-pass filter on a bus, which thins it as a telephone does. `None` removes the filter.
    pub fn set_bus_high_pass(&self, bus: &str, hertz: Option<f32>) {
        self.with_bus(bus, 1.0, |bus| bus.effects.set_filter(FilterMode::HighPass, hertz));
    }

    /// Adds reverb to a bus. `amount` runs from 0 (none) to 1 (only reverb), and `room_size` from 0 (a cupboard) to 1
    /// (a cathedral).
    pub fn set_bus_reverb(&self, bus: &str, amount: f32, room_size: f32) {
        self.with_bus(bus, 1.0, |bus| bus.effects.set_reverb(amount, room_size));
    }

    /// A new bus starts at `volume`, so that a muted one lets nothing slip through.
    fn with_bus<R>(&self, name: &str, volume: f32, work: impl FnOnce(&mut Bus) -> R) -> Option<R> {
        let mut buses = self.buses.borrow_mut();
        if let Some(bus) = buses.iter_mut().find(|bus| bus.name == name) {
            return Some(work(bus));
        }
        let effects = BusEffects::default();
        let track = TrackBuilder::new()
            .sound_capacity(VOICES_ON_A_BUS)
            .volume(decibels(volume))
            .with_effect(effects.chain.clone());
        let track = self.manager.borrow_mut().add_sub_track(track);
        let track = track.map_err(|_| log::warn!("there is no room for the bus \"{name}\"; use 128 at most")).ok()?;
        Some(work(buses.push_mut(Bus::new(name, track, volume, effects))))
    }

    pub(super) fn start(&self, source: Source<'_>, options: &PlayOptions<'_>) -> Voice {
        if self.rehearsal.is_silent() {
            return Voice::default();
        }
        let (address, is_endless) = match source {
            Source::Sound(sound) => (Rc::as_ptr(&sound.0.get()).addr(), options.looped),
            Source::Music(music) => (Rc::as_ptr(&music.0.get()).addr(), false),
        };
        let stop = |voice: &dyn Any| voice.downcast_ref().into_iter().for_each(Voice::stop);
        journal::once(address, is_endless.then_some(stop), || self.start_voice(source, options))
    }

    fn start_voice(&self, source: Source<'_>, options: &PlayOptions<'_>) -> Voice {
        let samples = match source {
            Source::Sound(sound) => Samples::Sound(sound.0.get()),
            Source::Music(music) if self.played.is_some() => Samples::Decoded(music.0.get()),
            Source::Music(music) => Samples::Streamed(music.0.get()),
        };
        if let Some(played) = &self.played {
            played.borrow_mut().push(match &samples {
                Samples::Sound(sound) => PlayedSound::new(&sound.name, sound),
                Samples::Decoded(music) | Samples::Streamed(music) => PlayedSound::new(&music.name, music),
            });
        }
        let voice = self.with_bus(options.bus, 1.0, |bus| bus.play(samples, options)).unwrap_or_default();
        if options.origin.is_some() {
            self.placed.borrow_mut().push(voice.clone());
        }
        if let Source::Music(music) = source {
            self.track.replace(Some(music.clone()));
            self.music.replace(voice.clone()).fade_out(options.fade_in.unwrap_or(0.0));
        }
        voice
    }

    fn place_voices(&mut self, window: &Window, cx: &Context) {
        let placed = self.placed.get_mut();
        placed.retain(Voice::is_playing);
        if placed.is_empty() || self.rehearsal.is_silent() {
            return;
        }
        // Building the service here would make a step that is simulated again differ.
        let (listener, usual) = (cx.built_service::<Listener>(), Listener::default());
        placed.iter().for_each(|voice| listener.as_deref().unwrap_or(&usual).hear(voice, window.size() / 2.0, cx));
    }

    pub(crate) fn take_played(&self) -> Vec<PlayedSound> {
        self.played.as_ref().map(RefCell::take).unwrap_or_default()
    }

    pub(crate) fn take_mixed(&self) -> Vec<[f32; 2]> {
        self.mixed.take()
    }
}

#[hooks]
impl Audio {
    fn new(info: &GameInfo) -> Self {
        let to_device = !info.is_offscreen();
        let Ok(manager) = AudioManager::new(AudioManagerSettings { backend_settings: to_device, ..Default::default() });
        Self {
            manager: RefCell::new(manager),
            buses: RefCell::default(),
            volume: Cell::new(1.0),
            music: RefCell::default(),
            track: RefCell::default(),
            placed: RefCell::default(),
            stepped: (!to_device).then_some(Duration::ZERO),
            mixed: RefCell::default(),
            played: info.is_test().then(RefCell::default),
            rehearsal: info.rehearsal.clone(),
        }
    }

    fn late_update(&mut self, window: &Window, cx: &Context) {
        self.place_voices(window, cx);
    }

    fn paused_update(&mut self, window: &Window, cx: &Context) {
        self.place_voices(window, cx);
    }

    #[event]
    fn mix_one_step(&mut self, _: &InputAdvanced, time: &GameTime) {
        let Some(stepped) = self.stepped.as_mut().filter(|_| !self.rehearsal.is_silent()) else { return };
        let frames_in = |time: Duration| (time.as_secs_f64() * f64::from(SAMPLE_RATE)).round() as usize;
        let count = frames_in(*stepped + time.elapsed()) - frames_in(*stepped);
        *stepped += time.elapsed();
        let mixed = self.mixed.get_mut();
        // A test that never listens keeps a minute at most.
        if self.played.is_none() || mixed.len() > 60 * SAMPLE_RATE as usize {
            mixed.clear();
        }
        let start = mixed.len();
        mixed.resize(start + count, [0.0; 2]);
        self.manager.get_mut().backend_mut().mix(&mut mixed[start..]);
    }
}

impl Drop for Audio {
    /// The device's thread would let go of the voices only after its next write.
    fn drop(&mut self) {
        self.manager.get_mut().backend_mut().close();
    }
}

opaque_debug!(Audio);
