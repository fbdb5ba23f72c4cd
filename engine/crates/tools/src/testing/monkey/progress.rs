//! What the playing thread tells its watchdog.

use super::{
    Disturbance,
    script::{Case, Frame, Script},
};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How far the playing thread has come.
#[derive(Default)]
pub(super) struct Progress {
    /// It includes the frame that is running.
    pub script: Script,
    /// The trial under way: what it does, after how many frames, and the frames that it then plays.
    pub trial: Option<(Disturbance, usize, Arc<[Frame]>)>,
    /// Whether that trial is past the run that it leaves alone.
    pub has_first_run_ended: bool,
    /// It grows whenever a piece of work begins.
    pub beats: u64,
    pub is_slow_work: bool,
    pub is_given_up: bool,
}

impl Progress {
    pub fn case(&self) -> Case {
        let mut frames = self.script.to_frames();
        match &self.trial {
            Some((disturbance, start, segment)) if frames.len() >= *start => {
                frames.truncate(*start);
                frames.extend_from_slice(segment);
                Case { frames, disturbance: Some((*disturbance, *start)) }
            }
            _ => Case { frames, disturbance: None },
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct SharedProgress(Arc<Mutex<Progress>>);

impl SharedProgress {
    pub fn lock(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
