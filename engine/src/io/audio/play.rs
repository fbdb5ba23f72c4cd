use super::{Audio, Music, Sound, Voice, listener::Origin};
use crate::AnyHandle;
use glam::Vec2;

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Sound(&'a Sound),
    Music(&'a Music),
}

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

/// The options of [`Audio::play`] and [`Audio::play_music`]. The sound starts when this is dropped.
pub struct Play<'a> {
    audio: &'a Audio,
    source: Option<Source<'a>>,
    options: PlayOptions<'a>,
}

impl<'a> Play<'a> {
    pub(super) fn new(audio: &'a Audio, source: Source<'a>, bus: &'a str) -> Self {
        Self {
            audio,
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
        // Simulated again, the step would get a silent voice.
        self.audio.rehearsal.note_outside_influence();
        self.start_once()
    }

    fn start_once(&mut self) -> Voice {
        self.source.take().map(|source| self.audio.start(source, &self.options)).unwrap_or_default()
    }
}

impl Drop for Play<'_> {
    fn drop(&mut self) {
        self.start_once();
    }
}

opaque_debug!(Play<'a>);
