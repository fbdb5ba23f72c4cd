//! A walk that is under way.

use super::duration;
use engine::{AnyHandle, Context, plugin::Placing};
use glam::Vec2;

/// The straight line that a walker is on, in the world. Its time is fixed when the walk starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leg {
    from: Vec2,
    seconds: f64,
    pub seconds_left: f64,
    /// Where the walker was when the sequence last ran.
    pub last_seen: Vec2,
}

impl Leg {
    pub fn new(from: Vec2, to: Vec2, speed: f32) -> Self {
        let seconds = duration(from.distance(to) / speed);
        Self { from, seconds, seconds_left: seconds, last_seen: from }
    }

    /// If something else has moved the walker, it goes on from there, in the time that is left.
    pub fn resume_at(&mut self, position: Vec2) {
        if position != self.last_seen && position.is_finite() {
            self.from = position;
            self.seconds = self.seconds_left;
        }
    }

    /// Gives the point that it has got to.
    pub fn advance(&mut self, seconds: f64, to: Vec2) -> Vec2 {
        self.seconds_left -= seconds;
        to + (self.from - to) * (self.seconds_left / self.seconds).max(0.0) as f32
    }
}

/// `None` if the walker is gone, or has no transform.
pub(super) fn position_of(who: AnyHandle, cx: &Context) -> Option<Vec2> {
    let own = cx.last_known_transform(who)?;
    Some(cx.parent_transform(who).to_world(own.position))
}

pub(super) fn put(who: AnyHandle, point: Vec2, cx: &Context) {
    cx.set_position(who, cx.parent_transform(who).to_local(point));
}

/// Parents go first, since they carry their children.
pub(super) fn put_all(walkers: &mut Vec<(AnyHandle, Vec2)>, cx: &Context) {
    walkers.sort_by_key(|&(who, _)| std::iter::successors(Some(who), |&child| cx.parent(child)).count());
    for (who, point) in walkers.drain(..) {
        put(who, point, cx);
    }
}
