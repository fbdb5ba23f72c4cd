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
mod backups;
mod codec;
mod coverage;
mod durability;
pub(crate) mod erased;
mod files;
pub(crate) mod findings;
mod format;
mod keeper;
mod loose;
pub(crate) mod path;
pub(crate) mod reader;
mod recorded;
mod service;
pub(crate) mod setting;
pub(crate) mod shape;
pub(crate) mod snapshot_format;
pub(crate) mod snapshot_slots;
pub(crate) mod versions;
mod writer;

pub use backups::{Backup, BackupReason};
pub use durability::{Durability, SaveFailed};
pub use engine_macros::stored;
pub use format::Stored;
pub use service::Storage;
pub use versions::OldValue;
