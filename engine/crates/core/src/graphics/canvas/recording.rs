//! What components draw can be recorded under their entries, and played in another order.

use super::Canvas;

impl Canvas {
    pub(crate) fn start_recording(&mut self, entry_count: usize) -> bool {
        self.batch.start_recording(entry_count)
    }

    pub(crate) fn has_spoilt_recording(&self) -> bool {
        self.batch.has_spoilt_recording()
    }

    pub(crate) fn stop_recording(&mut self) -> bool {
        self.batch.stop_recording()
    }

    pub(crate) fn play(&mut self, entries: impl Iterator<Item = u32>) {
        self.batch.play(entries);
    }

    pub(crate) fn forget_recording(&mut self) {
        self.batch.forget_recording();
    }
}
