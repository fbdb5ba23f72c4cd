use super::{
    Music, Voice,
    course::{Tempo, Unit},
    desk::Desk,
    envelope::Loudness,
    listener::Origin,
    playing::Layer,
    source::Source,
};
use engine::AnyHandle;
use glam::Vec2;
use std::{
    ops::{Bound, RangeBounds},
    rc::Rc,
};

pub(super) struct PlayOptions<'a> {
    pub bus: &'a str,
    pub volume: f32,
    pub pitch: f32,
    pub pan: f32,
    pub looped: bool,
    pub fade_in: Option<f32>,
    pub origin: Option<Origin>,
    pub range: Option<f32>,
    pub pitch_variation: f32,
    pub limit: Option<usize>,
    pub start: f64,
    pub loop_points: Option<[f64; 2]>,
    pub tempo: Option<Tempo>,
    pub first_beat: f64,
    pub starts_on: Option<Unit>,
    pub layers: Vec<Layer>,
    pub is_alongside: bool,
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
                pitch_variation: 0.0,
                limit: None,
                start: 0.0,
                loop_points: None,
                tempo: None,
                first_beat: 0.0,
                starts_on: None,
                layers: Vec::new(),
                is_alongside: false,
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

    /// Makes the pitch a little different each time: with 0.1, up to a tenth higher or lower. It takes nothing from the
    /// game's `Random`.
    pub fn vary_pitch(mut self, amount: f32) -> Self {
        self.options.pitch_variation = amount;
        self
    }

    /// Stops the oldest voices of this sound, so that no more than `voices` play with this one. It counts those that were
    /// started with a limit.
    pub fn limit(mut self, voices: usize) -> Self {
        self.options.limit = Some(voices);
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

    /// Plays it up to the end of a stretch, and then repeats that: `4.0..` leaves an intro of four seconds out of the loop.
    /// If that is no stretch of the sound, all of it is repeated, with a warning.
    pub fn loop_between(mut self, seconds: impl RangeBounds<f64>) -> Self {
        let point = |bound: Bound<&f64>, open: f64| match bound {
            Bound::Included(&point) | Bound::Excluded(&point) => point,
            Bound::Unbounded => open,
        };
        self.options.loop_points = Some([point(seconds.start_bound(), 0.0), point(seconds.end_bound(), f64::MAX)]);
        self.looped()
    }

    /// Starts it so many seconds in.
    pub fn start_at(mut self, seconds: f64) -> Self {
        self.options.start = seconds;
        self
    }

    /// Says how fast it is. There is then a [`Beat`](super::Beat) event for each beat, and others can start on the beats of music.
    pub fn tempo(mut self, beats_per_minute: f64, beats_per_bar: u32) -> Self {
        self.options.tempo = Some(Tempo { beats_per_minute, beats_per_bar, first_beat: 0.0 });
        self
    }

    /// Where the first bar of its [`tempo`](Self::tempo) starts, if that is not at its very start.
    pub fn first_beat(mut self, seconds: f64) -> Self {
        self.options.first_beat = seconds;
        self
    }

    /// Starts it on the next beat of the music that is playing, to the sample. If it is music, the old goes on until then.
    /// Without music that has a [`tempo`](Self::tempo), it starts at once.
    pub fn on_next_beat(mut self) -> Self {
        self.options.starts_on = Some(Unit::Beat);
        self
    }

    /// As [`on_next_beat`](Self::on_next_beat), on the first beat of the next bar.
    pub fn on_next_bar(mut self) -> Self {
        self.options.starts_on = Some(Unit::Bar);
        self
    }

    /// Adds a stream to music, which plays in step with it to the sample. [`Voice::fade_layer`] changes its volume. It
    /// loops and ends where the music does. A `Sound` has no layers.
    pub fn layer(mut self, music: &Music, volume: f32) -> Self {
        self.options.layers.push(Layer { music: music.clone(), loudness: Loudness::new(volume, 0.0) });
        self
    }

    /// Plays music beside the music, and not in its place: for rain, or a long speech.
    pub fn alongside(mut self) -> Self {
        self.options.is_alongside = true;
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
