//! The way that a voice takes through its sound: round a loop, and past beats.

use std::ops::Range;

/// A beat that lies this many seconds before a place counts as on it. Loop points are seldom exact.
const LEEWAY: f64 = 0.005;
/// A shorter loop is taken for a mistake.
const SHORTEST_LOOP: f64 = 0.01;

/// The event for each beat of a sound that was started with a [`tempo`](super::Play::tempo).
///
/// Beats come in the same steps in a replay and on every machine of a match: each at the start of the step that it falls in.
/// They keep real time, as the sound does, whatever the time scale. A paused game misses them.
///
/// ```
/// use engine::{audio::Beat, prelude::*};
///
/// #[component]
/// struct Spikes {
///     are_out: bool,
/// }
///
/// #[hooks]
/// impl Spikes {
///     #[event]
///     fn keep_time(&mut self, beat: &Beat) {
///         self.are_out = beat.in_bar == 0;
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Beat {
    /// The number of its bar in the sound, from 0. A loop goes through the same bars again.
    pub bar: u32,
    /// Its number in the bar, from 0.
    pub in_bar: u32,
}

/// The names are those of a snapshot file.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tempo {
    pub beats_per_minute: f64,
    pub beats_per_bar: u32,
    /// In seconds from the start of the sound.
    pub first_beat: f64,
}

impl Tempo {
    /// Within what can be counted. `None` if it is no tempo at all.
    pub fn valid(self) -> Option<Self> {
        (self.beats_per_minute > 0.0).then(|| Self {
            beats_per_minute: self.beats_per_minute.clamp(1.0, 6000.0),
            beats_per_bar: self.beats_per_bar.max(1),
            first_beat: self.first_beat.max(0.0).min(f64::from(u32::MAX)),
        })
    }

    pub fn beats_at(self, position: f64) -> f64 {
        (position - self.first_beat) * self.beats_per_minute / 60.0
    }

    pub fn seconds_of(self, unit: Unit) -> f64 {
        60.0 / self.beats_per_minute * f64::from(if unit == Unit::Bar { self.beats_per_bar } else { 1 })
    }

    /// The number of the first beat or bar that starts at a position or after it.
    fn first_from(self, position: f64, unit: Unit) -> u32 {
        ((position - self.first_beat) / self.seconds_of(unit)).ceil() as u32
    }

    fn position_of(self, number: u32, unit: Unit) -> f64 {
        self.first_beat + f64::from(number) * self.seconds_of(unit)
    }
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(super) enum Unit {
    Beat,
    Bar,
}

/// All in seconds of the sound.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// Of the loop, if there is one.
    pub end: f64,
    pub loop_start: Option<f64>,
    pub tempo: Option<Tempo>,
}

impl Course {
    pub fn new(length: f64, is_looped: bool, loop_points: Option<[f64; 2]>, tempo: Option<Tempo>) -> Self {
        let [start, end] =
            loop_points.filter(|&points| is_looped && Self::is_loop(points, length)).unwrap_or([0.0, length]);
        Self { end: end.min(length), loop_start: is_looped.then_some(start.max(0.0)), tempo }
    }

    pub fn is_loop([start, end]: [f64; 2], length: f64) -> bool {
        end.min(length) - start.max(0.0) >= SHORTEST_LOOP.min(length)
    }

    pub fn repeated(self) -> Option<Range<f64>> {
        self.loop_start.map(|start| start..self.end)
    }

    /// A position past the end of a loop is one inside it.
    pub fn wrapped(self, position: f64) -> f64 {
        match self.loop_start {
            Some(start) if position >= self.end => start + (position - start) % (self.end - start),
            _ => position,
        }
    }

    /// How far apart two positions are, the shorter way round the loop.
    pub fn gap(self, one: f64, other: f64) -> f64 {
        let direct = (one - other).abs();
        self.loop_start.map_or(direct, |start| direct.min((self.end - start - direct).abs()))
    }

    /// The numbers of the beats or bars from a position to the end, and of those in each further round of the loop.
    fn numbers_from(self, position: f64, tempo: Tempo, unit: Unit) -> [Range<u32>; 2] {
        let mut past_last = tempo.first_from(self.end, unit);
        let Some(start) = self.loop_start else { return [tempo.first_from(position, unit)..past_last, 0..0] };
        let first_again = tempo.first_from(start - LEEWAY, unit);
        // A loop that is a little too long has the same beat at both ends.
        let last = past_last.saturating_sub(1);
        let between = self.end - tempo.position_of(last, unit) + tempo.position_of(first_again, unit) - start;
        if last > first_again && between < tempo.seconds_of(Unit::Beat) / 2.0 {
            past_last = last;
        }
        [tempo.first_from(position, unit)..past_last, first_again..past_last]
    }

    /// Those from a position up to, but not at, the one that is some seconds further on.
    pub fn beats(self, position: f64, seconds: f64) -> impl Iterator<Item = Beat> {
        self.tempo.into_iter().flat_map(move |tempo| {
            let [now, again] = self.numbers_from(position, tempo, Unit::Beat);
            let reached = position + seconds;
            let before =
                |place: f64, numbers: Range<u32>| numbers.start..numbers.end.min(tempo.first_from(place, Unit::Beat));
            let again = if reached >= self.end { before(self.wrapped(reached), again) } else { 0..0 };
            let beat = move |number| Beat { bar: number / tempo.beats_per_bar, in_bar: number % tempo.beats_per_bar };
            before(reached, now).chain(again).map(beat)
        })
    }

    /// The seconds to the first beat or bar that starts at a position or after it, or else to the end.
    pub fn until_next(self, position: f64, unit: Unit) -> Option<f64> {
        let tempo = self.tempo?;
        let [mut now, mut again] = self.numbers_from(position, tempo, unit);
        let in_next_round = || Some(self.end + (tempo.position_of(again.next()?, unit) - self.loop_start?).max(0.0));
        let next = now.next().map(|number| tempo.position_of(number, unit)).or_else(in_next_round);
        Some((next.unwrap_or(self.end) - position).max(0.0))
    }

    /// Of the seconds until a change of music, those whose beats are still this piece's.
    pub fn seconds_before(change: f64) -> f64 {
        (change - LEEWAY).max(0.0)
    }
}
