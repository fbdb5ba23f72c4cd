//! Sums up a snapshot, so that two machines can tell whether they agree, and writes it out when they do not.

use crate::{
    Context, Result,
    base::{files, fnv},
    storage::Storage,
    world::SavedWorld,
};
use std::{fmt::Write, path::PathBuf};

/// It is the same on every system.
pub(super) fn hash(bytes: &[u8]) -> u64 {
    fnv::extend(fnv::START, bytes)
}

/// The order inside one field does not count, since a `HashMap` has another on each machine.
pub(super) fn checksum(saved: &SavedWorld, cx: &Context) -> u64 {
    let mut sum = 0_u64;
    cx.for_each_shared_field(saved, |_, text| {
        let parts = text.as_bytes().split(|byte| b",{}[]".contains(byte)).map(|part| hash(part.trim_ascii()));
        sum = hash(&parts.fold(sum, u64::wrapping_add).to_le_bytes());
    });
    sum
}

/// A line for each field, so that `diff` finds the first that differs.
pub(super) fn write_fields(saved: &SavedWorld, step: u32, seat: Option<usize>, cx: &Context) -> Result<PathBuf> {
    let mut text = format!("after {step} steps\n");
    cx.for_each_shared_field(saved, |name, value| {
        _ = (!value.is_empty()).then(|| writeln!(text, "{} = {value}", name()))
    });
    let who = seat.map_or("spectator".into(), |seat| format!("player-{seat}"));
    let path = cx.get_service::<Storage>()?.folder().join(format!("desync-{who}.txt"));
    files::write_atomically(&path, text.as_bytes()).map(|()| path)
}
