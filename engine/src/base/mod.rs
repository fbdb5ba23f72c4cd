//! What every other layer needs: errors, files, names of types, and the registries that the linker fills.

#[macro_use]
mod opaque;

pub(crate) mod copy_on_write;
pub(crate) mod digest;
pub(crate) mod error;
#[cfg(any(feature = "links", feature = "storage"))]
#[cfg_attr(target_family = "wasm", path = "files_web.rs")]
pub(crate) mod files;
#[cfg(any(feature = "audio", feature = "links", feature = "netplay", feature = "ui"))]
pub(crate) mod fnv;
pub(crate) mod journal;
#[cfg(any(feature = "atlases", feature = "storage", feature = "tilemap"))]
pub(crate) mod json;
#[cfg(any(feature = "atlases", feature = "storage", feature = "tilemap"))]
pub(crate) mod lenient;
pub mod math;
pub(crate) mod registry;
pub(crate) mod spelling;
pub(crate) mod text_file;
#[cfg(feature = "storage")]
pub(crate) mod tree;
pub(crate) mod type_name;
#[cfg(feature = "storage")]
pub(crate) mod weigher;
pub(crate) mod weight;
