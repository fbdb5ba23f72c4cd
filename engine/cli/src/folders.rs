//! Listing and copying the folders that go to players.

use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;
use std::fs;
use walkdir::{DirEntry, WalkDir};

pub fn make_empty(folder: &Utf8Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

/// It leaves out hidden files, as `embed_assets` does, and follows links. A missing folder has no entries.
fn entries(folder: &Utf8Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let walk = folder.is_dir().then(|| WalkDir::new(folder).follow_links(true).sort_by_file_name());
    walk.into_iter().flat_map(move |walk| walk.into_iter().filter_entry(is_shown))
}

/// Their paths inside it, with `/` between the parts.
pub fn files_in(folder: &Utf8Path) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in entries(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = Utf8Path::from_path(entry.path());
            let path =
                path.with_context(|| format!("the name of {} is not Unicode; rename it", entry.path().display()))?;
            files.push(Vec::from_iter(path.strip_prefix(folder)?).join("/"));
        }
    }
    Ok(files)
}

pub fn copy(from: &Utf8Path, to: &Utf8Path) -> Result<()> {
    for entry in entries(from) {
        let entry = entry?;
        let copy = to.as_std_path().join(entry.path().strip_prefix(from)?);
        let copied =
            if entry.file_type().is_dir() { fs::create_dir_all(copy) } else { fs::copy(entry.path(), copy).map(drop) };
        copied.with_context(|| format!("cannot copy {}", entry.path().display()))?;
    }
    Ok(())
}
