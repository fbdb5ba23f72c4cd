//! How loud one voice should be at each moment. It holds what the game asked for last, and nothing is queued.

use engine::plugin::math;

/// Every change takes at least this long: short enough to seem instant, and long enough not to click.
pub(super) const SMOOTHING: f32 = 0.01;
/// The quietest that a fade gets before it is silent, in decibels.
const FADE_RANGE: f32 = -60.0;

/// A change from one level to another.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
struct Ramp {
    from: f32,
    to: f32,
    seconds: f64,
    /// It is negative while the ramp waits to start.
    elapsed: f64,
}

impl Ramp {
    fn new(from: f32, to: f32, seconds: f32) -> Self {
        if seconds > SMOOTHING && seconds.is_finite() {
            Self { from, to, seconds: seconds.into(), elapsed: 0.0 }
        } else {
            Self { from: to, to, seconds: 0.0, elapsed: 0.0 }
        }
    }

    fn fraction(self) -> f32 {
        if self.elapsed < self.seconds { (self.elapsed / self.seconds).max(0.0) as f32 } else { 1.0 }
    }

    fn advance(&mut self, seconds: f64) {
        self.elapsed = (self.elapsed + seconds).min(self.seconds);
    }

    fn follow(&mut self, wanted: Self, tolerance: f64) {
        let is_same = self.from == wanted.from && self.to == wanted.to && self.seconds == wanted.seconds;
        if !is_same || (self.elapsed - wanted.elapsed).abs() > tolerance {
            *self = wanted;
        }
    }
}

/// A voice's volume, fades and pause. The world has one, which steps advance, and the mixer a copy, which samples advance.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Loudness {
    volume: Ramp,
    /// To 1 as it starts, and to 0 as it ends.
    fade: Ramp,
    #[cfg_attr(feature = "storage", serde(rename = "paused"))]
    pub is_paused: bool,
}

pub(super) fn amplitude(volume: f32) -> f32 {
    if volume > 0.001 { volume.min(16.0) } else { 0.0 }
}

/// Eased, since a fade that is even in decibels is silent for most of its length.
fn fade_level(remaining_loudness: f32) -> f32 {
    let quietness = 1.0 - remaining_loudness;
    if quietness < 1.0 { math::powf(10.0, FADE_RANGE / 20.0 * quietness * quietness * quietness) } else { 0.0 }
}

impl Loudness {
    pub fn new(volume: f32, fade_in: f32) -> Self {
        Self { volume: Ramp::new(0.0, amplitude(volume), 0.0), fade: Ramp::new(0.0, 1.0, fade_in), is_paused: false }
    }

    /// Keeps what a file says within what calls can give.
    #[cfg(feature = "storage")]
    pub fn make_valid(&mut self) {
        let waiting = self.seconds_until_fade_out().map(|seconds| (seconds, super::effects::share(self.fade.from)));
        let valid = |ramp: Ramp, level: fn(f32) -> f32| {
            let mut valid = Ramp::new(level(ramp.from), level(ramp.to), ramp.seconds as f32);
            valid.advance(ramp.elapsed.max(0.0));
            valid
        };
        self.volume = valid(self.volume, |level| if level > 0.0 { level.min(16.0) } else { 0.0 });
        self.fade = valid(self.fade, super::effects::share);
        if let Some((seconds, level)) = waiting {
            self.fade = Ramp { from: level, elapsed: -seconds, ..self.fade };
        }
    }

    /// Even in amplitude, so that two voices which trade places leave no hole between them.
    pub fn volume(&self) -> f32 {
        self.volume.from + (self.volume.to - self.volume.from) * self.volume.fraction()
    }

    pub fn final_volume(&self) -> f32 {
        self.volume.to
    }

    fn fade(&self) -> f32 {
        if self.is_fading_out() {
            self.fade.from * fade_level(1.0 - self.fade.fraction())
        } else {
            fade_level(self.fade.fraction())
        }
    }

    pub fn fade_to(&mut self, volume: f32, seconds: f32) {
        self.volume = Ramp::new(self.volume(), amplitude(volume), seconds);
    }

