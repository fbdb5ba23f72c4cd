//! A page's files: texts in the browser's `localStorage`, with their paths as keys. It replaces one whole or not at all.

use crate::{Error, ErrorKind, Result};
use std::path::Path;
use web_sys::Storage;

pub(crate) fn error_at(path: &Path) -> impl Fn(std::io::Error) -> Error {
    move |cause| Error::from(cause).context(path.display())
}

fn refusal(path: &Path, cause: &str) -> Error {
    Error::new(ErrorKind::Io, cause).context(path.display())
}

fn store(path: &Path) -> Result<Storage> {
    let forbidden = || refusal(path, "the browser does not let this page store anything; allow site data for it");
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or_else(forbidden)
}

fn text_of(path: &Path) -> Result<Option<String>> {
    Ok(store(path)?.get_item(&path.to_string_lossy()).ok().flatten())
}

/// Replaces the file with these bytes.
///
/// # Errors
///
/// If the file cannot be written. The error names the path.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result {
    let full =
        |_| refusal(path, "the browser's storage for this site is full; delete a save, or clear other site data");
    let written =
        store(path).and_then(|it| it.set_item(&path.to_string_lossy(), &String::from_utf8_lossy(bytes)).map_err(full));
    written.map_err(|error| error.context("cannot write"))
}

pub(crate) fn remove(path: &Path) -> Result {
    store(path).map(|store| _ = store.remove_item(&path.to_string_lossy()))
}

/// Browsers keep a few MiB, so nothing is too large.
pub(crate) fn read(path: &Path, _check_size: impl FnOnce(u64) -> Result) -> Result<Option<Vec<u8>>> {
    Ok(text_of(path)?.map(String::into_bytes))
}

pub(crate) fn exists(path: &Path) -> bool {
    matches!(text_of(path), Ok(Some(_)))
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result {
    // The old one goes first, so that it takes no more room.
    let text = text_of(from)?.unwrap_or_default();
    remove(from)?;
    write_atomically(to, text.as_bytes()).inspect_err(|_| _ = write_atomically(from, text.as_bytes()))
}

pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let Ok(store) = store(folder) else { return Vec::new() };
    let keys = (0..store.length().unwrap_or(0)).filter_map(|place| store.key(place).ok()?);
    keys.filter_map(|key| Some(Path::new(&key).strip_prefix(folder).ok()?.to_str()?.into())).collect()
}

pub(crate) fn remove_stale_temporaries(_: &Path) {}
