//! One run of a script.

use crate::machine::{
    Call, Definition, Frame,
    slot::VisitListener,
    turn::{Moment, NEVER, Needs},
};
use engine::{AnyHandle, Context, plugin::Stepping};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A script that another awaits is a task of its own.
#[derive(Clone)]
pub(crate) struct Task {
    pub id: u64,
    pub definition: &'static Definition,
    /// Snapshots share it until it changes. It is out during its turn, and gone once the task is over.
    pub frame: Option<Rc<dyn Frame>>,
    pub is_over: bool,
    /// The default handle stands for the game or a service.
    pub owner: AnyHandle,
    /// The other components whose scripts wait for this one.
    pub outer_owners: Vec<AnyHandle>,
    pub caller: Option<u64>,
    pub callees: Vec<u64>,
    pub place: usize,
    pub timing: Timing,
    pub mode: Mode,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Timing {
    /// Of its wait. Standing still and skipping move it.
    pub began: Moment,
    /// Whether an `until` had ended in that step.
    pub had_met_condition: bool,
    pub needs: Needs,
    pub still_since: Option<Moment>,
}

impl Timing {
    pub const AT_START: Self = Self {
        began: Moment { nanos: 0, steps: 0 },
        had_met_condition: false,
        needs: Needs { look_nanos: i64::MIN, ..Needs::NOTHING },
        still_since: None,
    };
}

/// What a script passes on to those that it awaits.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Mode {
    pub is_paused: bool,
    pub is_skipping: bool,
    pub runs_when_paused: bool,
}

impl Task {
    pub fn new(id: u64, Call { definition, frame, runs_when_paused }: Call, owner: AnyHandle) -> Self {
        Self {
            id,
            definition,
            owner: if frame.is_of_component() { owner } else { AnyHandle::default() },
            is_over: frame.is_of_component() && owner == AnyHandle::default(),
            frame: Some(frame),
            outer_owners: Vec::new(),
            caller: None,
            callees: Vec::new(),
            place: 0,
            timing: Timing::AT_START,
            mode: Mode { runs_when_paused, ..Mode::default() },
        }
    }

    /// The components that it stops and stands still with.
    pub fn owners(&self) -> impl Iterator<Item = AnyHandle> {
        self.outer_owners.iter().copied().chain(self.component())
    }

    pub fn component(&self) -> Option<AnyHandle> {
        Some(self.owner).filter(|&owner| owner != AnyHandle::default())
    }

    pub fn has_owners(&self, cx: &Context) -> bool {
        self.owners().all(|owner| cx.exists(owner))
    }

    #[inline]
    pub fn is_paused(&self, is_game_paused: bool) -> bool {
        self.mode.is_paused || (is_game_paused && !self.mode.runs_when_paused)
    }

    pub fn must_stand_still(&self, is_game_paused: bool, cx: &Context) -> bool {
        self.is_paused(is_game_paused) || !self.owners().all(|owner| cx.is_enabled(owner))
    }

    /// When it is due.
    #[inline]
    pub fn wake(&self) -> i64 {
        let Timing { began, needs, still_since, .. } = &self.timing;
        if self.is_over || still_since.is_some() || needs.look_nanos == NEVER {
            return NEVER;
        }
        began.nanos.saturating_add(needs.look_nanos)
    }

    /// Makes the frame its own, so that it can be changed.
    #[inline]
    pub fn unshare(&mut self) {
        if let Some(frame) = &mut self.frame
            && Rc::strong_count(frame) > 1
        {
            *frame = self.definition.copy_of(&**frame, self.place);
        }
    }

    pub fn visit_listeners(&self, visit: VisitListener<'_>) {
        if let Some((frame, wait)) = self.frame.as_ref().zip(self.definition.wait_at(self.place)) {
            frame.slot(wait.kept[0].0).visit_listeners(visit);
        }
    }
}
