//! A page's files. Its script has them all in memory, and writes each change to the browser's IndexedDB a moment later.

use crate::Result;
use std::path::Path;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = enginePage)]
extern "C" {
    #[wasm_bindgen(js_name = readSave)]
    fn read_save(path: &str) -> Option<String>;
    #[wasm_bindgen(js_name = hasSave)]
    fn has_save(path: &str) -> bool;
    /// `None` removes the file.
    #[wasm_bindgen(js_name = writeSave)]
    fn write_save(path: &str, text: Option<&str>);
    /// The tool has the script open a database only if the program imports this.
    #[wasm_bindgen(js_name = saveNames)]
    fn save_names(folder: &str) -> Vec<String>;
    /// A file's name before its first full stop, a line feed, and why writing it has failed.
    #[wasm_bindgen(js_name = takeSaveFailure)]
    pub(crate) fn take_failure() -> Option<String>;
    #[wasm_bindgen(js_name = saveDurability)]
    pub(crate) fn durability() -> String;
    #[wasm_bindgen(js_name = showSavesDialog)]
    pub(crate) fn show_dialog();
}

/// Replaces the file with these bytes, which are text.
///
/// # Errors
///
/// Never. If the browser refuses them later, the game gets an event.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result {
    write_save(&path.to_string_lossy(), Some(&String::from_utf8_lossy(bytes)));
    Ok(())
}

pub(crate) fn remove(path: &Path) -> Result {
    write_save(&path.to_string_lossy(), None);
    Ok(())
}

/// It is in memory already, so nothing is too large.
pub(crate) fn read(path: &Path, _check_size: impl FnOnce(u64) -> Result) -> Result<Option<Vec<u8>>> {
    Ok(read_save(&path.to_string_lossy()).map(String::into_bytes))
}

pub(crate) fn exists(path: &Path) -> bool {
    has_save(&path.to_string_lossy())
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result {
    write_save(&to.to_string_lossy(), read_save(&from.to_string_lossy()).as_deref());
    remove(from)
}

pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    save_names(&folder.join("").to_string_lossy())
}

pub(crate) fn remove_stale_temporaries(_: &Path) {}
