//! Lines, Béziers and splines as values. A [`VectorPath`] can be measured, walked along at an even speed, stroked and filled.
//!
//! ```
//! use engine::{paths::*, prelude::*};
//!
//! fn draw_patrol(canvas: &mut Canvas, route: &VectorPath, walked: f32) {
//!     canvas.stroke_path(route, Color::GRAY).thickness(3.0).dashes(&[9.0, 6.0]).cap(Cap::Round);
//!     canvas.circle(route.point_at(walked), 8.0, Color::ORANGE);
//! }
//!
//! let route = VectorPath::closed_spline(&[vec2(100.0, 100.0), vec2(300.0, 140.0), vec2(180.0, 260.0)]);
//! assert_eq!(route.point_at(route.length()), vec2(100.0, 100.0));
//! ```

#![warn(missing_docs, clippy::missing_errors_doc)]

extern crate engine_core as engine;

mod contour;
mod cubic;
mod draw;
mod measure;
mod mesh;
mod outline;
mod path;
mod spline;
mod style;
mod walking;

pub use draw::{DrawFill, DrawPaths, DrawStroke};
pub use path::VectorPath;
pub use style::{Cap, Join};
