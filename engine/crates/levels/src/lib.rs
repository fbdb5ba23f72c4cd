//! Tile maps: from Tiled, from LDtk, or made in code.
//!
//! ```
//! use engine::prelude::*;
//!
//! /// An object of the class "Coin" becomes one of these, with its position and its property "worth".
//! #[component]
//! #[derive(Default)]
//! struct Coin {
//!     position: Vec2,
//!     worth: u32,
//! }
//!
//! #[component(draw_order = -1)]
//! struct Level(TileMap);
//!
//! #[hooks]
//! impl Level {
//!     fn initialize(&self, cx: &Context) -> engine::Result {
//!         self.0.spawn(cx).map(drop)
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
//!         self.0.draw(canvas, time);
//!     }
//! }
//! ```

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

mod cells;
mod data;
mod draw;
mod edit;
mod edited;
mod fields;
mod files;
mod fit;
mod grid;
#[cfg(feature = "text")]
mod label;
mod lattice;
mod map;
mod object;
mod outline;
mod part;
mod placement;
pub mod plugin;
mod renames;
mod retained;
mod row_keeper;
mod sorted;
mod spawn;
#[cfg(feature = "storage")]
mod stored;
mod tile;
mod tileset;

pub use map::TileMap;
pub use object::{MapObject, ObjectShape, Properties, Property};
pub use tile::Tile;
