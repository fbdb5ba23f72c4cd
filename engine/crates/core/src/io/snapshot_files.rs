//! Saving the world to a snapshot file, and loading it.

use crate::{
    app::{Timeline, TimelineEvent},
    io::storage::snapshot_slots,
};

impl Timeline {
    /// Writes the whole world to a slot at the end of this step. Snapshots have slots of their own, named as
    /// [`Storage`](crate::storage::Storage)'s are and written as safely.
    pub fn save(&self, slot: impl Into<String>) {
        let slot = slot.into();
        self.request(move |cx| match snapshot_slots::save(&slot, cx) {
            Ok(()) => TimelineEvent::Saved { slot },
            Err(error) => TimelineEvent::NotSaved { slot, error },
        });
    }

    /// Makes the world what a slot holds, at the end of this step. If that fails, the world and the file stay as they
    /// are. The error for an empty slot has the kind [`NotFound`](crate::ErrorKind::NotFound).
    pub fn load(&self, slot: impl Into<String>) {
        let slot = slot.into();
        self.request(move |cx| match snapshot_slots::load(&slot, cx) {
            Ok(()) => TimelineEvent::Loaded { slot },
            Err(error) => TimelineEvent::NotLoaded { slot, error },
        });
    }
}
