//! Services that reach outside the game: files, sound, devices and other programs.

#[cfg(feature = "audio")]
pub mod audio;
pub mod bindings;
mod checksum;
pub mod content;
#[cfg(feature = "gamepads")]
mod gamepads;
#[cfg(feature = "links")]
pub mod links;
#[cfg(not(feature = "links"))]
mod links_missing;
pub mod snapshots;
#[cfg(feature = "storage")]
pub mod storage;
