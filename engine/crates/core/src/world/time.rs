use std::time::Duration;

/// The most time that one frame covers. A longer stall is not caught up.
pub const MAX_FRAME_TIME: Duration = Duration::from_millis(250);

/// The time, as one kind of hook is given it: the updates get whole steps, and the drawing hooks real time.
///
/// ```
/// # use engine::prelude::*;
/// fn fall(speed: &mut f32, time: &GameTime) {
///     *speed += 980.0 * time.delta_seconds();
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GameTime {
    total: Duration,
    elapsed: Duration,
    real_elapsed: Duration,
    delta_seconds: f32,
    step_fraction: f32,
}

impl GameTime {
    /// For a host that keeps time itself.
    pub fn new(total: Duration, elapsed: Duration, step_fraction: f32) -> Self {
        Self { total, elapsed, real_elapsed: elapsed, delta_seconds: elapsed.as_secs_f32(), step_fraction }
    }

    pub(super) fn at_last_step(self) -> Self {
        Self { step_fraction: 1.0, ..self }
    }

    pub(crate) fn unscaled(self, real_elapsed: Duration) -> Self {
        Self { real_elapsed, ..self }
    }

    /// The time since the loop started, as far as this kind of hook has been given it. In the updates it stands still
    /// during a pause.
    #[inline]
    pub fn total(&self) -> Duration {
        self.total
    }

    /// [`total`](Self::total) in seconds, for animations. An `f32` gets coarse after some hours.
    #[inline]
    pub fn total_seconds(&self) -> f32 {
        self.total.as_secs_f32()
    }

    /// The time that this call covers.
    #[inline]
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// [`elapsed`](Self::elapsed) in seconds.
    #[inline]
    pub fn delta_seconds(&self) -> f32 {
        self.delta_seconds
    }

    /// In a drawing hook, [`elapsed`](Self::elapsed) without the [time scale](crate::Context::set_time_scale): for
    /// what must not slow down with the game. In the updates the two are the same.
    #[inline]
    pub fn real_elapsed(&self) -> Duration {
        self.real_elapsed
    }

    /// In a drawing hook, how far the frame lies between two steps, from 0 to 1. Drawing at
    /// `previous.lerp(current, fraction)` is smooth on any display.
    ///
    /// It is 1 where there is nothing to blend: in the updates, during a pause, for a disabled component, with a
    /// variable timestep, and when each frame is exactly one step.
    #[inline]
    pub fn step_fraction(&self) -> f32 {
        self.step_fraction
    }
}
