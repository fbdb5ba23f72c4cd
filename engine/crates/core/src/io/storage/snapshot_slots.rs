//! Snapshots in the player's folder, beside the ordinary saves.

use super::{Backup, BackupReason, Storage, files::check_size, service::recorded_name, snapshot_format};
use crate::{Context, Error, ErrorKind, Result, world::Leniency};
use std::{collections::BTreeSet, path::Path};

const ENDING: &str = "snapshot";

impl Storage {
    /// The names of the slots that [`Timeline::save`](crate::snapshots::Timeline::save) has filled, sorted.
    pub fn snapshot_slots(&self) -> Vec<String> {
        self.list_recorded("engine/snapshots", || self.files.list(ENDING))
    }

    /// As [`backups`](Self::backups), for a snapshot's slot.
    pub fn snapshot_backups(&self, slot: &str) -> Vec<Backup> {
        self.list_backups(slot, ENDING)
    }

    /// Deletes the snapshot in a slot. It succeeds if the slot is empty already.
    ///
    /// # Errors
    ///
    /// If the name is not allowed, or the system refuses.
    pub fn delete_snapshot(&self, slot: &str) -> Result {
        self.delete_file(&recorded_name(slot, ENDING), &self.files.path_of(slot, ENDING)?)
    }
}

fn report(path: &Path, warnings: &BTreeSet<String>) {
    for warning in warnings {
        log::warn!("{}: {warning}", path.display());
    }
}

pub(crate) fn save(slot: &str, cx: &mut Context) -> Result {
    let (path, keeper) = {
        let storage = cx.get_service::<Storage>()?;
        let path = storage.files.path_of(slot, ENDING)?;
        storage.note_write(&recorded_name(slot, ENDING), &path);
        (path, storage.keeper.clone())
    };
    // To read more than the header would run the game's `new` hooks.
    keeper.look_at(&path, ENDING, |old| snapshot_format::open(old, cx).err().map(|fault| fault.reason));
    let (bytes, warnings) =
        snapshot_format::encode(cx).map_err(|error| error.context(format_args!("cannot write {}", path.display())))?;
    check_size(&path, bytes.len() as u64)?;
    report(&path, &warnings);
    keeper.replace(&path, &bytes, ENDING)
}

pub(crate) fn load(slot: &str, cx: &mut Context) -> Result {
    cx.refuse_in_match()?;
    let storage = cx.get_service::<Storage>()?;
    let path = storage.files.path_of(slot, ENDING)?;
    let bytes = storage.read_recorded(&recorded_name(slot, ENDING), &path)?;
    let keeper = storage.keeper.clone();
    drop(storage);

    let name_file = |error: Error| error.context(format_args!("cannot load {}", path.display()));
    let bytes =
        bytes.ok_or_else(|| name_file(Error::new(ErrorKind::NotFound, "the slot is empty; save to it first")))?;
    match snapshot_format::load(&bytes, cx, Leniency::Refuse) {
        Ok(loaded) => {
            keeper.note(&path, &bytes, ENDING, loaded.is_partial.then_some(BackupReason::PartlyRead));
            report(&path, &loaded.warnings);
            Ok(())
        }
        Err(fault) => {
            keeper.note(&path, &bytes, ENDING, Some(fault.reason));
            Err(name_file(fault.error))
        }
    }
}
