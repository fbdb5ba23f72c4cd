//! One sound that should be playing.

use super::{envelope::Loudness, link::Link, listener::Place, play::PlayOptions, source::Source};
use engine::{
    AnyHandle,
    plugin::{HookKind, RunningHook},
};
use std::rc::Rc;

pub(super) fn valid_pitch(pitch: f32) -> f32 {
    if pitch.is_nan() { 1.0 } else { pitch.clamp(1.0 / 16.0, 16.0) }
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
}

#[derive(Clone)]
pub(super) struct Playing {
    pub link: Rc<Link>,
    pub source: Source,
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
            is_current_music: source.is_music(),
            has_voice,
            starter: hook.component(),
            is_from_the_start: hook.is_any_of(&[HookKind::Initialize, HookKind::LoadContent]),
        };
        Self { link, source, bus: options.bus.into(), controls, starter: None, was_transient: false }
    }

    pub fn has(&self, link: &Rc<Link>) -> bool {
        Rc::ptr_eq(&self.link, link)
    }

    /// Loops and music are brought back by a restore. Any other sound belongs to its moment.
    pub fn is_lasting(&self) -> bool {
        self.controls.is_looped || self.source.is_music()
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
            && self.source.is_same_as(&other.source)
    }

    pub fn advance(&mut self, seconds: f64) {
        self.controls.loudness.advance(seconds);
        self.controls.position += seconds * f64::from(self.controls.pitch);
        if self.controls.is_looped {
            self.controls.position %= self.source.seconds();
        }
    }
}
