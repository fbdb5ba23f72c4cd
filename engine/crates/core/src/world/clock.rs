//! Turns real time into steps.

#[cfg(feature = "storage")]
use super::snapshots::record::ClockRecord;
use super::{GameTime, MAX_FRAME_TIME};

use std::time::Duration;

/// Time is counted in nanoseconds times the rate. A step is then exactly this much, so nothing drifts.
const STEP: i64 = 1_000_000_000;

/// How frames become steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timestep {
    /// Each step has the same length, and a frame runs as many as are due.
    Fixed,
    /// Each frame runs one step of its own length.
    Variable,
    /// Each frame is one step, whatever the real time.
    Lockstep,
}

impl Timestep {
    pub(crate) const MAX_RATE: u32 = 10_000;
}

/// Turns real time into steps, and counts them.
#[derive(Clone)]
pub struct Clock {
    timestep: Timestep,
    rate: u32,
    last_frame: Duration,
    frame_time: Duration,
    /// Real time that no step has covered yet. It is less than a step between frames.
    owed: i64,
    /// What frames that were counted as exactly one step really differed by. It is less than a step either way.
    drift: i64,
    average_frame: i64,
    steps: u64,
    update_total: Duration,
    /// Since the last frame that was drawn: scaled, and real.
    undrawn: [Duration; 2],
    draw_total: Duration,
    /// What is left of a hit-stop.
    stopped: Duration,
    /// Whether one has begun since the last step, so that frames show that step and do not blend.
    holds_last_step: bool,
}

impl Clock {
    pub(crate) const LONGEST_STOP: Duration = Duration::from_secs(10);

    pub(crate) fn new(timestep: Timestep, rate: u32) -> Self {
        let zero = Duration::ZERO;
        Self {
            timestep,
            rate,
            last_frame: zero,
            frame_time: zero,
            owed: 0,
            drift: 0,
            average_frame: STEP,
            steps: 0,
            update_total: zero,
            undrawn: [zero; 2],
            draw_total: zero,
            stopped: zero,
            holds_last_step: false,
        }
    }

    /// Forgets the time that has passed up to `now`.
    pub(crate) fn skip_to(&mut self, now: Duration) {
        self.last_frame = now;
    }

    /// Becomes what it was, but for real time, which goes on.
    pub(crate) fn restore(&mut self, saved: &Self) {
        *self = Self { last_frame: self.last_frame, ..saved.clone() };
    }

    /// Keeps its game time, and counts real time as `other` does.
    pub(crate) fn keep_pace_of(&mut self, other: &Self) {
        let Self { steps, update_total, draw_total, stopped, .. } = *self;
        *self = Self { steps, update_total, draw_total, stopped, ..other.clone() };
    }

    /// Becomes `other` in all but its steps.
    pub(crate) fn keep_frames_of(&mut self, other: &Self) {
        *self = Self { steps: self.steps, update_total: self.update_total, ..other.clone() };
    }

    /// Whether each step is as long as its frame.
    pub fn is_variable(&self) -> bool {
        self.timestep == Timestep::Variable
    }

    #[cfg(feature = "storage")]
    pub(crate) fn record(&self) -> ClockRecord {
        let Self { steps, rate, update_total: update_time, draw_total: draw_time, stopped: hit_stop, .. } = *self;
        ClockRecord { steps, rate, update_time, draw_time, hit_stop }
    }

    /// `None` for a time that no game can have reached. The game may have had another rate.
    #[cfg(feature = "storage")]
    pub(crate) fn at(
        &self,
        &ClockRecord { steps, rate, update_time, draw_time, hit_stop }: &ClockRecord,
    ) -> Option<Self> {
        let at_this_rate = (update_time.as_secs_f64() * f64::from(self.rate)).round() as u64;
        let steps = if rate == self.rate { steps } else { at_this_rate };
        let is_possible = steps < 1 << 56 && update_time.max(draw_time).as_secs() < 1 << 40;
        let stopped = hit_stop.min(Self::LONGEST_STOP);
        is_possible.then(|| Self { steps, update_total: update_time, draw_total: draw_time, stopped, ..self.clone() })
    }

    /// Runs no step for this long.
    pub(crate) fn stop_for(&mut self, time: Duration) {
        self.stopped = time.min(Self::LONGEST_STOP);
        self.holds_last_step = !time.is_zero();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        !self.stopped.is_zero()
    }

