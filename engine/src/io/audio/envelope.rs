//! How loud one voice should be at each moment. It holds what the game asked for last, and nothing is queued.

/// Every change takes at least this long: short enough to seem instant, and long enough not to click.
pub(super) const SMOOTHING: f32 = 0.01;
/// The quietest that a fade gets before it is silent, in decibels.
const FADE_RANGE: f32 = -60.0;

/// The progress of a change.
#[derive(Clone, Copy)]
struct Progress {
    elapsed: f64,
    seconds: f64,
}

impl Progress {
    const DONE: Self = Self { elapsed: 0.0, seconds: 0.0 };

    fn over(seconds: f32) -> Self {
        Self { elapsed: 0.0, seconds: if seconds > SMOOTHING && seconds.is_finite() { seconds.into() } else { 0.0 } }
    }

    fn fraction(self) -> f32 {
        if self.elapsed >= self.seconds { 1.0 } else { (self.elapsed / self.seconds) as f32 }
    }
}

#[derive(Clone, Copy)]
enum Fade {
    In,
    /// From this level.
    Out(f32),
}

pub(super) struct Envelope {
    /// From, and to.
    volume: ([f32; 2], Progress),
    fade: (Fade, Progress),
    pub is_paused: bool,
    /// What its distance leaves of it. It is held while that is not known.
    pub nearness: Option<f32>,
    /// What the last sample was multiplied by. `None` before the first.
    gain: Option<f32>,
}

pub(super) fn amplitude(volume: f32) -> f32 {
    if volume > 0.001 { volume.min(16.0) } else { 0.0 }
}

/// Eased, since a fade that is even in decibels is silent for most of its length.
fn fade_level(remaining_loudness: f32) -> f32 {
    let quietness = 1.0 - remaining_loudness;
    if quietness < 1.0 { 10_f32.powf(FADE_RANGE / 20.0 * quietness.powi(3)) } else { 0.0 }
}

impl Envelope {
    pub fn new(volume: f32, fade_in: Option<f32>) -> Self {
        let fade = (Fade::In, fade_in.map_or(Progress::DONE, Progress::over));
        Self {
            volume: ([amplitude(volume); 2], Progress::DONE),
            fade,
            is_paused: false,
            nearness: Some(1.0),
            gain: None,
        }
    }

    /// Even in amplitude, so that two voices which trade places leave no hole between them.
    fn volume(&self) -> f32 {
        let ([from, to], progress) = self.volume;
        from + (to - from) * progress.fraction()
    }

    fn fade(&self) -> f32 {
        match self.fade {
            (Fade::In, progress) => fade_level(progress.fraction()),
            (Fade::Out(from), progress) => from * fade_level(1.0 - progress.fraction()),
        }
    }

    pub fn fade_to(&mut self, volume: f32, seconds: f32) {
        self.volume = ([self.volume(), amplitude(volume)], Progress::over(seconds));
    }

    fn is_held(&self, is_bus_paused: bool) -> bool {
        self.is_paused || is_bus_paused || self.nearness.is_none()
    }

    /// What is held cannot be heard to fade, and ends at once.
    pub fn fade_out(&mut self, seconds: f32, is_bus_paused: bool) {
        if !self.is_stopped() {
            let is_held = self.is_held(is_bus_paused);
            self.fade = (Fade::Out(self.fade()), if is_held { Progress::DONE } else { Progress::over(seconds) });
        }
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.fade, (Fade::Out(_), progress) if progress.fraction() == 1.0)
    }

    /// Whether it has stopped, and its last samples have died away.
    pub fn is_over(&self) -> bool {
        self.is_stopped() && self.gain.is_none_or(|gain| gain == 0.0)
    }

    /// Gives the gains at the start and the end of the next `seconds`, or `None` if the sound stands still in them.
    pub fn advance(&mut self, seconds: f64, is_bus_paused: bool) -> Option<[f32; 2]> {
        let is_held = self.is_held(is_bus_paused);
        let wanted =
            |this: &Self| if is_held { 0.0 } else { this.volume() * this.fade() * this.nearness.unwrap_or(0.0) };
        let before = self.gain.unwrap_or_else(|| wanted(self));
        if is_held && before == 0.0 {
            return None;
        }
        if !is_held {
            self.volume.1.elapsed += seconds;
            self.fade.1.elapsed += seconds;
        }
        let (wanted, loudest) = (wanted(self), before.max(self.volume.0[0]).max(self.volume.0[1]).max(1.0));
        let reach = loudest * seconds as f32 / SMOOTHING;
        Some([before, *self.gain.insert(wanted.clamp(before - reach, before + reach))])
    }
}
