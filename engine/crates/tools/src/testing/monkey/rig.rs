//! What all the games of one run share.

use super::{
    Monkey,
    finding::{Failure, Finding},
    progress::{Progress, SharedProgress},
    script::Script,
};
use engine::plugin::platform::PlatformEvent;
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    sync::MutexGuard,
};

pub(super) struct Rig<G> {
    pub monkey: Monkey<G>,
    progress: SharedProgress,
    /// In all games together.
    pub steps: Cell<u64>,
    pub games_started: Cell<u64>,
    /// What could not be done and why, by topic, so that each is told once.
    pub skipped: RefCell<BTreeMap<String, String>>,
    /// Whether to keep values and not only their checksums, so that a difference can be named.
    pub keeps_values: Cell<bool>,
    pub is_shrinking: Cell<bool>,
}

impl<G> Rig<G> {
    pub fn new(monkey: Monkey<G>, progress: SharedProgress) -> Self {
        Self {
            monkey,
            progress,
            steps: Cell::new(0),
            games_started: Cell::new(0),
            skipped: RefCell::default(),
            keeps_values: Cell::new(false),
            is_shrinking: Cell::new(false),
        }
    }

    /// If the watchdog has given this thread up, the thread ends here.
    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        let progress = self.progress.lock();
        if progress.is_given_up && !std::thread::panicking() {
            drop(progress);
            std::panic::resume_unwind(Box::new("the step came back after the monkey had given up"));
        }
        progress
    }

    pub fn begin_step(&self, events: &[PlatformEvent]) {
        self.steps.set(self.steps.get() + 1);
        let mut progress = self.progress();
        progress.beats += 1;
        progress.is_slow_work = false;
        progress.script.push_frame(events);
    }

    pub fn begin_slow_work(&self) {
        let mut progress = self.progress();
        progress.beats += 1;
        progress.is_slow_work = true;
    }

    /// The input that has led the current game to where it is.
    pub fn script(&self) -> Script {
        self.progress().script.share()
    }

    pub fn set_script(&self, script: &Script) {
        self.progress().script.clone_from(script);
    }

    pub fn note_skipped(&self, topic: &str, describe: impl FnOnce() -> String) {
        self.skipped.borrow_mut().entry(topic.into()).or_insert_with(describe);
    }

    /// The finding, with what led to it.
    pub fn failure(&self, finding: Finding) -> Failure {
        let failure = Failure::new(finding, self.progress().case());
        self.progress().trial = None;
        failure
    }
}
