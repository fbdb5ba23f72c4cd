//! Functions that give the same bits on every system, where those of the standard library differ in the last digit.
//!
//! Arithmetic, `sqrt`, `abs`, rounding, and the methods of [`Vec2`](glam::Vec2) are exact already. Use these in place of the
//! other methods of `f32`, in whatever decides how a game goes on.
//!
//! ```
//! # #[cfg(feature = "deterministic")] {
//! let height = 10.0 * engine::math::sin(0.5);
//! assert_eq!(height.to_bits(), 0x4099_6a8a);
//! # }
//! ```

// Without the feature they are the standard library's, so that the engine's older replays play as they did.
#![cfg_attr(not(feature = "deterministic"), allow(dead_code))]

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($first:ident $(, $second:ident)?) = $exact:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($first: f32 $(, $second: f32)?) -> f32 {
            cfg_select! {
                feature = "deterministic" => libm::$exact($first $(, $second)?),
                _ => $first.$name($($second)?),
            }
        }
    )*};
}

functions! {
    /// The sine of an angle in radians.
    sin(angle) = sinf;
    /// The cosine.
    cos(angle) = cosf;
    /// The tangent.
    tan(angle) = tanf;
    /// The angle with this sine.
    asin(sine) = asinf;
    /// The angle with this cosine.
    acos(cosine) = acosf;
    /// The angle with this tangent.
    atan(tangent) = atanf;
    /// The angle of the point (x, y), from -π to π.
    atan2(y, x) = atan2f;
    /// The hyperbolic tangent.
    tanh(x) = tanhf;
    /// e to a power.
    exp(exponent) = expf;
    /// 2 to a power.
    exp2(exponent) = exp2f;
    /// A number to a power. Use it in place of `powi` too.
    powf(base, exponent) = powf;
    /// The natural logarithm.
    ln(x) = logf;
    /// The logarithm to the base 2.
    log2(x) = log2f;
    /// The logarithm to the base 10.
    log10(x) = log10f;
    /// The cube root.
    cbrt(x) = cbrtf;
    /// The length of (x, y).
    hypot(x, y) = hypotf;
}
