//! Where a page's game has its files.

use crate::Result;
use std::path::{Path, PathBuf};

/// Whether this is a released page, which `cargo engine web` builds unless it is given `--debug`.
pub(crate) fn runs_shipped() -> bool {
    !cfg!(debug_assertions)
}

/// No test runs in a page.
pub(crate) fn runs_tests() -> bool {
    false
}

/// There are none, since the page has loaded every asset.
pub(crate) fn asset_folders(_program: Option<&Path>, _package: Option<&Path>) -> Vec<PathBuf> {
    Vec::new()
}

/// The name of its database in the browser's storage.
pub(crate) fn data_folder(chosen: Option<&Path>, game_id: &str) -> Result<PathBuf> {
    Ok(chosen.map_or_else(|| Path::new("engine").join(game_id), Into::into))
}
