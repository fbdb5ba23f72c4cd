//! Loads assets, such as textures, fonts and sounds, from the game's `assets` folder, from inside its executable, or
//! from any path. [`Content`] caches them, and [`Asset`] adds a type of your own.
//!
//! ```
//! use engine::prelude::*;
//!
//! fn load_hero(content: &Content) -> engine::Result<Texture> {
//!     content.load("sprites/hero.png")
//! }
//! ```

mod asset;
mod built_in;
#[cfg(feature = "storage")]
mod data;
mod files;
#[cfg(feature = "text")]
mod font_pages;
mod loading;
#[cfg(not(target_family = "wasm"))]
mod mods;
#[cfg(not(target_family = "wasm"))]
mod pack;
mod service;
#[cfg(feature = "storage")]
mod stored;
mod stored_paths;
mod watch;

pub use asset::{Asset, Decode, Shared};
#[cfg(feature = "storage")]
pub use data::Data;
pub use files::AssetFile;
pub use loading::{Loading, Progress};
pub use service::{AssetReloaded, Content};
