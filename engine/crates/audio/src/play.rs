use super::{Voice, desk::Desk, listener::Origin, source::Source};
use engine::AnyHandle;
use glam::Vec2;
use std::rc::Rc;

pub(super) struct PlayOptions<'a> {
    pub bus: &'a str,
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
    pub looped: bool,
    pub fade_in: Option<f32>,
    pub origin: Option<Origin>,
    pub range: Option<f32>,
}

/// The options of [`Audio::play`](super::Audio::play) and [`Audio::play_music`](super::Audio::play_music). The sound starts when this is dropped.
pub struct Play<'a> {
    desk: &'a Rc<Desk>,
    source: Option<Source>,
    options: PlayOptions<'a>,
}

impl<'a> Play<'a> {
    pub(super) fn new(desk: &'a Rc<Desk>, source: Source, bus: &'a str) -> Self {
        Self {
            desk,
            source: Some(source),
            options: PlayOptions {
                bus,
                volume: 1.0,
                pitch: 1.0,
                pan: 0.0,
                looped: false,
                fade_in: None,
                origin: None,
                range: None,
            },
        }
    }

    /// 1 is as recorded, and 0 is silent.
    pub fn volume(mut self, volume: f32) -> Self {
        self.options.volume = volume;
        self
    }

    /// 2 is an octave higher, and twice as fast.
    pub fn pitch(mut self, pitch: f32) -> Self {
        self.options.pitch = pitch;
        self
    }

    /// From -1, the left, to 1.
    pub fn pan(mut self, pan: f32) -> Self {
        self.options.pan = pan;
        self
    }

    /// Plays it at a point of the world. Its pan then follows the [`Listener`](super::Listener), and it fades with distance.
    pub fn at(mut self, point: Vec2) -> Self {
        self.options.origin = Some(Origin::Point(point));
        self
    }

    /// As [`at`](Self::at), wherever a component goes. It ends when that is removed.
    pub fn follow(mut self, component: impl Into<AnyHandle>) -> Self {
        self.options.origin = Some(Origin::Component(component.into()));
        self
    }

    /// The distance at which a positional sound has faded to silence.
    pub fn range(mut self, range: f32) -> Self {
        self.options.range = Some(range);
        self
    }

    /// Repeats it, without a gap, until it is stopped.
    pub fn looped(mut self) -> Self {
        self.options.looped = true;
        self
    }

    /// Starts it gradually.
    pub fn fade_in(mut self, seconds: f32) -> Self {
        self.options.fade_in = Some(seconds);
        self
    }

    /// Sends it through the bus of this name, which is made when it is first named.
    pub fn bus(mut self, name: &'a str) -> Self {
        self.options.bus = name;
        self
    }

    /// Starts it, and gives the means to change or stop it.
    pub fn start(mut self) -> Voice {
        self.start_once(true)
    }

    fn start_once(&mut self, is_controlled: bool) -> Voice {
        let link = self.source.take().and_then(|source| self.desk.start(source, &self.options, is_controlled));
        link.filter(|_| is_controlled).map(Voice::original).unwrap_or_default()
    }
}

impl Drop for Play<'_> {
    fn drop(&mut self) {
        self.start_once(false);
    }
}

engine::plugin::opaque_debug!(Play<'a>);
