//! The files of slots: their names, and their limit.

use crate::{
    Error, Result,
    base::{files, sorting::sort_compactly_by},
};
use rustc_hash::FxHashMap;
use std::{
    cell::RefCell,
    path::{Path, PathBuf},
};

const MAX_FILE_BYTES: usize = 256 << 20;
const MAX_SLOT_BYTES: usize = 100;

/// The same names work on every system, and none can leave the folder.
fn is_plain(slot: &str) -> bool {
    let upper = slot.to_ascii_uppercase();
    let is_device = matches!(
        upper.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    );
    (1..=MAX_SLOT_BYTES).contains(&slot.len())
        && slot.trim() == slot
        && !is_device
        && slot.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
}

/// The slot whose file has this name before its ending.
pub(super) fn slot_of(stem: &str) -> Option<&str> {
    let (slot, number) = stem.split_once('~').unwrap_or((stem, "1"));
    (is_plain(slot) && number.parse::<u32>().is_ok()).then_some(slot)
}

/// What a system that ignores letter case makes of a name.
fn without_case(name: &str) -> String {
    name.to_lowercase().to_uppercase()
}

/// Gives each slot a file of its own. Windows and macOS take `Bob.json` and `bob.json` for one, so the later of two such
/// slots is `bob~2.json`. It is so on every system, since players move their saves.
pub(super) struct SlotFiles {
    pub folder: PathBuf,
    /// By a name without its case: how the folder spells it. It saves listing the folder for each slot.
    spellings: RefCell<Option<FxHashMap<String, Vec<String>>>>,
}

impl SlotFiles {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, spellings: RefCell::default() }
    }

    pub fn path_of(&self, slot: &str, ending: &str) -> Result<PathBuf> {
        if !is_plain(slot) {
            return Err(Error::invalid(format!(
                "{slot:?} cannot name a slot; use up to {MAX_SLOT_BYTES} bytes of letters, digits, spaces, `-` and `_`, and no device's name such as CON"
            )));
        }
        let plain = format!("{slot}.{ending}");
        let key = without_case(&plain);
        let mut spellings = self.spellings.borrow_mut();
        let is_own = |name: &&String| name.ends_with(ending) && slot_of(stem_of(name)) == Some(slot);
        let own = |names: &[String]| names.iter().find(is_own).cloned();
        let is_known = spellings.as_ref().and_then(|all| own(all.get(&key)?)).is_some();
        if !is_known && files::exists(&self.folder.join(&plain)) {
            *spellings = None;
        }
        let names = spellings.get_or_insert_with(|| self.list_spellings()).entry(key).or_default();
        let is_free = |name: &String| names.iter().all(|taken| without_case(taken) != without_case(name));
        let numbered = (2..).map(|number| format!("{slot}~{number}.{ending}"));
        let name = own(names).or_else(|| [plain].into_iter().chain(numbered).find(is_free));
        Ok(self.folder.join(name.unwrap_or_default()))
    }

    /// Call it for a path that is about to be written.
    pub fn reserve(&self, path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        add_spelling(self.spellings.borrow_mut().get_or_insert_with(|| self.list_spellings()), &name);
    }

    fn list_spellings(&self) -> FxHashMap<String, Vec<String>> {
        let mut all = FxHashMap::default();
        let mut names = files::names_in(&self.folder);
        sort_compactly_by(&mut names, Ord::cmp);
        for name in names {
            add_spelling(&mut all, &name);
        }
        all
    }

    /// The slots that have a file with this ending, sorted.
    pub fn list(&self, ending: &str) -> Vec<String> {
        let names = files::names_in(&self.folder);
        let slots = names.iter().filter_map(|name| slot_of(name.strip_suffix(ending)?.strip_suffix('.')?));
        let mut slots = Vec::from_iter(slots.map(String::from));
        sort_compactly_by(&mut slots, Ord::cmp);
        slots.dedup();
        slots
    }
}

fn stem_of(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn add_spelling(all: &mut FxHashMap<String, Vec<String>>, name: &str) {
    let stem = stem_of(name);
    let Some(slot) = slot_of(stem) else { return };
    let names = all.entry(without_case(&format!("{slot}{}", &name[stem.len()..]))).or_default();
    if !names.iter().any(|known| known == name) {
        names.push(name.into());
    }
}

pub(super) fn check_size(path: &Path, bytes: u64) -> Result {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Error::invalid(format!(
            "{} is larger than the limit of 256 MiB; split it into slots",
            path.display()
        )));
    }
    Ok(())
}

pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    files::read(path, |bytes| check_size(path, bytes))
}
