//! The paths of assets that a save or a snapshot names. Players share such files, and keep them across updates.

use super::files::normalized;
use crate::{Error, Result, app::MovedAssets};
use std::path::{Path, PathBuf};

/// Whether it stays in the assets folder on every system.
pub(super) fn is_inside(path: &Path) -> bool {
    let text = path.to_string_lossy();
    // Windows drops the spaces and full stops at the end of a name, and has drives and streams.
    let leads_up = |part: &str| part.starts_with("..") && part.trim_end_matches(['.', ' ']).is_empty();
    !text.starts_with(['/', '\\']) && !text.contains(':') && !text.split(['/', '\\']).any(leads_up)
}

pub(super) fn refuse_if_outside(path: &Path) -> Result {
    if is_inside(path) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "it names {}, which may be outside the game's assets; a stored path cannot be absolute, or have `..` or `:`",
        path.display()
    )))
}

/// Where the file has been since, in the order of the moves. A move of a folder takes all that is in it.
pub(super) fn later_places(path: &Path, moved: MovedAssets) -> Vec<PathBuf> {
    let mut places = vec![normalized(path)];
    for (old, new) in moved {
        let old = normalized(old.as_ref());
        if let Some(rest) = places.iter().rev().find_map(|place| place.strip_prefix(&old).ok()) {
            places.push(normalized(&Path::new(new).join(rest)));
        }
    }
    places.split_off(1)
}
