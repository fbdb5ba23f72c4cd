//! What the last frame did, for tools. Nothing is measured until one asks.

use crate::{graphics::RenderTarget, world::services::Caller};
use std::{
    cell::{Cell, RefCell},
    time::Duration,
};
use web_time::Instant;

/// What happened between the last two runs of the frame graph.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FrameReport {
    /// Each hook that ran.
    pub hooks: Vec<HookReport>,
    /// The passes, in the order that they ran.
    pub passes: Vec<PassReport>,
}

/// The cost of one hook of one type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HookReport {
    /// The type's name.
    pub owner: String,
    /// The hook's name.
    pub hook: &'static str,
    /// For all values of the type and all steps together, without the hooks that it caused.
    pub time: Duration,
}

/// One pass of the frame graph.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PassReport {
    /// Its name.
    pub name: String,
    /// What it drew into, or `None` for the screen.
    pub target: Option<RenderTarget>,
    /// The targets that it reads.
    pub inputs: Vec<RenderTarget>,
}

#[derive(Default)]
pub(crate) struct Profiler {
    pub(super) is_on: Cell<bool>,
    pub(super) last: RefCell<FrameReport>,
    times: RefCell<Vec<(Caller, Duration)>>,
    /// Spent in hooks that the running one has caused.
    nested: Cell<Duration>,
}

pub(super) struct Timing {
    started: Instant,
    nested_in_outer: Duration,
}

impl Profiler {
    pub(crate) fn is_on(&self) -> bool {
        self.is_on.get()
    }

    #[inline]
    pub(super) fn start(&self) -> Option<Timing> {
        self.is_on.get().then(|| Timing { started: Instant::now(), nested_in_outer: self.nested.take() })
    }

    #[cold]
    pub(super) fn stop(&self, timing: Timing, caller: Caller) {
        let whole = timing.started.elapsed();
        let own = whole.saturating_sub(self.nested.replace(timing.nested_in_outer + whole));
        let mut times = self.times.borrow_mut();
        match times.iter_mut().find(|(known, _)| *known == caller) {
            Some((_, time)) => *time += own,
            None => times.push((caller, own)),
        }
    }

    pub fn publish(&self, passes: impl FnOnce() -> Vec<PassReport>) {
        if self.is_on.get() {
            let describe =
                |(Caller { owner, hook }, time): (Caller, _)| HookReport { owner: owner.to_string(), hook, time };
            self.last.replace(FrameReport {
                hooks: self.times.take().into_iter().map(describe).collect(),
                passes: passes(),
            });
        }
    }
}
