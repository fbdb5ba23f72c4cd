//! Where a page's game has its files.

use crate::Result;
use std::path::{Path, PathBuf};

/// There are none, since the page has loaded every asset.
pub(crate) fn asset_folders(_program: Option<&Path>, _package: Option<&Path>) -> Vec<PathBuf> {
    Vec::new()
}

/// The start of its keys in the browser's storage.
pub(crate) fn data_folder(chosen: Option<&Path>, game_id: &str) -> Result<PathBuf> {
    Ok(chosen.map_or_else(|| Path::new("engine").join(game_id), Into::into))
}
