//! What only a plugin needs. The engine's own features are written on it.

mod context;
mod driving;
pub mod graphics;
pub mod host;
pub mod input;
pub mod platform;
pub mod storage;
mod world;

#[cfg(feature = "files")]
pub use crate::base::files;
#[cfg(feature = "json")]
pub use crate::base::json;
pub use crate::base::{copy_on_write, digest, fnv, journal, math, spelling, text_file, type_name};
pub use crate::{__opaque_debug as opaque_debug, __state_by_serde_or_clone as state_by_serde_or_clone};
#[cfg(feature = "storage")]
pub use crate::{
    base::{tree, weigher},
    io::storage::{assets, snapshot_format},
};
pub use context::{Ancestry, HandleNumbers, Placing, Stepping, TimeTravel, Views};
pub use driving::{Driving, Survey};
pub use world::*;
