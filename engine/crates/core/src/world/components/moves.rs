//! Notes which components may have moved, for as long as a spatial index wants to know.

use std::cell::{Cell, RefCell};

#[derive(Default)]
pub(crate) struct MoveLog {
    entries: RefCell<Vec<u32>>,
    /// How many more it takes. At 0 nobody is watching, or so much has changed that starting afresh is cheaper.
    room: Cell<usize>,
}

impl MoveLog {
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.room.get() > 0
    }

    #[inline]
    pub fn note(&self, entry: u32) {
        if self.is_watched() {
            self.push(entry);
        }
    }

    #[cold]
    fn push(&self, entry: u32) {
        self.entries.borrow_mut().push(entry);
        self.room.update(|room| room - 1);
    }

    /// Moves what has been noted into the list, and goes on watching. False if some moves were missed.
    pub fn take_into(&self, list: &mut Vec<u32>, room: usize) -> bool {
        list.clear();
        std::mem::swap(list, &mut self.entries.borrow_mut());
        self.room.replace(room) > 0
    }

    pub fn stop_watching(&self) {
        self.room.set(0);
    }
}
