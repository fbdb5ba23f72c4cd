use super::{
    Music, Play, PlayedSound, Sound, SoundingVoice, Voice,
    bus_settings::BusChange,
    desk::{Desk, SharedDesk},
    mixer::Mixer,
    output::SAMPLE_RATE,
    score::Score,
    soundtrack::{hit_stop, real_step_length},
    source::Source,
};
use engine::{BeforeStep, Context, GameInfo, InputAdvanced, Window, hooks, plugin::StepEnding, service};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

/// The service that plays sounds. It mixes on a thread of its own, so a slow frame is not heard.
///
/// Loops, music and the buses' pauses and effects are part of the world, so they follow a load, a rewind or a rollback.
/// The volumes of the buses and of everything are the player's, and stay.
///
/// Without a sound device it warns once, and everything works in silence. Offscreen it opens none.
///
/// ```
/// # use engine::prelude::*;
/// fn start_motor(audio: &Audio, hum: &Sound) -> Voice {
///     audio.play(hum).volume(0.4).looped().start()
/// }
/// ```
#[service(transient, plugin = "engine")]
pub struct Audio {
    desk: Rc<Desk>,
    volume: Cell<f32>,
    /// The time that has been mixed, where the steps drive the mix.
    stepped: Option<Duration>,
    /// Only a test keeps more than the last step's.
    mixed: RefCell<Vec<[f32; 2]>>,
    is_test: bool,
}

impl Audio {
    /// The bus that sounds go through unless told otherwise.
    pub const EFFECTS: &str = "effects";
    /// The bus that music goes through unless told otherwise.
    pub const MUSIC: &str = "music";

    /// Plays a sound. A bus plays up to 256 at once, and leaves out any more.
    pub fn play<'a>(&'a self, sound: &'a Sound) -> Play<'a> {
        Play::new(&self.desk, Source::Sound(sound.clone()), Self::EFFECTS)
    }

    /// Plays music. What was playing fades out while this fades in.
    pub fn play_music<'a>(&'a self, music: &'a Music) -> Play<'a> {
        Play::new(&self.desk, Source::Music(music.clone()), Self::MUSIC)
    }

    /// Loops this music, fading over from the old in `fade_seconds`, unless it is playing already. Call it in each update
    /// with the music that fits.
    pub fn set_music(&self, music: &Music, fade_seconds: f32) {
        if !self.is_music(music) {
            self.play_music(music).looped().fade_in(fade_seconds);
        }
    }

    /// Whether this is the music that was started last, and it is playing or waiting for its beat.
    pub fn is_music(&self, music: &Music) -> bool {
        self.desk.music(Score::music).is_some_and(|(_, playing)| playing.is_same_as(&Source::Music(music.clone())))
    }

    /// The music that is playing. While a change waits for its beat, that is still the old music.
    pub fn music(&self) -> Voice {
        self.desk.music(|score| score.leader().or(score.music())).map(|(link, _)| Voice::of(link)).unwrap_or_default()
    }

    /// The volume of everything.
    pub fn volume(&self) -> f32 {
        self.volume.get()
    }

    /// Sets the volume of everything: 1 is as recorded, and 0 is silent.
    pub fn set_volume(&self, volume: f32) {
        self.volume.set(volume);
        self.desk.mixer().set_volume(volume);
    }

    /// The volume of a bus.
    pub fn bus_volume(&self, bus: &str) -> f32 {
        self.desk.mixer().bus_volume(bus)
    }

    /// Sets the volume of all that goes through a bus, now and later.
    pub fn set_bus_volume(&self, bus: &str, volume: f32) {
        self.desk.mixer().set_bus_volume(bus, volume);
    }

    pub(crate) fn volumes(&self) -> Volumes {
        let mut buses = self.desk.mixer().bus_volumes();
        buses.retain(|_, volume| *volume != 1.0);
        Volumes { all: self.volume(), buses }
    }

    pub(crate) fn set_volumes(&self, volumes: &Volumes) {
        let old = self.volumes();
        if old != *volumes {
            self.set_volume(volumes.all);
            old.buses.keys().for_each(|bus| self.set_bus_volume(bus, 1.0));
            volumes.buses.iter().for_each(|(bus, &volume)| self.set_bus_volume(bus, volume));
        }
    }

    /// Pauses or resumes everything on a bus. Music and loops that are started while it is paused wait for it, and
    /// other sounds are dropped.
    pub fn set_bus_paused(&self, bus: &str, paused: bool) {
        self.desk.change_bus(bus, BusChange::Paused(paused));
    }

