//! Snapshot files with the UI's widgets in them. Only a game that saves or loads one is linked with this.

use crate::{
    app::{Timeline, TimelineEvent},
    io::storage::{snapshot_format::WidgetCodec, snapshot_slots},
};

pub(crate) const WIDGET_CODEC: WidgetCodec = cfg_select! {
    feature = "ui" => WidgetCodec { write: crate::ui::stored::write_widgets, read: crate::ui::stored::read_widgets },
    _ => WidgetCodec { write: |_| None, read: |_| None },
};

impl Timeline {
    /// Writes the whole world to a slot at the end of this step. Snapshots have slots of their own, named as
    /// [`Storage`](crate::storage::Storage)'s are and written as safely.
    pub fn save(&self, slot: impl Into<String>) {
        let slot = slot.into();
        self.request(move |cx| match snapshot_slots::save(&slot, WIDGET_CODEC, cx) {
            Ok(()) => TimelineEvent::Saved { slot },
            Err(error) => TimelineEvent::NotSaved { slot, error },
        });
    }

    /// Makes the world what a slot holds, at the end of this step. If that fails, the world and the file stay as they
    /// are. The error for an empty slot has the kind [`NotFound`](crate::ErrorKind::NotFound).
    pub fn load(&self, slot: impl Into<String>) {
        let slot = slot.into();
        self.request(move |cx| match snapshot_slots::load(&slot, WIDGET_CODEC, cx) {
            Ok(()) => TimelineEvent::Loaded { slot },
            Err(error) => TimelineEvent::NotLoaded { slot, error },
        });
    }
}
