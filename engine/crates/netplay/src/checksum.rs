//! What helps to find out why two machines disagree.

use engine::{
    Context, Result,
    plugin::{SavedWorld, Survey, files, fnv, host::Checksums},
    storage::Storage,
};
use std::{collections::BTreeSet, path::PathBuf};

/// It is the same on every system.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    fnv::extend(fnv::START, bytes)
}

/// A line for each field, so that `diff` finds the first that differs.
pub(super) fn write_fields(saved: &SavedWorld, step: u32, seat: Option<usize>, cx: &Context) -> Result<PathBuf> {
    let text = format!("after {step} steps\n{}", cx.with_asset_names(|| cx.list_values(saved, false)));
    let who = seat.map_or("spectator".into(), |seat| format!("player-{seat}"));
    let path = cx.get_service::<Storage>()?.folder().join(format!("desync-{who}.txt"));
    files::write_atomically(&path, text.as_bytes()).map(|()| path)
}

/// Names each field that the checksum cannot look into, once.
#[derive(Default)]
pub(super) struct UncheckedFields {
    named: BTreeSet<String>,
    /// A generic component is not registered, so it is known only once one has been added.
    known_types: Option<usize>,
}

impl UncheckedFields {
    pub fn warn_of_new(&mut self, cx: &Context) {
        let known_types = Some(cx.component_type_count());
        if std::mem::replace(&mut self.known_types, known_types) == known_types {
            return;
        }
        let new = Vec::from_iter(cx.unchecked_fields().into_iter().filter(|name| self.named.insert(name.clone())));
        if !new.is_empty() {
            let fields = new.join("`, `");
            log::warn!(
                "a desync would go unseen in the unchecked fields `{fields}`; give their types `#[stored]` or `Debug`"
            );
        }
    }
}
