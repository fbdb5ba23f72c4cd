//! The tasks, in the order started.

use super::task::{Mode, Task, Timing};
use crate::machine::{
    Call,
    turn::{Moment, NEVER},
};
use engine::{AnyHandle, Context, plugin::Scheduling};
use std::{any::TypeId, collections::BTreeSet};

/// The scripts of removed components are dropped once in so many steps, unless they are due sooner.
const STEPS_BETWEEN_SWEEPS: i64 = 64;

/// A type that a task may be listening for, with the task's owner and ID.
pub(super) type Listening = (TypeId, AnyHandle, u64);

#[derive(Default)]
pub(crate) struct List {
    /// Those that are over stay until `tidy`, so an index holds through a step.
    pub tasks: Vec<Task>,
    pub clock: Moment,
    pub last_id: u64,
    /// By task: when it is due. It is all that a step reads of one that sleeps.
    pub(super) wakes: Vec<i64>,
    over: usize,
    /// The `enabled_version` at which it was last decided which tasks stand still.
    checked_for: Option<u64>,
    pub(super) may_have_skips: bool,
    /// It is made when it is needed, and may have more than are listening.
    pub(super) listening: Option<BTreeSet<Listening>>,
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self::of(self.living().cloned().collect(), self.clock, self.last_id)
    }
}

impl List {
    pub fn of(tasks: Vec<Task>, clock: Moment, last_id: u64) -> Self {
        Self {
            wakes: tasks.iter().map(Task::wake).collect(),
            tasks,
            clock,
            last_id,
            may_have_skips: true,
            ..Self::default()
        }
    }

    pub fn living(&self) -> impl Iterator<Item = &Task> {
        self.tasks.iter().filter(|task| !task.is_over && task.frame.is_some())
    }

    pub fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// `None` once it is over.
    pub fn index_of(&self, id: u64) -> Option<usize> {
        self.tasks.binary_search_by_key(&id, |task| task.id).ok().filter(|&index| !self.tasks[index].is_over)
    }

    pub fn get(&self, id: u64) -> Option<&Task> {
        self.index_of(id).map(|index| &self.tasks[index])
    }

    pub fn start(&mut self, call: Call, owner: AnyHandle) -> u64 {
        let id = self.new_id();
        self.insert(Task::new(id, call, owner));
        id
    }

    pub(super) fn insert(&mut self, task: Task) {
        if !task.is_over {
            let index = self.tasks.partition_point(|other| other.id < task.id);
            self.wakes.insert(index, task.wake());
            self.tasks.insert(index, task);
        }
    }

    /// Adds a task that another awaits.
    pub(super) fn insert_callee(&mut self, mut task: Task, caller: usize) {
        let caller = &mut self.tasks[caller];
        caller.callees.push(task.id);
        task.caller = Some(caller.id);
        task.mode =
            Mode { runs_when_paused: task.mode.runs_when_paused || caller.mode.runs_when_paused, ..caller.mode };
        task.outer_owners = caller.owners().filter(|&owner| owner != task.owner).collect();
        self.insert(task);
    }

    /// The indices of a task and of all that it awaits, directly or not, in the order started.
    pub(super) fn family(&self, id: u64) -> Vec<usize> {
        let mut family = Vec::from_iter(self.index_of(id));
        let mut next = 0;
        while let Some(&index) = family.get(next) {
            family.extend(self.tasks[index].callees.iter().filter_map(|&callee| self.index_of(callee)));
            next += 1;
        }
        family.sort_unstable();
        family
    }

    /// The task that was started, and awaits this one.
    pub fn root_of(&self, id: u64) -> u64 {
        std::iter::successors(Some(id), |&id| self.get(id)?.caller).last().unwrap_or(id)
    }

    /// Ends a task, and those that it awaits.
    pub fn end(&mut self, id: u64) {
        let Some(index) = self.index_of(id) else { return };
        if let Some(caller) = self.tasks[index].caller.and_then(|caller| self.index_of(caller)) {
            self.tasks[caller].callees.retain(|&callee| callee != id);
        }
        if self.tasks[index].callees.is_empty() {
            return self.end_alone(index);
        }
        for index in self.family(id) {
            self.end_alone(index);
        }
    }

