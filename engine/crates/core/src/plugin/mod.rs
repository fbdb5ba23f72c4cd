//! What only a plugin needs. The engine's own features are written on it.

mod context;
mod driving;
pub mod graphics;
pub mod host;
pub mod input;
pub mod platform;
pub mod storage;
mod world;

/// Writes an asset into a file as its path, or as the parts that it is made of.
#[cfg(feature = "storage")]
pub mod assets {
    pub use crate::io::storage::assets::{
        Form, HELD, Scope, StoredAsset, cannot_make, deserialize, hold, is_for_a_snapshot_file, load_named, note_loss,
        serialize, stored_as_asset, stored_by_path, stored_path,
    };
}

/// Snapshots as the bytes of a file.
#[cfg(feature = "storage")]
pub mod snapshot_format {
    pub use crate::io::storage::snapshot_format::{
        ApplySection, Loaded, SNAPSHOT_SECTIONS, Section, SectionKind, encode, load,
    };

    pub use crate::io::storage::erased::{ErasedCodec, UnreadValue};
}

#[cfg(feature = "files")]
pub use crate::base::files;
#[cfg(feature = "json")]
pub use crate::base::json;
pub use crate::base::{
    build, copy_on_write, digest, fnv, journal, math, reach::for_snapshot_files, spelling, text_file, type_name,
};
#[cfg(feature = "storage")]
pub use crate::base::{tree, weigher};
pub use crate::{__opaque_debug as opaque_debug, __state_by_serde_or_clone as state_by_serde_or_clone};
pub use context::{Ancestry, Deferring, HandleNumbers, Placing, Scheduling, Stepping, TimeTravel, Views};
pub use driving::{Driving, Survey};
pub use world::*;

/// As `powi(2)`, which Windows rounds in its own way.
#[inline]
pub fn squared(x: f32) -> f32 {
    x * x
}
