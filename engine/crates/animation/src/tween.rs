use super::Timer;
use engine::{GameTime, graphics::Color};
use glam::{Vec2, Vec3, Vec4};
use std::time::Duration;

/// A value that can be blended with another.
pub trait Lerp: Copy {
    /// The value that lies the fraction `t` of the way to `other`. `t` may be a little outside 0 to 1.
    fn lerp(self, other: Self, t: f32) -> Self;
}

impl Lerp for f32 {
    fn lerp(self, other: Self, t: f32) -> Self {
        self * (1.0 - t) + other * t
    }
}

macro_rules! by_own_lerp {
    ($($type:ty),*) => {$(
        impl Lerp for $type {
            fn lerp(self, other: Self, t: f32) -> Self {
                <$type>::lerp(self, other, t)
            }
        }
    )*};
}

by_own_lerp!(Vec2, Vec3, Vec4, Color);

macro_rules! easings {
    ($($variant:ident $function:ident $meaning:literal,)*) => {
        /// How a change speeds up and slows down. `In` starts gently, `Out` ends gently, and `InOut` does both.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Ease {
            /// At one speed.
            #[default]
            Linear,
            $(#[doc = $meaning] $variant,)*
        }

        impl Ease {
            /// Every easing.
            pub const ALL: &[Self] = &[Self::Linear, $(Self::$variant,)*];

            /// How far the change is after the fraction `t` of its time: exactly 0 at the start and 1 at the end.
            pub fn apply(self, t: f32) -> f32 {
                match self {
                    _ if t <= 0.0 || t >= 1.0 => t.clamp(0.0, 1.0),
                    #[cfg(feature = "deterministic")]
                    _ if let Some(eased) = self.apply_exactly(t) => eased,
                    _ => self.apply_usually(t),
                }
            }

            fn apply_usually(self, t: f32) -> f32 {
                match self {
                    Self::Linear => t,
                    $(Self::$variant => simple_easing::$function(t),)*
                }
            }
        }
    };
}

easings! {
    SineIn sine_in "The gentlest.",
    SineOut sine_out "The gentlest.",
    SineInOut sine_in_out "The gentlest.",
    QuadIn quad_in "Like falling.",
    QuadOut quad_out "Like braking.",
    QuadInOut quad_in_out "Like falling, then braking.",
    CubicIn cubic_in "Stronger than quadratic.",
    CubicOut cubic_out "Stronger than quadratic.",
    CubicInOut cubic_in_out "Stronger than quadratic.",
    ExpoIn expo_in "The sharpest.",
    ExpoOut expo_out "The sharpest.",
    ExpoInOut expo_in_out "The sharpest.",
    BackIn back_in "Draws back first.",
    BackOut back_out "Overshoots a little.",
    ElasticOut elastic_out "Overshoots, and swings into place.",
    BounceOut bounce_out "Like a dropped ball.",
}

#[cfg(feature = "deterministic")]
impl Ease {
    /// Those whose usual formulas call the system's maths library.
    fn apply_exactly(self, t: f32) -> Option<f32> {
        use engine::plugin::{
            math::{cos, exp2, sin},
            squared,
        };
        use std::f32::consts::{FRAC_PI_2, TAU};
        const OVERSHOOT: f32 = 1.70158;
        let ease_in = |t: f32| match self {
            Self::SineIn | Self::SineOut | Self::SineInOut => 1.0 - cos(t * FRAC_PI_2),
            Self::QuadIn | Self::QuadOut | Self::QuadInOut => t * t,
            Self::CubicIn | Self::CubicOut | Self::CubicInOut => t * t * t,
            Self::ExpoIn | Self::ExpoOut | Self::ExpoInOut => exp2(10.0 * t - 10.0),
            _ => squared(t) * ((OVERSHOOT + 1.0) * t - OVERSHOOT),
        };
        Some(match self {
            Self::SineIn | Self::QuadIn | Self::CubicIn | Self::ExpoIn | Self::BackIn => ease_in(t),
            Self::SineOut | Self::QuadOut | Self::CubicOut | Self::ExpoOut | Self::BackOut => 1.0 - ease_in(1.0 - t),
            Self::SineInOut | Self::QuadInOut | Self::CubicInOut | Self::ExpoInOut => {
                if t < 0.5 {
                    ease_in(2.0 * t) / 2.0
                } else {
                    1.0 - ease_in(2.0 - 2.0 * t) / 2.0
                }
            }
            Self::ElasticOut => exp2(-10.0 * t) * sin((10.0 * t - 0.75) * TAU / 3.0) + 1.0,
            Self::Linear | Self::BounceOut => return None,
        })
    }
}

/// A value that moves from one to another in game time.
///
/// ```
/// # use engine::prelude::*;
/// let slide = Tween::new(vec2(0.0, -50.0), vec2(0.0, 20.0), 0.4).ease(Ease::BackOut);
/// assert_eq!(slide.value(), vec2(0.0, -50.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween<T> {
    from: T,
    to: T,
    timer: Timer,
    ease: Ease,
}

impl<T: Lerp> Tween<T> {
    /// At its start.
    pub fn new(from: T, to: T, seconds: f32) -> Self {
        Self { from, to, timer: Timer::once(seconds), ease: Ease::Linear }
    }

    /// The same with an easing.
    #[must_use]
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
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
        self.from.lerp(self.to, self.ease.apply(self.timer.fraction()))
    }

    /// Whether it has arrived.
    pub fn is_finished(&self) -> bool {
        self.timer.is_finished()
    }

    /// Starts again from where it is now, towards another value.
    pub fn retarget(&mut self, to: T) {
        (self.from, self.to) = (self.value(), to);
        self.timer.restart();
    }
}

#[cfg(all(test, feature = "deterministic"))]
mod tests {
    #[test]
    fn the_exact_easings_are_the_usual_curves() {
        for (ease, t) in super::Ease::ALL.iter().flat_map(|ease| (1..100).map(move |t| (ease, t as f32 / 100.0))) {
            assert!((ease.apply(t) - ease.apply_usually(t)).abs() < 1e-5, "{ease:?} at {t}");
        }
    }
}
