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

/// A file that now lies at an old path is not the one that moved. So its path is stored with this in front, once for each
/// move that it is later than.
const AFTER_A_MOVE: &str = "./";

/// As every system reads it.
#[cfg(feature = "storage")]
pub(super) fn spelling(path: &Path, moved: MovedAssets) -> Option<String> {
    let earlier_moves = moved.iter().filter(|(old, _)| path.starts_with(normalized(old.as_ref()))).count();
    Some(AFTER_A_MOVE.repeat(earlier_moves) + &path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// Where the file is now. A move of a folder takes all that is in it.
pub(super) fn present_place(stored: &Path, moved: MovedAssets) -> PathBuf {
    let text = stored.to_string_lossy();
    let mut earlier_moves = (text.len() - text.trim_start_matches(AFTER_A_MOVE).len()) / AFTER_A_MOVE.len();
    let mut place = normalized(stored);
    for (old, new) in moved {
        let Ok(rest) = place.strip_prefix(normalized(old.as_ref())) else { continue };
        match earlier_moves.checked_sub(1) {
            Some(fewer) => earlier_moves = fewer,
            None => place = normalized(&Path::new(new).join(rest)),
        }
    }
    place
}

/// What has been renamed inside a file: the parts after the `#` of moves such as `cave.tmx#layer=walls`.
pub(super) fn renames_in(file: &Path, moved: MovedAssets) -> Vec<(&'static str, &'static str)> {
    let split = |entry: &'static str| {
        let hash = entry[..entry.find('=')?].rfind('#')?;
        Some((Path::new(&entry[..hash]), &entry[hash + 1..]))
    };
    let mut renames = Vec::new();
    for (index, &(old, new)) in moved.iter().enumerate() {
        if let (Some((_, old_name)), Some((path, new_name))) = (split(old), split(new))
            && present_place(path, &moved[index..]) == file
        {
            renames.push((old_name, new_name));
        }
    }
    renames
}
