//! The copies of files that were replaced without having been wholly understood: their names, and their bound.

use super::files::slot_of;
use crate::base::sorting::sort_compactly;
use crate::{Result, base::files};
use std::path::{Path, PathBuf};

/// Beside these, the first one stays.
const LATEST_KEPT: usize = 4;
/// Ordinary play makes these.
const LATEST_UNREAD_KEPT: usize = 2;

/// Why a [`Backup`] was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BackupReason {
    /// The file was not valid JSON, or not the engine's.
    Damaged,
    /// A newer version of the game wrote it.
    Newer,
    /// It had this earlier `version` of the saved type.
    Older(u32),
    /// Loading it failed for another reason, such as a value that does not fit its field, or a missing asset.
    NotLoaded,
    /// It loaded, but held something that the game would not write again, such as a key that no field has.
    PartlyRead,
    /// The game replaced it without having loaded it, or another program had changed it since.
    Unread,
    /// Another backup was restored in its place.
    Displaced,
}

const WORDS: [(BackupReason, &str); 6] = [
    (BackupReason::Damaged, "damaged"),
    (BackupReason::Newer, "newer"),
    (BackupReason::NotLoaded, "not-loaded"),
    (BackupReason::PartlyRead, "partly-read"),
    (BackupReason::Unread, "unread"),
    (BackupReason::Displaced, "displaced"),
];

impl BackupReason {
    /// The middle of a backup's name, as in `slot.damaged-2.json`.
    fn label(self, number: u64) -> String {
        match self {
            Self::Older(version) if number == 1 => format!("version-{version}"),
            Self::Older(version) => format!("version-{version}-{number}"),
            _ => format!("{}-{number}", WORDS.iter().find(|(reason, _)| *reason == self).map_or("", |(_, word)| word)),
        }
    }

    fn from_label(label: &str) -> Option<(Self, u64)> {
        if let Some(numbers) = label.strip_prefix("version-") {
            let (version, number) = numbers.split_once('-').unwrap_or((numbers, "1"));
            return Some((Self::Older(version.parse().ok()?), number.parse::<u32>().ok()?.into()));
        }
        let (word, number) = label.rsplit_once('-')?;
        let (reason, _) = WORDS.iter().find(|(_, known)| *known == word)?;
        Some((*reason, number.parse::<u32>().ok()?.into()))
    }
}

/// A file that was once in a slot. [`Storage::backups`](super::Storage::backups) lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    slot: String,
    reason: BackupReason,
    number: u64,
    path: PathBuf,
}

impl Backup {
    /// `None` unless the path's name is that of a backup.
    pub(super) fn at(path: PathBuf) -> Option<Self> {
        let (stem, label) = path.file_stem()?.to_str()?.split_once('.')?;
        let (reason, number) = BackupReason::from_label(label)?;
        Some(Self { slot: slot_of(stem)?.into(), reason, number, path })
    }

    /// The slot that it was in.
    pub fn slot(&self) -> &str {
        &self.slot
    }

    /// Why it was kept.
    pub fn reason(&self) -> BackupReason {
        self.reason
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// Those of a slot's file, by reason, and the latest first.
pub(super) fn of(file: &Path) -> Vec<Backup> {
    let folder = file.parent().unwrap_or(file);
    let slot = file.file_stem().and_then(|stem| slot_of(stem.to_str()?));
    let all = files::names_in(folder).into_iter().filter_map(|name| Backup::at(folder.join(name)));
    let mut own = Vec::from_iter(all.filter(|it| Some(it.slot()) == slot && it.path.extension() == file.extension()));
    sort_compactly(&mut own, |backup| (backup.reason, std::cmp::Reverse(backup.number)));
    own
}

/// Writes a copy of a slot's file, unless there is one. Gives its path.
pub(super) fn copy(file: &Path, bytes: &[u8], reason: BackupReason) -> Result<PathBuf> {
    let has_these_bytes =
        |backup: &Backup| super::files::read(&backup.path).is_ok_and(|old| old.as_deref() == Some(bytes));
    // The latest is the one that is safe from the bound for longest.
    if let Some(latest) = of(file).into_iter().find(|backup| backup.reason == reason).filter(has_these_bytes) {
        return Ok(latest.path);
    }
    add(file, reason, |path| files::write_atomically(path, bytes))
}

/// Makes the slot's file a backup, which needs neither room nor leave to read it. Gives its new path.
pub(super) fn move_aside(file: &Path, reason: BackupReason) -> Result<PathBuf> {
    add(file, reason, |path| files::rename(file, path).map_err(|error| error.context(file.display())))
}

fn add(file: &Path, reason: BackupReason, make: impl FnOnce(&Path) -> Result) -> Result<PathBuf> {
    let mut earlier = of(file);
    earlier.retain(|backup| backup.reason == reason);
    let ending = file.extension().unwrap_or_default().display();
    let mut paths = (earlier.first().map_or(1, |latest| latest.number + 1)..)
        .map(|number| file.with_extension(format!("{}.{ending}", reason.label(number))));
    let path = paths.find(|path| !files::exists(path)).unwrap_or_default();
    make(&path)?;

    let kept = if reason == BackupReason::Unread { LATEST_UNREAD_KEPT } else { LATEST_KEPT };
    earlier.pop();
    for backup in earlier.iter().skip(kept - 1) {
        // One that cannot be removed now is tried again next time.
        _ = files::remove(&backup.path);
    }
    Ok(path)
}
