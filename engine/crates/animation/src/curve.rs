//! How a change speeds up and slows down.

use glam::{Vec2, vec2};

/// The pace of a [`Tween`](crate::Tween). An [`Ease`], a [`Bezier`] and a function from `f32` to `f32` are curves.
///
/// A function cannot go to a file, so for a curve that is in saves or scripts, implement this for a `#[stored]` type.
pub trait Curve {
    /// How far the change is after the fraction `t` of its time, which is from 0 to 1.
    fn at(&self, t: f32) -> f32;
}

impl<F: Fn(f32) -> f32> Curve for F {
    fn at(&self, t: f32) -> f32 {
        self(t)
    }
}

impl Curve for Ease {
    #[inline]
    fn at(&self, t: f32) -> f32 {
        self.apply(t)
    }
}

/// A curve with two handles, as in the `cubic-bezier` of CSS.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bezier([f32; 4]);

impl Bezier {
    /// An x is a fraction of the time, and is kept from 0 to 1. A y is a fraction of the change, and may overshoot.
    pub fn new(x1: f32, y1: f32, x2: f32, y2: f32) -> Self {
        Self([x1.clamp(0.0, 1.0), y1, x2.clamp(0.0, 1.0), y2])
    }
}

impl Curve for Bezier {
    fn at(&self, t: f32) -> f32 {
        if t <= 0.0 || t >= 1.0 {
            return t.clamp(0.0, 1.0);
        }
        let [x1, y1, x2, y2] = self.0;
        bezier_height_at([Vec2::ZERO, vec2(x1, y1), vec2(x2, y2), Vec2::ONE], t)
    }
}

/// Where a cubic curve that runs from left to right is at an x. It is given its start, its handles and its end.
pub fn bezier_height_at([start, first, second, end]: [Vec2; 4], x: f32) -> f32 {
    let point_at = |s: f32| {
        let rest = 1.0 - s;
        start * (rest * rest * rest) + (first * rest + second * s) * (3.0 * s * rest) + end * (s * s * s)
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..20 {
        let middle = (low + high) / 2.0;
        if point_at(middle).x < x {
            low = middle;
        } else {
            high = middle;
        }
    }
    point_at((low + high) / 2.0).y
}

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

#[cfg(all(test, feature = "deterministic"))]
mod tests {
    #[test]
    fn the_exact_easings_are_the_usual_curves() {
        for (ease, t) in super::Ease::ALL.iter().flat_map(|ease| (1..100).map(move |t| (ease, t as f32 / 100.0))) {
            assert!((ease.apply(t) - ease.apply_usually(t)).abs() < 1e-5, "{ease:?} at {t}");
        }
    }
}
