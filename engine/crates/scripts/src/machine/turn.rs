//! What a script is told when it is resumed, and what its waits ask for.

use super::Call;
use engine::{AnyHandle, Context, Error};
use engine_animation::plugin::SLACK;
use serde::{Deserialize, Serialize};
use std::{any::Any, time::Duration};

pub(crate) const NEVER: i64 = i64::MAX;
const SLACK_NANOS: i64 = SLACK.as_nanos() as i64;

/// A point in the scripts' time, or the span between two.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub nanos: i64,
    pub steps: i64,
}

impl Moment {
    /// The length of the step under way. It is never zero, so that what waits for the next step is due in it.
    pub fn one_step(cx: &Context) -> Self {
        Self { nanos: nanos_of(cx.time().elapsed()).max(1), steps: 1 }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self { nanos: self.nanos.wrapping_add(other.nanos), steps: self.steps.wrapping_add(other.steps) }
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self { nanos: self.nanos.wrapping_sub(other.nanos), steps: self.steps.wrapping_sub(other.steps) }
    }
}

#[inline]
pub(crate) fn nanos_of(time: Duration) -> i64 {
    time.as_nanos().try_into().unwrap_or(NEVER)
}

/// What passes from one wait to the next within a step, also between a script and its caller.
#[derive(Clone, Copy, Default)]
pub(crate) struct Carried {
    /// How long ago the last wait's time was up. The next begins then, so that a row of waits does not drift.
    pub late_nanos: i64,
    /// Whether an `until` has ended. The next one waits for another step, so that one press cannot end both.
    pub has_met_condition: bool,
}

/// The scripts of the game, as far as a wait needs them.
pub(crate) trait Roll {
    fn new_id(&self) -> u64;
    fn is_running(&self, id: u64, cx: &Context) -> bool;
}

pub(crate) enum Request {
    /// Runs a script for this one, with an ID and an owner.
    Call(u64, Call, AnyHandle),
    Cancel(u64),
    StopSkipping,
    /// Another turn at once, after the changes to the owner that had to wait for this one to end.
    LookAgain,
    /// The code has changed in a way that loading could not see.
    StartAgain,
    Fail(Error),
}

pub struct Turn<'a> {
    /// 0 at the start, and otherwise one more than the number of the wait.
    pub place: usize,
    pub(crate) cx: &'a Context,
    pub(crate) roll: &'a dyn Roll,
    pub(crate) step_nanos: i64,
    pub(crate) owner: AnyHandle,
    pub(crate) must_be_enabled: bool,
    pub(crate) is_skipping: bool,
    /// Since the wait began.
    pub(crate) waited: Moment,
    pub(crate) carried: Carried,
    /// The ID and the output of a script that it called, which has just returned.
    pub(crate) returned: Option<(u64, Box<dyn Any>)>,
    pub(crate) has_begun_wait: bool,
    pub(crate) needs: Needs,
    pub(crate) requests: Vec<Request>,
}

/// What the present wait needs in order to end.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Needs {
    /// To be looked at again, so long after it began.
    pub look_nanos: i64,
    /// Whether passing time brings it nearer, so that skipping does.
    pub time: bool,
    /// Whether it has a listener.
    pub news: bool,
}

impl Needs {
    pub const NOTHING: Self = Self { look_nanos: NEVER, time: false, news: false };
}

impl Turn<'_> {
    #[inline]
    pub(crate) fn begin_wait(&mut self, place: usize) {
        self.place = place;
        self.has_begun_wait = true;
        self.waited = Moment { nanos: self.carried.late_nanos, steps: 0 };
        self.needs = Needs::NOTHING;
    }

    #[inline]
    pub(crate) fn time_waited(&self) -> Duration {
        Duration::from_nanos(self.waited.nanos.max(0).cast_unsigned())
    }

    /// For what the rest of the game may change.
    #[inline]
    pub(crate) fn look_in_next_step<T>(&mut self) -> Option<T> {
        self.needs.look_nanos = 0;
        None
    }

    /// For what moves on in each step by itself.
    #[inline]
    pub(crate) fn go_on_in_next_step<T>(&mut self) -> Option<T> {
        self.needs.time = true;
        self.look_in_next_step()
    }

    /// Whether this time has passed since the wait began. If not, the script sleeps until it has.
    #[inline]
    pub(crate) fn has_waited(&mut self, nanos: i64) -> bool {
        let due = nanos.saturating_sub(SLACK_NANOS);
        let has_waited = self.waited.nanos >= due;
        if !has_waited {
            self.needs.time = true;
            self.needs.look_nanos = self.needs.look_nanos.min(due);
        }
        has_waited
    }

    /// Says that the wait was over this long after it began.
    #[inline]
    pub(crate) fn end_at(&mut self, nanos: i64) {
        let late = self.waited.nanos.saturating_sub(nanos);
        self.carried.late_nanos = if late < self.step_nanos - SLACK_NANOS { late } else { 0 };
    }

    /// For what a skip ends at once. That still counts as a step, so that a loop of such waits has an end.
    pub(crate) fn is_skipped(&mut self) -> bool {
        if self.is_skipping {
            self.go_on_in_next_step::<()>();
        }
        self.is_skipping && self.waited.steps > 0
    }

    /// Gives the ID of the new script.
    pub(crate) fn call(&mut self, call: Call, owner: AnyHandle) -> u64 {
        let id = self.roll.new_id();
        self.requests.push(Request::Call(id, call, owner));
        id
    }

    /// The output of a script that it called, if that has just returned.
    pub(crate) fn output_of<R: Any>(&mut self, id: u64) -> Option<R> {
        let (_, output) = self.returned.take_if(|(returned, _)| *returned == id)?;
        output.downcast().map(|output| *output).inspect_err(|_| self.requests.push(Request::StartAgain)).ok()
    }

    pub(crate) fn is_running(&self, id: u64) -> bool {
        let is_about_to_begin =
            self.requests.iter().any(|request| matches!(request, Request::Call(new, ..) if *new == id));
        is_about_to_begin || self.roll.is_running(id, self.cx)
    }
}