    fn end_alone(&mut self, index: usize) {
        self.tasks[index].is_over = true;
        self.tasks[index].frame = None;
        self.wakes[index] = NEVER;
        self.over += 1;
    }

    pub fn end_where(&mut self, should_end: impl Fn(&Task) -> bool) {
        for index in 0..self.tasks.len() {
            if !self.tasks[index].is_over && should_end(&self.tasks[index]) {
                self.end(self.tasks[index].id);
            }
        }
    }

    /// Takes a task back to its start, with the arguments that it had.
    pub(super) fn start_again(&mut self, index: usize) {
        for callee in self.tasks[index].callees.clone() {
            self.end(callee);
        }
        let task = &mut self.tasks[index];
        task.frame = task.frame.take().map(|frame| task.definition.copy_of(&*frame, 0));
        task.place = 0;
        task.timing = Timing::AT_START;
        self.wakes[index] = task.wake();
    }

    /// Has a task look at its wait in the next round.
    pub(super) fn make_due(&mut self, index: usize) {
        self.tasks[index].timing.needs.look_nanos = i64::MIN;
        self.wakes[index] = self.tasks[index].wake();
    }

    pub fn set_paused(&mut self, id: u64, is_paused: bool) {
        for index in self.family(id) {
            self.tasks[index].mode.is_paused = is_paused;
        }
        self.checked_for = None;
    }

    pub fn set_skipping(&mut self, id: u64, is_skipping: bool) {
        for index in self.family(id) {
            self.tasks[index].mode.is_skipping = is_skipping;
            if is_skipping {
                self.make_due(index);
            }
        }
        self.may_have_skips |= is_skipping;
    }

    /// The clock stops in a pause, so that a pause leaves no trace in the tasks that sit it out.
    pub(super) fn tick(&mut self, step: Moment, is_game_paused: bool) {
        if !is_game_paused {
            self.clock = self.clock.plus(step);
            return;
        }
        for (task, wake) in self.tasks.iter_mut().zip(&mut self.wakes) {
            if task.mode.runs_when_paused && task.place > 0 && task.timing.still_since.is_none() {
                task.timing.began = task.timing.began.minus(step);
                *wake = task.wake();
            }
        }
    }

    /// Stops the time of the tasks that must stand still, and lets that of the others go on. It changes nothing unless
    /// the world has, so doing it once more after a restore is harmless.
    pub(super) fn check_who_stands_still(&mut self, is_game_paused: bool, cx: &Context) {
        let key = Some(cx.enabled_version());
        if std::mem::replace(&mut self.checked_for, key) == key {
            return;
        }
        let last_step = if is_game_paused { self.clock } else { self.clock.minus(Moment::one_step(cx)) };
        for (task, wake) in self.tasks.iter_mut().zip(&mut self.wakes).filter(|(task, _)| task.place > 0) {
            match (task.timing.still_since, task.must_stand_still(false, cx)) {
                (None, true) if task.has_owners(cx) => task.timing.still_since = Some(last_step),
                (Some(since), false) => {
                    task.timing.began = task.timing.began.plus(last_step.minus(since));
                    task.timing.still_since = None;
                }
                _ => continue,
            }
            *wake = task.wake();
        }
    }

    /// After a round.
    pub(super) fn tidy(&mut self, is_game_paused: bool, cx: &Context) {
        if !is_game_paused && self.clock.steps % STEPS_BETWEEN_SWEEPS == 0 {
            self.end_where(|task| !task.has_owners(cx));
        }
        if self.over > self.tasks.len() / 4 {
            let mut kept = self.tasks.iter().map(|task| !task.is_over);
            self.wakes.retain(|_| kept.next() == Some(true));
            self.tasks.retain(|task| !task.is_over);
            self.over = 0;
            self.listening = None;
        }
    }
}
