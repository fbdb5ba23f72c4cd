//! A value that moves from one to another in a given time.

use crate::{
    curve::{Curve, Ease},
    lerp::Lerp,
    timer::{SLACK, Timer, duration_of},
    way::{Straight, Way, Waypoints},
};
use engine::GameTime;
use std::time::Duration;

/// A value that moves from one to another in game time.
///
/// ```
/// # use engine::prelude::*;
/// let slide = Tween::new(vec2(0.0, -50.0), vec2(0.0, 20.0), 0.4).ease(Ease::BackOut);
/// assert_eq!(slide.value(), vec2(0.0, -50.0));
/// let pulse = Tween::new(1.0, 1.2, 0.3).delay(1.0).yoyo().forever();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween<T, C = Ease, W = Straight> {
    from: T,
    to: T,
    /// It has the length of one leg, and counts on after that.
    timer: Timer,
    ease: C,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    plan: Option<Plan>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_straight"))]
    way: W,
}

/// A [`Tween`] that passes [through](Tween::through) other values on its way.
pub type PathTween<T, C = Ease> = Tween<T, C, Waypoints<T>>;

#[cfg(feature = "serde")]
fn is_straight<W>(_: &W) -> bool {
    size_of::<W>() == 0
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Plan {
    delay: Duration,
    /// `None` is for ever.
    times: Option<u32>,
    comes_back: bool,
}

impl Plan {
    const ONCE: Self = Self { delay: Duration::ZERO, times: Some(1), comes_back: false };

    fn length(self, leg: Duration) -> Option<Duration> {
        let round = leg.saturating_mul(if self.comes_back { 2 } else { 1 });
        Some(round.saturating_mul(self.times?).saturating_add(self.delay))
    }

    fn is_over(self, leg: Duration, elapsed: Duration) -> bool {
        self.length(leg).is_some_and(|length| elapsed.saturating_add(SLACK) >= length)
    }

    fn fraction(self, leg: Duration, elapsed: Duration) -> f32 {
        let Some(moving) = elapsed.saturating_add(SLACK).checked_sub(self.delay) else { return 0.0 };
        if leg.is_zero() || self.is_over(leg, elapsed) {
            return if self.comes_back || self.times == Some(0) { 0.0 } else { 1.0 };
        }
        let legs = moving.as_nanos() / leg.as_nanos();
        let into_leg = (moving.as_nanos() % leg.as_nanos()).saturating_sub(SLACK.as_nanos());
        let fraction = (into_leg as f64 / leg.as_nanos() as f64) as f32;
        if self.comes_back && legs % 2 == 1 { 1.0 - fraction } else { fraction }
    }
}

impl<T: Lerp> Tween<T> {
    /// At its start.
    pub fn new(from: T, to: T, seconds: f32) -> Self {
        Self { from, to, timer: Timer::once(seconds), ease: Ease::Linear, plan: None, way: Straight }
    }
}

impl<T: Lerp, C: Curve> Tween<T, C> {
    /// The same, passing through these values on its way, at an even speed.
    #[must_use]
    pub fn through(self, points: impl IntoIterator<Item = T>) -> PathTween<T, C> {
        let Self { from, to, timer, ease, plan, .. } = self;
        let way = Waypoints::new([from].into_iter().chain(points).chain([to]));
        Tween { from, to, timer, ease, plan, way }
    }

    /// Starts again from where it is now, towards another value. It does not wait for its delay again.
    pub fn retarget(&mut self, to: T) {
        (self.from, self.to) = (self.value(), to);
        self.timer.restart();
        if let Some(plan) = &mut self.plan {
            plan.delay = Duration::ZERO;
        }
    }
}

impl<T: Lerp, C: Curve> PathTween<T, C> {
    /// The same, on a curve through its points and not on straight lines.
    #[must_use]
    pub fn smooth(self) -> Self {
        Self { way: self.way.smoothed(), ..self }
    }
}

impl<T: Lerp, C: Curve, W: Way<T>> Tween<T, C, W> {
    /// The same with an [`Ease`], or any other [`Curve`].
    #[must_use]
    pub fn ease<D: Curve>(self, ease: D) -> Tween<T, D, W> {
        let Self { from, to, timer, plan, way, .. } = self;
        Tween { from, to, timer, ease, plan, way }
    }

    fn planned(mut self, change: impl FnOnce(&mut Plan)) -> Self {
        change(self.plan.get_or_insert(Plan::ONCE));
        self
    }

    /// The same, staying at its start for a while first.
    #[must_use]
    pub fn delay(self, seconds: f32) -> Self {
        self.planned(|plan| plan.delay = duration_of(seconds))
    }

    /// The same, played this many times in all.
    #[must_use]
    pub fn repeat(self, times: u32) -> Self {
        self.planned(|plan| plan.times = Some(times))
    }

    /// The same, played again and again.
    #[must_use]
    pub fn forever(self) -> Self {
        self.planned(|plan| plan.times = None)
    }

    /// The same, coming back to its start each time, which takes as long again.
    #[must_use]
    pub fn yoyo(self) -> Self {
        self.planned(|plan| plan.comes_back = true)
    }

    /// Lets this hook's time pass, and gives the value.
    pub fn advance(&mut self, time: &GameTime) -> T {
        self.advance_by(time.elapsed())
    }

    /// Lets any time pass, and gives the value.
    pub fn advance_by(&mut self, time: Duration) -> T {
        self.timer.advance_by(time);
        self.value()
    }

    /// The value now.
    pub fn value(&self) -> T {
        let fraction = match self.plan {
            Some(plan) => plan.fraction(self.timer.duration(), self.timer.elapsed()),
            None => self.timer.fraction(),
        };
        self.way.at(self.from, self.to, self.ease.at(fraction))
    }

    /// Whether it has played to its end.
    pub fn is_finished(&self) -> bool {
        match self.plan {
            Some(plan) => plan.is_over(self.timer.duration(), self.timer.elapsed()),
            None => self.timer.is_finished(),
        }
    }

    /// How long it takes, with its delay and repeats. `None` if it goes on for ever.
    pub fn duration(&self) -> Option<Duration> {
        self.plan.unwrap_or(Plan::ONCE).length(self.timer.duration())
    }

    /// Goes back to its start.
    pub fn restart(&mut self) {
        self.timer.restart();
    }
}
