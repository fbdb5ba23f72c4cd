//! Settings that a plugin keeps in the save folder.

#[cfg(feature = "storage")]
pub use crate::io::storage::setting::Setting;
