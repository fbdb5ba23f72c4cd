//! Takes what the game loads into a recording, and puts it back in the replay's temporary folder.

use crate::{
    Result,
    base::{files, text_file},
    replay::Recording,
};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{cell::RefCell, hash::BuildHasher, path::Path};

type Contents = Option<Vec<u8>>;

/// A recorded value starts with one of these.
const TEXT: char = '=';
const EMPTY: char = '-';
const NOT_TEXT: char = '?';

#[derive(Default)]
pub(super) struct RecordedContents {
    /// By slot: the hash of what was last recorded, or `None` after a write.
    known: RefCell<FxHashMap<String, Option<u64>>>,
}

impl RecordedContents {
    pub fn note_write(&self, slot: &str) {
        self.known.borrow_mut().insert(slot.into(), None);
    }

    /// Gives what `read` gives for the slot's file, which in a replay is first made what it was.
    pub fn read(
        &self,
        recording: &Recording,
        slot: &str,
        path: &Path,
        read: fn(&Path) -> Result<Contents>,
    ) -> Result<Contents> {
        let source = format!("engine/slot/{slot}");
        if recording.is_replaying() {
            self.restore(recording, &source, slot, path)?;
            return read(path);
        }
        let contents = read(path);
        if !recording.is_recording() {
            return contents;
        }
        recording.capture(&source, || {
            let contents = contents.as_ref().ok()?;
            // A game may load in every step, so what has not changed takes no room.
            let hash = Some(FxBuildHasher.hash_one(contents));
            (self.known.borrow_mut().insert(slot.into(), hash) != Some(hash)).then(|| match contents {
                Some(bytes) => {
                    let mark = if text_file::decode(bytes).is_ok() { TEXT } else { NOT_TEXT };
                    format!("{mark}{}", text_file::preview(bytes))
                }
                None => String::from(EMPTY),
            })
        });
        contents
    }

    fn restore(&self, recording: &Recording, source: &str, slot: &str, path: &Path) -> Result {
        let recorded = if recording.rules().only_first_loads_are_stored {
            let is_first = self.known.borrow_mut().insert(slot.into(), None).is_none();
            is_first.then(|| recording.capture::<String>(source, || None)).flatten().map(|text| format!("{TEXT}{text}"))
        } else {
            recording.capture::<String>(source, || None)
        };
        let Some(recorded) = recorded else { return Ok(()) };
        match recorded.strip_prefix(TEXT) {
            Some(text) => files::write_atomically(path, text.as_bytes()),
            None if let Some(text) = recorded.strip_prefix(NOT_TEXT) => {
                let parts = Vec::from_iter(text.split(char::REPLACEMENT_CHARACTER).map(str::as_bytes));
                files::write_atomically(path, &parts.join(&0xff))
            }
            None => files::remove(path),
        }
    }
}
