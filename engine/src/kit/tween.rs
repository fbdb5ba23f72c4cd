use super::Timer;
use crate::{GameTime, graphics::Color};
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
