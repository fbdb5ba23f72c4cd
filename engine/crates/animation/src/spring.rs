//! A value that is pulled towards a goal.

use crate::lerp::{Lerp, shifted};
use engine::{
    GameTime,
    plugin::math::{cos, exp, sin},
};
use std::{f32::consts::TAU, time::Duration};

/// Once its swing has shrunk by e to this power, less than a thousandth is left.
const DECAY_AT_REST: f32 = 9.3;

/// A value that a spring pulls towards a goal. Unlike a [`Tween`](crate::Tween), it keeps its speed when the goal changes.
///
/// ```
/// # use engine::{kit::Spring, prelude::*};
/// fn follow(card: &mut Spring<Vec2>, mouse: &Mouse, time: &GameTime) -> Vec2 {
///     card.retarget(mouse.position());
///     card.advance(time)
/// }
/// let card = Spring::new(Vec2::ZERO).period(0.3).bounce(0.4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spring<T> {
    from: T,
    /// Where its speed at `from` would take it in one radian of a swing.
    ahead: T,
    to: T,
    elapsed: Duration,
    period: f32,
    damping: f32,
}

impl<T: Lerp + Default> Default for Spring<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Lerp> Spring<T> {
    /// At rest, with a period of 0.4 seconds and no bounce.
    pub fn new(value: T) -> Self {
        Self { from: value, ahead: value, to: value, elapsed: Duration::MAX, period: 0.4, damping: 1.0 }
    }

    /// The same with another period: about how long it takes to get near its goal.
    #[must_use]
    pub fn period(self, seconds: f32) -> Self {
        Self { period: seconds.max(1e-6), ..self }
    }

    /// The same with a bounce from 0, which does not overshoot, to 0.99, which swings for long.
    #[must_use]
    pub fn bounce(self, bounce: f32) -> Self {
        Self { damping: 1.0 - if bounce > 0.0 { bounce.min(0.99) } else { 0.0 }, ..self }
    }

    /// Gives it another goal.
    pub fn retarget(&mut self, to: T) {
        let value = self.value();
        let (pull, push) = self.shares();
        let pulled = shifted(value, self.to, self.from, -push);
        let ahead = shifted(pulled, self.from, self.ahead, pull - 2.0 * self.damping * push);
        *self = Self { from: value, ahead, to, elapsed: Duration::ZERO, ..*self };
    }

    /// Lets this hook's time pass, and gives the value.
    pub fn advance(&mut self, time: &GameTime) -> T {
        self.advance_by(time.elapsed())
    }

    /// Lets any time pass, and gives the value. It is the same however the time is divided.
    pub fn advance_by(&mut self, time: Duration) -> T {
        self.elapsed = self.elapsed.saturating_add(time);
        self.value()
    }

    /// The value now.
    pub fn value(&self) -> T {
        if self.is_finished() {
            return self.to;
        }
        let (pull, push) = self.shares();
        shifted(self.to.lerp(self.from, pull), self.from, self.ahead, push)
    }

    /// Whether it has come to rest since it was last given a goal.
    pub fn is_finished(&self) -> bool {
        self.damping * self.phase() >= DECAY_AT_REST
    }

    fn phase(&self) -> f32 {
        self.elapsed.as_secs_f32() * TAU / self.period
    }

    /// What is left of its first distance from the goal, and how far its first speed has taken it.
    fn shares(&self) -> (f32, f32) {
        if self.is_finished() {
            return (0.0, 0.0);
        }
        let phase = self.phase();
        let frequency = (1.0 - self.damping * self.damping).sqrt();
        let decay = exp(-self.damping * phase);
        let push = decay * if frequency > 0.0 { sin(frequency * phase) / frequency } else { phase };
        (decay * cos(frequency * phase) + self.damping * push, push)
    }
}
