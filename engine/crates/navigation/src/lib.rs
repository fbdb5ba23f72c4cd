//! Pathfinding on a grid: a [`Path`] for one walker, and a [`FlowField`] for many that share a goal.
//!
//! ```
//! use engine::{navigation::*, prelude::*};
//!
//! let mut grid = NavGrid::new(Rect::new(0.0, 0.0, 160.0, 160.0), 16.0)?;
//! grid.fill(Rect::new(64.0, 0.0, 16.0, 128.0), None);
//!
//! let (mut position, goal) = (vec2(8.0, 8.0), vec2(150.0, 8.0));
//! let mut path = grid.find_path(position, goal).expect("there is a gap below the wall");
//! while !path.is_finished() {
//!     position = path.advance(position, 2.0);
//! }
//! assert_eq!(position, goal);
//! # Ok::<(), engine::Error>(())
//! ```

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

mod clearance;
mod crowd;
mod flow_field;
#[cfg(feature = "tilemap")]
mod from_map;
mod grid;
mod path;
mod search;
mod sliding;

pub use crowd::Crowd;
pub use flow_field::FlowField;
pub use grid::NavGrid;
pub use path::Path;
