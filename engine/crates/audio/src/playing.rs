//! One sound that should be playing.

use super::{
    Music,
    course::{Beat, Course, Tempo, Unit},
    envelope::Loudness,
    link::Link,
    listener::Place,
    play::PlayOptions,
    source::Source,
};
use engine::{
    AnyHandle,
    plugin::{HookKind, RunningHook, fnv},
};
use std::rc::Rc;

pub(super) fn valid_pitch(pitch: f32) -> f32 {
    if pitch.is_nan() { 1.0 } else { pitch.clamp(1.0 / 16.0, 16.0) }
}

/// Each count gives another pitch. They are spread evenly, and two in a row are never close.
pub(super) fn varied_pitch(pitch: f32, amount: f32, count: u64) -> f32 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let jitter = fnv::extend(fnv::START, &count.to_be_bytes()).wrapping_mul(GOLDEN_RATIO) / 8;
    let share = (count.wrapping_mul(GOLDEN_RATIO).wrapping_add(jitter) >> 40) as f32 / (1 << 24) as f32;
    valid_pitch(pitch * (1.0 + amount.min(1.0) * (2.0 * share - 1.0)))
}

pub(super) fn valid_pan(pan: f32) -> f32 {
    if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) }
}

/// The plain values of a [`Playing`]. The names are those of a snapshot file.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Controls {
    pub loudness: Loudness,
    pub pitch: f32,
    pub pan: f32,
    pub place: Option<Place>,
    /// In seconds from the start of the sound.
    pub position: f64,
    pub is_looped: bool,
    /// Whether it is the music that was started last.
    pub is_current_music: bool,
    /// Whether the game asked for its `Voice`.
    pub has_voice: bool,
    /// The entry of the component whose hook started it.
    pub starter: Option<u32>,
    /// Whether it began together with its starter, and not in some later step.
    pub is_from_the_start: bool,
    /// Whether it is a stream that plays beside the music, as a sound does.
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "is_default"))]
    pub is_alongside: bool,
    /// In seconds.
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "is_default"))]
    pub loop_points: Option<[f64; 2]>,
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "is_default"))]
    pub tempo: Option<Tempo>,
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "is_default"))]
    pub cue: Option<Cue>,
    /// How many voices of its sound may be heard once it has started.
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "is_default"))]
    pub limit: Option<u16>,
    /// How often it has been moved to another position, which the mixer has to do too.
    #[cfg_attr(feature = "storage", serde(default, skip_serializing_if = "is_default"))]
    pub seeks: u32,
}

/// What is left out of a file is left out of the checksum too, so replays do not depend on options that they do not use.
#[cfg(feature = "storage")]
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The wait of a voice that starts on a beat or a bar of the music.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cue {
    pub seconds: f64,
    pub unit: Unit,
    pub replaces_music: bool,
    /// Whether the music that it waits for is paused.
    pub is_held: bool,
    /// How often the wait has been worked out anew, which the mixer has to do too.
    pub changes: u32,
}

/// One of the streams of a piece of music.
#[derive(Clone)]
pub(super) struct Layer {
    pub music: Music,
    pub loudness: Loudness,
}

#[derive(Clone)]
pub(super) struct Playing {
    pub link: Rc<Link>,
    pub source: Source,
    /// With the source first. It is empty if there is only that.
    pub layers: Vec<Layer>,
    pub bus: Rc<str>,
    pub controls: Controls,
    /// The handle for `controls.starter`, once it has been looked up.
    pub starter: Option<AnyHandle>,
    /// In a snapshot, what `Link::is_transient` said when that was taken.
    pub was_transient: bool,
}

impl Playing {
    pub fn new(link: Rc<Link>, source: Source, options: &PlayOptions<'_>, has_voice: bool, hook: &RunningHook) -> Self {
        let controls = Controls {
            loudness: Loudness::new(options.volume, options.fade_in.unwrap_or(0.0)),
            pitch: valid_pitch(options.pitch),
            pan: valid_pan(options.pan),
            place: options.origin.map(|origin| Place { origin, range: options.range }),
            position: 0.0,
            is_looped: options.looped,
            is_current_music: source.is_music() && !options.is_alongside,
            has_voice,
            starter: hook.component(),
            is_from_the_start: hook.is_any_of(&[HookKind::Initialize, HookKind::LoadContent]),
            is_alongside: source.is_music() && options.is_alongside,
            loop_points: options.loop_points.map(|points| points.map(|point| point.max(0.0).min(source.seconds()))),
            tempo: options.tempo.and_then(|tempo| Tempo { first_beat: options.first_beat, ..tempo }.valid()),
            cue: None,
            limit: options.limit.map(|voices| voices.min(u16::MAX.into()) as u16),
            seeks: 0,
        };
        let mut layers = Vec::new();
        if let Source::Music(music) = &source
            && !options.layers.is_empty()
        {
            layers.push(Layer { music: music.clone(), loudness: Loudness::new(1.0, 0.0) });
            layers.extend_from_slice(&options.layers);
        }
        let bus = options.bus.into();
        let mut voice = Self { link, source, layers, bus, controls, starter: None, was_transient: false };
        voice.move_to(options.start);
        if let Some([start, end]) =
            options.loop_points.filter(|&points| !Course::is_loop(points, voice.source.seconds()))
        {
            log::warn!("{start}..{end} is no stretch of the sound {:?}, so all of it is looped", voice.source.name());
        }
        voice
    }

