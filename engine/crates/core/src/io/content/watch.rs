//! Notices that files have changed. Asking is simpler than being told, and sees an editor that saves by replacing.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};
use web_time::Instant;

pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A file that was written more recently than this may not be whole yet.
const QUIET_TIME: Duration = Duration::from_millis(200);

type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub(super) struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    changed: Option<Instant>,
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok()
}

impl Watch {
    /// Call it before reading, so that a write during the read is not missed.
    pub fn add(&mut self, path: &Path) {
        if cfg!(debug_assertions) {
            self.files.push((path.into(), stamp(path)));
        }
    }

    /// True once, when files have changed and then stayed as they are.
    pub fn has_settled(&mut self) -> bool {
        for (path, old) in &mut self.files {
            let new = stamp(path);
            if std::mem::replace(old, new) != new {
                self.changed = Some(Instant::now());
            }
        }
        self.changed.take_if(|changed| changed.elapsed() >= QUIET_TIME).is_some()
    }
}
