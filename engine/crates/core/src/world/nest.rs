//! Writes a list of parameters as nested pairs, so that one impl serves lists of any length.

/// `nest!(x; a b)` is `((x, a), b)`: as a type, a pattern or a value.
macro_rules! nest {
    ($done:tt;) => { $done };
    ($done:tt; $next:tt $($rest:tt)*) => { nest!(($done, $next); $($rest)*) };
}