    pub fn course(&self) -> Course {
        Course::new(self.source.seconds(), self.controls.is_looped, self.controls.loop_points, self.controls.tempo)
    }

    pub fn move_to(&mut self, seconds: f64) {
        self.controls.position =
            self.course().wrapped(if seconds > 0.0 { seconds.min(1e9) } else { 0.0 }).min(self.source.seconds());
    }

    /// Whether it is music that takes the place of other music.
    pub fn is_music(&self) -> bool {
        self.source.is_music() && !self.controls.is_alongside
    }

    /// Whether it is the music that is heard now, although other music may be waiting to take its place.
    pub fn is_leading(&self) -> bool {
        let has_successor = self.is_music() && self.controls.loudness.seconds_until_fade_out().is_some();
        (self.controls.is_current_music || has_successor) && self.controls.cue.is_none() && self.is_playing()
    }

    /// Whether it counts towards the limit of another voice.
    pub fn counts_against(&self, other: &Self) -> bool {
        self.controls.limit.is_some() && self.source.is_same_as(&other.source)
    }

    /// The seconds until its next beat or bar. `None` if it has no tempo.
    pub fn until_next(&self, unit: Unit) -> Option<f64> {
        Some(self.course().until_next(self.controls.position, unit)? / f64::from(self.controls.pitch))
    }

    /// Those that the next seconds hold. One that is fading out has none.
    pub fn beats(&self, seconds: f64) -> impl Iterator<Item = Beat> {
        let loudness = &self.controls.loudness;
        let seconds = match loudness.seconds_until_fade_out() {
            Some(change) => seconds.min(Course::seconds_before(change)),
            None if loudness.is_fading_out() => 0.0,
            None => seconds,
        };
        self.course().beats(self.controls.position, self.played_in(seconds) * f64::from(self.controls.pitch))
    }

    /// What is left of some seconds after any wait.
    fn played_in(&self, seconds: f64) -> f64 {
        self.controls.cue.map_or(seconds, |cue| if cue.is_held { 0.0 } else { (seconds - cue.seconds).max(0.0) })
    }

    pub fn has(&self, link: &Rc<Link>) -> bool {
        Rc::ptr_eq(&self.link, link)
    }

    /// Loops and music are brought back by a restore. Any other sound belongs to its moment.
    pub fn is_lasting(&self) -> bool {
        self.controls.is_looped || self.source.is_music()
    }

    /// Whether a restore brings it back: as it does a sound that has yet to start.
    pub fn is_restored(&self) -> bool {
        self.is_lasting() || self.controls.cue.is_some()
    }

    pub fn is_playing(&self) -> bool {
        !self.controls.loudness.is_stopped()
            && (self.controls.is_looped || self.controls.position < self.source.seconds())
    }

    /// Whether one could go on as the other.
    pub fn is_like(&self, other: &Self) -> bool {
        self.bus == other.bus
            && self.controls.is_looped == other.controls.is_looped
            && self.controls.place.is_some() == other.controls.place.is_some()
            && self.controls.is_alongside == other.controls.is_alongside
            && self.controls.loop_points == other.controls.loop_points
            && self.controls.tempo == other.controls.tempo
            && self.source.is_same_as(&other.source)
            && self.layers.len() == other.layers.len()
            && self.layers.iter().zip(&other.layers).all(|(one, other)| one.plays(&other.music))
    }

    pub fn advance(&mut self, seconds: f64) {
        let played = self.played_in(seconds);
        let shorter = |cue: Cue| if cue.is_held { cue } else { Cue { seconds: cue.seconds - seconds, ..cue } };
        self.controls.cue = self.controls.cue.map(shorter).filter(|cue| cue.seconds > 0.0);
        self.controls.loudness.advance(played);
        self.layers.iter_mut().for_each(|layer| layer.loudness.advance(played));
        self.controls.position =
            self.course().wrapped(self.controls.position + played * f64::from(self.controls.pitch));
    }
}

impl Layer {
    pub fn plays(&self, music: &Music) -> bool {
        Source::Music(self.music.clone()).is_same_as(&Source::Music(music.clone()))
    }
}