    /// For a frame in which only real time passes.
    pub(crate) fn stand_still(&mut self, real: Duration) {
        self.undrawn = [Duration::ZERO, real];
    }

    /// The length of a fixed step.
    pub fn step_length(&self) -> Duration {
        Duration::from_secs(1) / self.rate
    }

    /// The real time since the last frame began, capped.
    pub(crate) fn time_until(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_frame).min(MAX_FRAME_TIME)
    }

    /// Gives the number of steps that a frame of this real time runs. `forced` adds one where time stands still.
    pub(crate) fn begin_frame(&mut self, real: Duration, scale: f32, forced: bool) -> u32 {
        let real = if self.timestep == Timestep::Lockstep { self.step_length() } else { real.min(MAX_FRAME_TIME) };
        let stands_still = scale == 0.0 && self.timestep != Timestep::Lockstep;
        self.frame_time = match self.timestep {
            _ if stands_still => self.step_length() * u32::from(forced),
            Timestep::Lockstep => real,
            Timestep::Fixed | Timestep::Variable => real.mul_f64(scale.into()).min(MAX_FRAME_TIME),
        };
        // A stop lasts the nearest whole number of frames.
        let is_stopped = !forced && self.stopped > real / 2;
        self.stopped = if is_stopped { self.stopped.saturating_sub(real) } else { Duration::ZERO };
        if is_stopped {
            self.frame_time = Duration::ZERO;
        }
        self.undrawn = [self.undrawn[0] + self.frame_time, self.undrawn[1] + real];
        match self.timestep {
            _ if stands_still || is_stopped => forced.into(),
            Timestep::Fixed => self.count_steps().max(forced.into()),
            Timestep::Variable | Timestep::Lockstep => 1,
        }
    }

    fn count_steps(&mut self) -> u32 {
        let frame = self.frame_time.as_nanos() as i64 * i64::from(self.rate);
        self.average_frame += (frame.min(2 * STEP) - self.average_frame) / 16;
        // On a display that runs at about the update rate, noise would tip frames between 0 and 2 steps. Such a frame
        // counts as one step, and the difference is settled once it adds up to another.
        if (frame - STEP).abs() < STEP / 8 && (self.average_frame - STEP).abs() < STEP / 50 {
            self.drift += frame - STEP;
            self.owed += STEP + self.drift / STEP * STEP;
            self.drift %= STEP;
        } else {
            let owed = self.owed + frame + self.drift;
            (self.owed, self.drift) = (owed.max(0), owed.min(0));
        }
        let most = (MAX_FRAME_TIME * self.rate).as_secs_f64().ceil() as i64;
        let steps = (self.owed / STEP).min(most);
        self.owed %= STEP;
        steps as u32
    }

    pub(crate) fn step(&mut self, paused: bool) -> GameTime {
        let elapsed = if self.timestep == Timestep::Variable { self.frame_time } else { self.step_length() };
        if !paused {
            self.steps += 1;
            self.update_total = match self.timestep {
                Timestep::Variable => self.update_total + elapsed,
                _ => Duration::from_secs(self.steps) / self.rate,
            };
        }
        GameTime::new(self.update_total, elapsed, 1.0)
    }

    /// What is not an update sees between two steps.
    pub fn standing(&self) -> GameTime {
        GameTime::new(self.update_total, Duration::ZERO, 1.0)
    }

    pub(crate) fn draw(&mut self, paused: bool) -> GameTime {
        let [elapsed, real] = std::mem::take(&mut self.undrawn).map(|time| time.min(MAX_FRAME_TIME));
        self.draw_total += elapsed;
        let blends = self.timestep == Timestep::Fixed && !paused && !self.holds_last_step;
        GameTime::new(self.draw_total, elapsed, if blends { self.owed as f32 / STEP as f32 } else { 1.0 })
            .unscaled(real)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirty_days_of_uneven_frames_do_not_drift() {
        let (mut clock, mut now, mut last) = (Clock::new(Timestep::Fixed, 60), Duration::ZERO, GameTime::default());
        let end = Duration::from_secs(30 * 24 * 3600);
        for millis in [249, 233, 241].into_iter().cycle() {
            let real = Duration::from_millis(millis).min(end - now);
            now += real;
            clock.steps += u64::from(clock.begin_frame(real, 1.0, false));
            if now == end {
                clock.steps -= 1;
                last = clock.step(false);
                break;
            }
        }
        assert_eq!((clock.steps, last.total()), (30 * 24 * 3600 * 60, end));
    }
}
