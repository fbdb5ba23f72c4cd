//! Settings, bindings and saved games, in the player's own folders.
//!
//! ```
//! use engine::prelude::*;
//!
//! #[stored]
//! #[derive(Default)]
//! struct Progress {
//!     level: u32,
//! }
//!
//! fn next_level(storage: &Storage) -> engine::Result {
//!     let mut progress: Progress = storage.load_or_default("progress");
//!     progress.level += 1;
//!     storage.save("progress", &progress)
//! }
//! ```

pub(crate) mod assets;
mod codec;
mod files;
mod format;
mod path;
mod reader;
mod recorded;
mod service;
pub(crate) mod shape;
pub(crate) mod snapshot_format;
mod snapshot_slots;
pub(crate) mod weigher;
mod writer;

pub use engine_macros::stored;
pub use format::{OldValue, Stored};
pub use service::Storage;
