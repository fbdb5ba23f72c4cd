//! What every other layer needs: errors, files, names of types, and the registries that the linker fills.

#[macro_use]
mod opaque;

pub mod build;
/// Large values that snapshots share.
pub mod copy_on_write;
pub mod digest;
pub(crate) mod error;
#[cfg(feature = "files")]
#[cfg_attr(target_family = "wasm", path = "files_web.rs")]
pub mod files;
pub mod fnv;
pub mod journal;
#[cfg(feature = "json")]
pub mod json;
#[cfg(feature = "json")]
pub(crate) mod lenient;
pub mod math;
#[cfg(target_family = "wasm")]
pub(crate) mod page_files;
pub(crate) mod reach;
pub(crate) mod registry;
pub(crate) mod sorting;
pub mod spelling;
pub mod text_file;
#[cfg(feature = "storage")]
pub mod tree;
pub mod type_name;
#[cfg(feature = "storage")]
pub mod weigher;
pub(crate) mod weight;
