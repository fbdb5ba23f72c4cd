//! Services that reach outside the game: files and devices.

pub mod bindings;
mod checksum;
pub mod content;
#[cfg(feature = "storage")]
pub(crate) mod snapshot_files;
pub mod snapshots;
#[cfg(feature = "storage")]
pub mod storage;
