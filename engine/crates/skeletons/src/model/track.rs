//! Keys, and the value between them.

use engine::plugin::math::cos;
use std::f32::consts::PI;

/// Times that fall this little short of a key count as at it.
const SLACK_FRAMES: f32 = 1e-3;

/// How a value goes from a key to the next.
#[derive(Clone)]
pub enum Easing {
    Hold,
    Linear,
    /// Each of these three has its strength, from 0 to 1.
    In(f32),
    Out(f32),
    InOut(f32),
    /// At even times from the start to the end, of which there are at least two.
    Samples(Box<[f32]>),
}

impl Easing {
    #[inline]
    fn at(&self, t: f32) -> f32 {
        let (eased, strength) = match *self {
            Self::Hold => return 0.0,
            Self::Linear => return t,
            Self::In(strength) => (t * t, strength),
            Self::Out(strength) => (t * (2.0 - t), strength),
            Self::InOut(strength) => ((1.0 - cos(t * PI)) / 2.0, strength),
            Self::Samples(ref samples) => {
                let place = t * (samples.len() - 1) as f32;
                let index = (place as usize).min(samples.len() - 2);
                return samples[index] + (samples[index + 1] - samples[index]) * (place - index as f32);
            }
        };
        t + (eased - t) * strength
    }
}

pub struct Key<T> {
    pub frame: f32,
    pub value: T,
    pub easing: Easing,
}

/// Its keys are in order, and the first is at frame 0.
pub struct Track<T>(pub Vec<Key<T>>);

/// A point in a round of an animation.
#[derive(Clone, Copy)]
pub struct Playhead {
    pub frame: f32,
    pub frame_count: f32,
    /// If so, the last key leads to the first.
    pub goes_round_again: bool,
}

/// Two values, and how far it is from one to the other.
pub struct Between<'a, T> {
    pub from: &'a T,
    pub to: &'a T,
    pub share: f32,
    /// Whether `to` is the first key, in the next round.
    pub wraps: bool,
}

impl<T> Track<T> {
    /// `None` if it has no key.
    #[inline]
    pub fn at(&self, head: Playhead) -> Option<Between<'_, T>> {
        let next = self.0.partition_point(|key| key.frame <= head.frame + SLACK_FRAMES);
        let from = self.0.get(next.checked_sub(1)?)?;
        let (to, end) = match self.0.get(next) {
            Some(to) => (to, to.frame),
            None if head.goes_round_again && from.frame < head.frame_count => (&self.0[0], head.frame_count),
            None => return Some(Between { from: &from.value, to: &from.value, share: 0.0, wraps: false }),
        };
        let share = from.easing.at(((head.frame - from.frame) / (end - from.frame)).max(0.0));
        Some(Between { from: &from.value, to: &to.value, share, wraps: next == self.0.len() })
    }
}

impl<T: engine_animation::Lerp> Between<'_, T> {
    #[inline]
    pub fn blended(&self) -> T {
        self.from.lerp(*self.to, self.share)
    }
}