    /// What is held cannot be heard to fade, and ends at once.
    pub fn fade_out(&mut self, seconds: f32, is_held: bool) {
        if !self.is_stopped() {
            self.fade = Ramp::new(self.fade(), 0.0, if is_held { 0.0 } else { seconds });
        }
    }

    /// As `fade_out`, but it starts only after a wait.
    pub fn fade_out_after(&mut self, wait: f64, seconds: f32) {
        if !self.is_stopped() {
            self.fade = Ramp { from: self.fade(), elapsed: -wait, ..Ramp::new(0.0, 0.0, seconds) };
        }
    }

    /// `None` unless it waits to fade out.
    pub fn seconds_until_fade_out(&self) -> Option<f64> {
        (self.is_fading_out() && self.fade.elapsed < 0.0).then_some(-self.fade.elapsed)
    }

    /// Changes the wait, if it has one.
    pub fn move_fade_out_to(&mut self, wait: f64) {
        if self.seconds_until_fade_out().is_some() {
            self.fade.elapsed = (-wait).min(self.fade.seconds);
        }
    }

    /// For one that still waits.
    pub fn cancel_fade_out(&mut self) {
        self.fade = Ramp::new(0.0, 1.0, 0.0);
    }

    /// Whether it starts or ends with no fade.
    pub fn is_abrupt(&self) -> bool {
        self.fade.seconds == 0.0
    }

    pub fn stop(&mut self) {
        self.fade_out(0.0, true);
    }

    /// As `fade_out`, unless it is to end by then anyway.
    pub fn end_within(&mut self, seconds: f32, is_held: bool) {
        if is_held || !self.is_fading_out() || self.fade.seconds - self.fade.elapsed > seconds.into() {
            self.fade_out(seconds, is_held);
        }
    }

    pub fn is_fading_out(&self) -> bool {
        self.fade.to == 0.0
    }

    pub fn is_stopped(&self) -> bool {
        self.is_fading_out() && self.fade.fraction() == 1.0
    }

    pub fn advance(&mut self, seconds: f64) {
        self.volume.advance(seconds);
        self.fade.advance(seconds);
    }

    /// Becomes `wanted`. A fade that is only `tolerance` seconds ahead or behind goes on evenly.
    pub fn follow(&mut self, wanted: &Self, tolerance: f64) {
        self.volume.follow(wanted.volume, tolerance);
        self.fade.follow(wanted.fade, tolerance);
        self.is_paused = wanted.is_paused;
    }
}

/// The gain of a voice in the mixer, which follows its loudness without a click.
pub(super) struct Envelope {
    pub loudness: Loudness,
    /// What its distance leaves of it. It is held while that is not known.
    pub nearness: Option<f32>,
    /// What the last sample was multiplied by. `None` before the first, unless it starts in the middle.
    pub gain: Option<f32>,
}

impl Envelope {
    pub fn is_held(&self, is_bus_paused: bool) -> bool {
        self.loudness.is_paused || is_bus_paused || self.nearness.is_none()
    }

    /// Whether it has stopped, and its last samples have died away.
    pub fn is_over(&self) -> bool {
        self.loudness.is_stopped() && self.gain.is_none_or(|gain| gain == 0.0)
    }

    fn wanted_gain(&self, is_held: bool) -> f32 {
        if is_held { 0.0 } else { self.loudness.volume() * self.loudness.fade() * self.nearness.unwrap_or(0.0) }
    }

    /// Gives the gains at the start and the end of the next `seconds`, or `None` if the sound stands still in them.
    pub fn advance(&mut self, seconds: f64, is_bus_paused: bool) -> Option<[f32; 2]> {
        let is_held = self.is_held(is_bus_paused);
        let before = self.gain.unwrap_or_else(|| self.wanted_gain(is_held));
        if is_held && before == 0.0 {
            return None;
        }
        if !is_held {
            self.loudness.advance(seconds);
        }
        let loudest = before.max(self.loudness.volume.from).max(self.loudness.volume.to).max(1.0);
        let reach = loudest * seconds as f32 / SMOOTHING;
        Some([before, *self.gain.insert(self.wanted_gain(is_held).clamp(before - reach, before + reach))])
    }
}
