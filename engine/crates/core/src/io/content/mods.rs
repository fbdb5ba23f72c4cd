//! Folders of players' files that are laid over the assets. They are strangers' work, so no path may lead out of them.

use super::stored_paths::is_inside;
use crate::{Error, Result, base::sorting::sort_compactly_by};
use std::{
    fs,
    path::{Path, PathBuf},
};

pub(super) struct Mods {
    /// By name. A later one wins.
    folders: Vec<PathBuf>,
}

impl Mods {
    /// Each folder in a folder `mods` at one of these places.
    pub fn find(places: impl IntoIterator<Item = PathBuf>) -> Self {
        let entries =
            places.into_iter().flat_map(|place| fs::read_dir(place.join("mods")).into_iter().flatten().flatten());
        let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut folders = Vec::from_iter(shown.map(|entry| entry.path()).filter(|path| path.is_dir()));
        sort_compactly_by(&mut folders, |a, b| (a.file_name(), a).cmp(&(b.file_name(), b)));
        folders.dedup();
        Self { folders }
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// The file of the last mod that has this path. Any asset can be a mod's and name another, so every path is checked.
    pub fn file_for(&self, path: &Path) -> Result<Option<PathBuf>> {
        if !is_inside(path) {
            return Err(Error::invalid(
                "a game with `mods` loads nothing from outside its assets; use a path that is not absolute, and has no `..` or `:`",
            ));
        }
        let Some(folder) = self.folders.iter().rfind(|folder| folder.join(path).exists()) else { return Ok(None) };
        let file = folder.join(path);
        if !fs::canonicalize(&file)?.starts_with(fs::canonicalize(folder)?) {
            let error =
                Error::invalid("it is a link that leads out of its folder in `mods`; put the file itself there");
            return Err(error.context(file.display()));
        }
        Ok(Some(file))
    }

    /// The folders of this path that stay in their mods.
    pub fn folders_for(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().filter_map(move |folder| {
            let found = fs::canonicalize(folder.join(path)).ok()?;
            found.starts_with(fs::canonicalize(folder).ok()?).then_some(found)
        })
    }
}
