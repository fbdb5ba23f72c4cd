use engine::GameTime;
use std::time::Duration;

/// Counts game time, so it stands still during a pause unless you advance it there.
///
/// ```
/// # use engine::prelude::*;
/// #[component]
/// struct Spawner(Timer);
///
/// #[hooks]
/// impl Spawner {
///     fn new() -> Self {
///         Self(Timer::repeating(2.0))
///     }
///
///     fn update(&mut self, time: &GameTime) {
///         if self.0.advance(time) {
///             log::info!("another one");
///         }
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    duration: Duration,
    elapsed: Duration,
    repeats: bool,
    finished: bool,
}

/// A step is a whole number of nanoseconds, so sixty fall just short of a second. An `f32` is as far off.
pub const SLACK: Duration = Duration::from_micros(50);

/// A time that is negative or not a number counts as none.
pub fn duration_of(seconds: f32) -> Duration {
    Duration::try_from_secs_f32(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

impl Timer {
    /// One that goes off once.
    pub fn once(seconds: f32) -> Self {
        Self { duration: duration_of(seconds), ..Self::default() }
    }

    pub(crate) fn duration(&self) -> Duration {
        self.duration
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// One that goes off again and again, without drifting.
    pub fn repeating(seconds: f32) -> Self {
        Self { repeats: true, ..Self::once(seconds) }
    }

    /// One that goes off once, and has already: for a cooldown that is over at the start.
    pub fn finished(seconds: f32) -> Self {
        Self { finished: true, ..Self::once(seconds) }
    }

    /// Lets this hook's time pass, and tells whether the timer went off in it.
    #[doc(alias = "tick")]
    pub fn advance(&mut self, time: &GameTime) -> bool {
        self.advance_by(time.elapsed()) > 0
    }

    /// Lets any time pass, and tells how often the timer went off in it.
    pub fn advance_by(&mut self, time: Duration) -> u32 {
        self.elapsed = self.elapsed.saturating_add(time);
        let reached = self.elapsed.saturating_add(SLACK);
        if self.finished || reached < self.duration {
            return 0;
        }
        self.finished = !self.repeats;
        if self.finished || self.duration <= SLACK {
            return 1;
        }
        let rounds = (reached.as_nanos() / self.duration.as_nanos()).min(u32::MAX.into()) as u32;
        self.elapsed = self.elapsed.saturating_sub(self.duration * rounds);
        rounds
    }

    /// Whether one that goes off once has.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// How far it is, from 0 to 1.
    #[doc(alias = "progress")]
    pub fn fraction(&self) -> f32 {
        if self.finished || self.duration.is_zero() {
            1.0
        } else {
            self.elapsed.div_duration_f32(self.duration).min(1.0)
        }
    }

    /// The time until it goes off.
    pub fn remaining(&self) -> Duration {
        if self.finished { Duration::ZERO } else { self.duration.saturating_sub(self.elapsed) }
    }

    /// Starts it again.
    #[doc(alias = "reset")]
    pub fn restart(&mut self) {
        (self.elapsed, self.finished) = (Duration::ZERO, false);
    }
}