    /// Sets a low-pass filter on a bus, which muffles it as if under water or behind a door. `None` removes the filter.
    pub fn set_bus_low_pass(&self, bus: &str, hertz: Option<f32>) {
        self.desk.change_bus(bus, BusChange::LowPass(hertz));
    }

    /// Sets a high-pass filter on a bus, which thins it as a telephone does. `None` removes the filter.
    pub fn set_bus_high_pass(&self, bus: &str, hertz: Option<f32>) {
        self.desk.change_bus(bus, BusChange::HighPass(hertz));
    }

    /// Adds reverb to a bus. `amount` runs from 0 (none) to 1 (only reverb), and `room_size` from 0 (a cupboard) to 1
    /// (a cathedral).
    pub fn set_bus_reverb(&self, bus: &str, amount: f32, room_size: f32) {
        self.desk.change_bus(bus, BusChange::Reverb { amount, room_size });
    }

    /// Turns a bus down to `volume` for as long as anything is heard on the bus `by`, as music is under speech. A volume of
    /// 1 ends that. Where several duck it at once, the lowest volume counts.
    pub fn set_bus_ducking(&self, bus: &str, by: &str, volume: f32) {
        self.desk.change_bus(bus, BusChange::Ducked { by: by.into(), volume });
    }

    /// Brings the mixer into line with the world, unless this step is not to be heard.
    fn update_mixer(&self, window: &Window, cx: &Context) {
        if !self.desk.is_silent() {
            self.desk.catch_up();
            self.desk.mixer().place_voices(window.size() / 2.0, cx);
        }
    }

    pub(crate) fn sounding(&self) -> Vec<SoundingVoice> {
        self.desk.catch_up();
        self.desk.mixer().sounding()
    }

    pub(crate) fn take_played(&self) -> Vec<PlayedSound> {
        self.desk.catch_up();
        self.desk.mixer().take_played()
    }

    pub(crate) fn take_mixed(&self) -> Vec<[f32; 2]> {
        self.mixed.take()
    }
}

#[hooks]
impl Audio {
    fn new(info: &GameInfo, shared: &SharedDesk) -> Self {
        let desk = shared.0.clone();
        desk.set_mixer(Some(Mixer::new(!info.is_offscreen(), info.is_test())));
        desk.catch_up();
        Self {
            desk,
            volume: Cell::new(1.0),
            stepped: info.is_offscreen().then_some(Duration::ZERO),
            mixed: RefCell::default(),
            is_test: info.is_test(),
        }
    }

    #[event]
    fn begin_step(&self, _: &BeforeStep, window: &Window, cx: &Context) {
        if self.desk.needs_attention() {
            self.update_mixer(window, cx);
        }
    }

    fn late_update(&self, window: &Window, cx: &Context) {
        self.update_mixer(window, cx);
    }

    fn paused_update(&self, window: &Window, cx: &Context) {
        self.update_mixer(window, cx);
    }

    fn begin_frame(&self, window: &Window, cx: &Context) {
        if self.desk.needs_attention() {
            self.update_mixer(window, cx);
        }
    }

    #[event]
    fn mix_one_step(&mut self, _: &InputAdvanced, cx: &Context) {
        self.let_pass(real_step_length(cx), cx);
    }

    #[event]
    fn mix_a_hit_stop(&mut self, _: &StepEnding, cx: &Context) {
        if let Some(stop) = hit_stop(cx) {
            self.let_pass(stop, cx);
        }
    }
}

impl Audio {
    fn let_pass(&mut self, length: Duration, cx: &Context) {
        if self.desk.is_silent() {
            return;
        }
        self.desk.advance_local(length.as_secs_f64(), cx);
        let Some(stepped) = &mut self.stepped else { return };
        let frames_in = |time: Duration| (time.as_secs_f64() * f64::from(SAMPLE_RATE)).round() as usize;
        let count = frames_in(*stepped + length) - frames_in(*stepped);
        *stepped += length;
        let mixed = self.mixed.get_mut();
        // A test that never listens keeps a minute at most.
        if !self.is_test || mixed.len() > 60 * SAMPLE_RATE as usize {
            mixed.clear();
        }
        let start = mixed.len();
        mixed.resize(start + count, [0.0; 2]);
        self.desk.mixer().mix(&mut mixed[start..]);
    }
}

impl Drop for Audio {
    fn drop(&mut self) {
        self.desk.set_mixer(None);
    }
}

engine::plugin::opaque_debug!(Audio);

/// All that the player has set. A bus at full volume is left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Volumes {
    all: f32,
    buses: std::collections::BTreeMap<String, f32>,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { all: 1.0, buses: Default::default() }
    }
}
