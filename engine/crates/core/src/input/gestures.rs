//! What the movement of fingers means: a pinch or a swipe.

use super::direction::Direction;
use glam::{Vec2, vec2};

/// A swipe covers at least this many of the window's units, and ends at this many a second or more.
const LEAST_SWIPE_LENGTH: f32 = 30.0;
const LEAST_SWIPE_SPEED: f32 = 200.0;
/// A finger's speed is its average over about this long.
const RECENT_SECONDS: f32 = 0.06;

/// What two fingers did in one step, from [`Touches::pinch`](super::Touches::pinch).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// The point between them.
    pub center: Vec2,
    /// How far that point moved.
    pub pan: Vec2,
    /// Their distance over what it was. Multiply a zoom by it.
    pub scale: f32,
    /// How far they turned, in radians, clockwise on the screen.
    pub rotation: f32,
}

impl Pinch {
    pub(super) fn between(before: [Vec2; 2], now: [Vec2; 2]) -> Self {
        let center = now[0].midpoint(now[1]);
        let pan = center - before[0].midpoint(before[1]);
        let old = before[1] - before[0];
        let new = now[1] - now[0];
        let scale = new.length() / old.length();
        // Two fingers in one place have neither a size nor an angle.
        if !scale.is_normal() {
            return Self { center, pan, scale: 1.0, rotation: 0.0 };
        }
        Self { center, pan, scale, rotation: vec2(old.dot(new), old.perp_dot(new)).to_angle() }
    }
}

/// A flick of one finger, from [`Touches::swipe`](super::Touches::swipe).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swipe {
    /// Where the finger came down.
    pub start: Vec2,
    /// Where it lifted.
    pub end: Vec2,
    /// The nearest of the four to the way from its start to its end.
    pub direction: Direction,
    /// How it was moving as it lifted, in the canvas's units a second.
    pub velocity: Vec2,
}

impl Swipe {
    /// `zoom` is the window's units in one of the canvas's, so that a thumb does the same at any resolution.
    pub(super) fn of(start: Vec2, end: Vec2, velocity: Vec2, zoom: f32) -> Option<Self> {
        let way = end - start;
        let direction =
            Direction::ALL.into_iter().max_by(|a, b| way.dot(a.vector()).total_cmp(&way.dot(b.vector())))?;
        let is_long = way.length() * zoom >= LEAST_SWIPE_LENGTH;
        let is_fast = velocity.dot(way.normalize_or_zero()) * zoom >= LEAST_SWIPE_SPEED;
        (is_long && is_fast).then_some(Self { start, end, direction, velocity })
    }
}

/// A finger's latest movement, in which older steps count for less.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Speedometer {
    way: Vec2,
    seconds: f32,
}

impl Speedometer {
    pub fn add(&mut self, way: Vec2, seconds: f32) {
        let kept = RECENT_SECONDS / (RECENT_SECONDS + seconds);
        self.way = self.way * kept + way;
        self.seconds = self.seconds * kept + seconds;
    }

    pub fn velocity(self) -> Vec2 {
        if self.seconds > 0.0 { self.way / self.seconds } else { Vec2::ZERO }
    }
}
