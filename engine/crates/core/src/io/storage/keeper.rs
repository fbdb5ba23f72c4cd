//! The one rule for saves, snapshots, preferences and bindings: a file is replaced without a copy only if this run wrote
//! those very bytes, or loaded them and understood all of it.

use super::{
    backups::{self, BackupReason},
    files::read,
    findings::Findings,
};
use crate::{
    Error, Result,
    base::{error::NewerVersion, files},
};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{
    cell::RefCell,
    hash::BuildHasher,
    path::{Path, PathBuf},
};

/// Why a file needs a copy before it is replaced. `None` if it needs none.
pub(super) type Verdict = Option<BackupReason>;

/// Why a file does not load.
pub struct Fault {
    pub(crate) reason: BackupReason,
    pub error: Error,
}

impl Fault {
    pub(crate) fn damaged(cause: impl std::fmt::Display) -> Self {
        Self { reason: BackupReason::Damaged, error: Error::invalid(cause) }
    }

    pub(crate) fn newer() -> Self {
        Self { reason: BackupReason::Newer, error: Error::newer_version() }
    }

    /// For an error of the reading that noticed these.
    pub(super) fn of(error: Error, findings: &Findings, otherwise: BackupReason) -> Self {
        let is_newer = findings.is_newer || error.downcast_ref::<NewerVersion>().is_some();
        Self { reason: if is_newer { BackupReason::Newer } else { otherwise }, error }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { reason: BackupReason::NotLoaded, error }
    }
}

/// What this run knows of a file.
#[derive(Clone, Copy)]
struct Known {
    hash: u64,
    /// The type that it was read or written as. Another may have no place for all of it.
    type_name: &'static str,
    verdict: Verdict,
}

#[derive(Default)]
pub(super) struct Keeper {
    known: RefCell<FxHashMap<PathBuf, Known>>,
}

impl Keeper {
    pub fn note(&self, path: &Path, bytes: &[u8], type_name: &'static str, verdict: Verdict) {
        let known = Known { hash: FxBuildHasher.hash_one(bytes), type_name, verdict };
        self.known.borrow_mut().insert(path.into(), known);
    }

    /// For when the game asked for the file and got nothing, whatever it had of it before.
    pub fn forget(&self, path: &Path) {
        self.known.borrow_mut().remove(path);
    }

    fn known_of(&self, path: &Path, bytes: &[u8]) -> Option<Known> {
        self.known.borrow().get(path).copied().filter(|known| known.hash == FxBuildHasher.hash_one(bytes))
    }

    /// Before a file is replaced: if this run does not know it, `judge` says what loading it would have found. A file
    /// that may hold what the game does not is thus not pushed out by the copies of ordinary ones.
    pub fn look_at(&self, path: &Path, type_name: &'static str, judge: impl FnOnce(&[u8]) -> Verdict) {
        let Ok(Some(bytes)) = read(path) else { return };
        if self.known_of(path, &bytes).is_none_or(|known| known.type_name != type_name) {
            self.note(path, &bytes, type_name, judge(&bytes).or(Some(BackupReason::Unread)));
        }
    }

    /// A kill at any moment leaves the old bytes in the slot, or in a backup.
    pub fn replace(&self, path: &Path, bytes: &[u8], type_name: &'static str) -> Result {
        let refuse =
            |error: Error| error.context(format_args!("{} needs a backup before it is replaced", path.display()));
        match read(path) {
            Ok(None) => {}
            Ok(Some(old)) if old == bytes => {}
            Ok(Some(old)) => {
                if let Some(reason) = self.known_of(path, &old).map_or(Some(BackupReason::Unread), |it| it.verdict) {
                    report(path, &backups::copy(path, &old, reason).map_err(refuse)?, reason);
                }
            }
            Err(error) if !files::exists(path) => return Err(error),
            Err(_) => return self.replace_unreadable(path, bytes, type_name),
        }
        self.write(path, bytes, type_name)
    }

    /// The game's state is of neither the old bytes nor the new, until it loads them.
    pub fn restore(&self, path: &Path, bytes: &[u8]) -> Result {
        if let Ok(Some(old)) = read(path) {
            self.note(path, &old, "", Some(BackupReason::Displaced));
        }
        self.replace(path, bytes, "")?;
        self.forget(path);
        Ok(())
    }

    fn replace_unreadable(&self, path: &Path, bytes: &[u8], type_name: &'static str) -> Result {
        let backup = backups::move_aside(path, BackupReason::NotLoaded)?;
        let outcome = self.write(path, bytes, type_name);
        if outcome.is_ok() || files::rename(&backup, path).is_err() {
            report(path, &backup, BackupReason::NotLoaded);
        }
        outcome
    }

    fn write(&self, path: &Path, bytes: &[u8], type_name: &'static str) -> Result {
        files::write_atomically(path, bytes)?;
        self.note(path, bytes, type_name, None);
        Ok(())
    }

    /// A file that the game has failed to load, in whole or in part, becomes a backup: the player never saw what they
    /// were deleting.
    pub fn remove(&self, path: &Path) -> Result {
        let verdict = match read(path) {
            Ok(None) => None,
            Ok(Some(old)) => self.known_of(path, &old).and_then(|known| known.verdict),
            Err(_) => Some(BackupReason::NotLoaded),
        };
        match verdict.filter(|&reason| reason != BackupReason::Unread) {
            Some(reason) => report(path, &backups::move_aside(path, reason)?, reason),
            None => files::remove(path)?,
        }
        self.forget(path);
        Ok(())
    }
}

fn report(path: &Path, backup: &Path, reason: BackupReason) {
    let (level, cause) = match reason {
        BackupReason::Damaged => (log::Level::Warn, "was damaged"),
        BackupReason::Newer => (log::Level::Warn, "was from a newer version of the game"),
        BackupReason::NotLoaded => (log::Level::Warn, "could not be loaded"),
        BackupReason::Older(_) => (log::Level::Info, "was from an older version of the game"),
        BackupReason::PartlyRead => (log::Level::Info, "held something that the game does not write"),
        BackupReason::Unread => (log::Level::Info, "had not been loaded"),
        BackupReason::Displaced => (log::Level::Info, "has made way for a backup"),
    };
    log::log!(level, "{} {cause}, and is kept as {}", path.display(), backup.display());
}
