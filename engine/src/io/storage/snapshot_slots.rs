//! Snapshots in the player's folder, beside the ordinary saves.

use super::{
    Storage,
    files::{check_size, read, set_aside_if_damaged},
    snapshot_format,
};
use crate::{
    Context, Error, ErrorKind, Result,
    app::{Timeline, TimelineEvent},
    base::files,
    world::Leniency,
};
use std::path::PathBuf;

const ENDING: &str = "snapshot";

impl Storage {
    /// The names of the slots that [`Timeline::save`] has filled, sorted.
    pub fn snapshot_slots(&self) -> Vec<String> {
        self.list_recorded("engine/snapshots", ENDING)
    }

    /// Deletes the snapshot in a slot. It succeeds if the slot is empty already.
    ///
    /// # Errors
    ///
    /// If the name is not allowed, or the system refuses.
    pub fn delete_snapshot(&self, slot: &str) -> Result {
        self.delete_file(&key_of(slot), &self.path_of(slot, ENDING)?)
    }
}

impl Timeline {
    /// Writes the whole world to a slot at the end of this step. Snapshots have slots of their own, named as
    /// [`Storage`]'s are and written as safely.
    pub fn save(&self, slot: impl Into<String>) {
        let slot = slot.into();
        self.request(move |cx| match save(&slot, cx) {
            Ok(()) => TimelineEvent::Saved { slot },
            Err(error) => TimelineEvent::NotSaved { slot, error },
        });
    }

    /// Makes the world what a slot holds, at the end of this step. If that fails, the world and the file stay as they
    /// are. The error for an empty slot has the kind [`NotFound`](ErrorKind::NotFound).
    pub fn load(&self, slot: impl Into<String>) {
        let slot = slot.into();
        self.request(move |cx| match load(&slot, cx) {
            Ok(()) => TimelineEvent::Loaded { slot },
            Err(error) => TimelineEvent::NotLoaded { slot, error },
        });
    }
}

/// The file's name in a recording.
fn key_of(slot: &str) -> String {
    format!("{slot}.{ENDING}")
}

fn path_of(slot: &str, cx: &Context) -> Result<PathBuf> {
    cx.get_service::<Storage>()?.path_of(slot, ENDING)
}

fn save(slot: &str, cx: &mut Context) -> Result {
    let path = path_of(slot, cx)?;
    let (bytes, warnings) =
        snapshot_format::encode(cx).map_err(|error| error.context(format_args!("cannot write {}", path.display())))?;
    check_size(&path, bytes.len() as u64)?;
    cx.get_service::<Storage>()?.contents.note_write(&key_of(slot));
    if let Some(Err(fault)) = read(&path)?.map(|old| snapshot_format::open(&old, cx)) {
        let error = set_aside_if_damaged(&path, fault);
        if files::exists(&path) {
            return Err(error);
        }
        log::error!("{error}");
    }
    warnings.iter().for_each(|warning| log::warn!("{}: {warning}", path.display()));
    files::write_atomically(&path, &bytes)
}

fn load(slot: &str, cx: &mut Context) -> Result {
    cx.refuse_in_match()?;
    let path = path_of(slot, cx)?;
    let bytes = cx.get_service::<Storage>()?.read_recorded(&key_of(slot), &path)?;
    let bytes = bytes.ok_or_else(|| Error::new(ErrorKind::NotFound, "the slot is empty; save to it first"));
    let warnings = bytes
        .and_then(|bytes| snapshot_format::load(&bytes, cx, Leniency::Refuse))
        .map_err(|error| error.context(format_args!("cannot load {}", path.display())))?;
    warnings.iter().for_each(|warning| log::warn!("{}: {warning}", path.display()));
    Ok(())
}
