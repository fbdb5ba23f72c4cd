//! Gives the tasks their turns.
//!
//! Those that are due run in the order started. A script that is called runs at once, and so does its caller when it
//! returns. Neighbours that are runs of one script share one fetch of its parameters.

use super::{Schedule, list::List, task::Task};
use crate::machine::{
    Batch, Definition, Frame, Outcome, Resume,
    turn::{Carried, Moment, Needs, Request, Turn},
};
use engine::{
    AnyHandle, Context, Error, Result,
    plugin::{Scheduling, Visits, type_name::TypeName},
};
use std::{any::Any, rc::Rc};

/// Ten minutes at the usual rate. A skip that would take more is of a script that has no end.
const MOST_SKIPPED_STEPS: u32 = 36_000;

/// A turn that comes before those of the tasks that are merely due.
#[derive(Default)]
struct Job {
    index: usize,
    carried: Carried,
    /// The ID and the output of the callee that has returned. The caller then goes on, even if it has just been disabled.
    returned: Option<(u64, Box<dyn Any>)>,
}

struct Round<'a> {
    schedule: &'a Schedule,
    cx: &'a Context,
    is_game_paused: bool,
    /// The last is first.
    jobs: Vec<Job>,
    /// Where to look for the next task that is due.
    cursor: usize,
    /// The first turn of the batch that is about to run.
    first: Option<Job>,
}

impl Schedule {
    /// The scripts' part of a step.
    pub(super) fn run_step(&self, is_game_paused: bool, cx: &Context) {
        self.list.borrow_mut().check_who_stands_still(is_game_paused, cx);
        let mut round = Round { schedule: self, cx, is_game_paused, jobs: Vec::new(), cursor: 0, first: None };
        round.run();
        if std::mem::take(&mut self.list.borrow_mut().may_have_skips) {
            round.run_skips();
        }
        self.list.borrow_mut().tidy(is_game_paused, cx);
    }

    /// Hands an event to the waits for it. A script goes on at once if it can, and otherwise when it is next due.
    pub(super) fn hear(&self, event: &dyn Any, receiver: Option<AnyHandle>, cx: &Context) {
        let listeners = self.list.borrow_mut().listeners(event.type_id(), receiver);
        // All get it first, so that none hears it in a wait that another's turn has led to.
        let takers = Vec::from_iter(listeners.into_iter().filter_map(|id| self.list.borrow_mut().offer(id, event)));
        for index in takers {
            let is_free = |task: &Task| !task.owners().any(|owner| cx.is_in_use(owner));
            if !self.is_busy.get() && is_free(&self.list.borrow().tasks[index]) {
                let jobs = vec![Job { index, ..Job::default() }];
                Round { schedule: self, cx, is_game_paused: cx.is_paused(), jobs, cursor: usize::MAX, first: None }
                    .run();
            }
        }
    }
}

impl Round<'_> {
    fn run(&mut self) {
        self.schedule.is_busy.set(true);
        while let Some((definition, runner)) = self.begin_batch() {
            let owner = TypeName((definition.owner)());
            self.cx.visit_as_hook(owner, definition.names[0], &mut |visits| runner(visits, self));
        }
        self.schedule.is_busy.set(false);
    }

    #[expect(clippy::type_complexity, reason = "it is named only here")]
    fn begin_batch(&mut self) -> Option<(&'static Definition, fn(&Visits<'_>, &mut dyn Batch) -> Result)> {
        let list = &mut *self.schedule.list.borrow_mut();
        while !self.cx.is_exiting() {
            let job = match self.jobs.pop() {
                Some(job) => job,
                None => {
                    let index = self.next_due(list)?;
                    self.cursor = index + 1;
                    Job { index, ..Job::default() }
                }
            };
            let task = &list.tasks[job.index];
            let stands_still = task.timing.still_since.is_some() || task.must_stand_still(self.is_game_paused, self.cx);
            if !task.has_owners(self.cx) {
                list.end(task.id);
            } else if let Some(frame) = task.frame.as_ref().filter(|_| job.returned.is_some() || !stands_still) {
                self.first = Some(job);
                return Some((task.definition, frame.runner()));
            }
        }
        None
    }

    #[inline]
    fn next_due(&self, list: &List) -> Option<usize> {
        let now = list.clock.nanos;
        let rest = list.wakes.get(self.cursor..)?;
        if *rest.first()? <= now {
            return Some(self.cursor);
        }
        // Without a branch for each, the compiler compares several at once.
        let passed =
            rest.chunks_exact(16).take_while(|wakes| !wakes.iter().fold(false, |any, &wake| any | (wake <= now)));
        let passed = passed.count() * 16;
        rest[passed..].iter().position(|&wake| wake <= now).map(|offset| self.cursor + passed + offset)
    }

    /// The next task that is due, if it can join the batch with no more checks than lending its owner makes.
    #[inline]
    fn next_of(&mut self, definition: &'static Definition, list: &List) -> Option<usize> {
        let index = self.next_due(list)?;
        let task = &list.tasks[index];
        let joins = std::ptr::eq(task.definition, definition)
            && task.outer_owners.is_empty()
            && !task.is_paused(self.is_game_paused);
        self.cursor = index + usize::from(joins);
        joins.then_some(index)
    }

    /// Lets a family's time pass at once, step by step, until it has ended or needs something other than time.
    fn run_skips(&mut self) {
        let list = &self.schedule.list;
        let is_skipping_root = |task: &&Task| task.mode.is_skipping && task.caller.is_none();
        let roots = Vec::from_iter(list.borrow().living().filter(is_skipping_root).map(|task| task.id));
        self.cursor = usize::MAX;
        for root in roots {
            let has_no_end = (0..MOST_SKIPPED_STEPS).all(|_| self.skip_step(root));
            let list = &mut *list.borrow_mut();
            if let Some(task) = list.get(root).filter(|_| has_no_end) {
                log::warn!(
                    "`{}` has not ended after {MOST_SKIPPED_STEPS} skipped steps, so it plays on",
                    task.definition
                );
                list.set_skipping(root, false);
            }
            list.may_have_skips |= list.get(root).is_some_and(|task| task.mode.is_skipping);
        }
    }

    /// False if time would not bring the family further.
    fn skip_step(&mut self, root: u64) -> bool {
        {
            let list = &mut *self.schedule.list.borrow_mut();
            let mut family = list.family(root);
            family.retain(|&index| {
                let task = &list.tasks[index];
                task.mode.is_skipping
                    && task.timing.still_since.is_none()
                    && !task.must_stand_still(self.is_game_paused, self.cx)
            });
            if self.cx.is_exiting() || !family.iter().any(|&index| list.tasks[index].timing.needs.time) {
                return false;
            }
            for index in family.into_iter().rev() {
                let task = &mut list.tasks[index];
                task.timing.began = task.timing.began.minus(Moment::one_step(self.cx));
                list.wakes[index] = task.wake();
                if list.wakes[index] <= list.clock.nanos {
                    self.jobs.push(Job { index, ..Job::default() });
                }
            }
        }
        self.run();
        true
    }

    /// What follows from a turn, other than that the task waits on.
    #[inline(never)]
    fn conclude(&mut self, list: &mut List, index: usize, outcome: Outcome, turn: &mut Turn<'_>) -> Result {
        let Task { id, definition, caller, is_over, .. } = list.tasks[index];
        let first_job = self.jobs.len();
        for request in turn.requests.drain(..) {
            match request {
                Request::Fail(error) => return Err(error),
                _ if is_over => {}
                Request::Call(callee, call, owner) => {
                    list.insert_callee(Task::new(callee, call, owner), index);
                    self.jobs.extend(list.index_of(callee).map(|index| Job {
                        index,
                        carried: turn.carried,
                        returned: None,
                    }));
                }
                Request::Cancel(callee) => list.end(callee),
                Request::LookAgain => self.jobs.push(Job { index, carried: turn.carried, returned: None }),
                Request::StopSkipping => list.set_skipping(list.root_of(id), false),
                Request::StartAgain => {
                    log::warn!("a script that `{definition}` awaits now returns another type, so it starts again");
                    list.start_again(index);
                }
            }
        }
        self.jobs[first_job..].reverse();
        match outcome {
            Outcome::Waiting => {}
            Outcome::NotRun => return self.refuse_wrong_owner(&list.tasks[index]),
            Outcome::Returned(output) => {
                list.end(id);
                match caller.map(|caller| list.index_of(caller).filter(|_| !is_over)) {
                    Some(caller) => {
                        self.jobs.extend(caller.map(|index| Job {
                            index,
                            carried: turn.carried,
                            returned: Some((id, output)),
                        }));
                    }
                    None => return output.downcast::<Result>().map_or(Ok(()), |result| *result),
                }
            }
        }
        Ok(())
    }

    fn refuse_wrong_owner(&self, task: &Task) -> Result {
        let wanted = (task.definition.owner)();
        match self.cx.reflect().type_of(task.owner) {
            Some(actual) if actual.type_name() != wanted => {
                let (wanted, handle) = (TypeName(wanted), task.owner);
                Err(Error::msg(format!("it was started on the `{actual}` {handle:?}; start it on a `{wanted}`")))
            }
            _ => Ok(()),
        }
    }
}

/// Takes a task's frame out, and tells the turn how things stand.
#[inline]
fn begin_turn(list: &mut List, index: usize, turn: &mut Turn<'_>) -> Option<Rc<dyn Frame>> {
    let task = &mut list.tasks[index];
    task.unshare();
    turn.place = task.place;
    turn.owner = task.owner;
    turn.is_skipping = task.mode.is_skipping;
    turn.waited = list.clock.minus(task.timing.began);
    turn.carried.has_met_condition |= task.timing.had_met_condition && turn.waited.steps == 0;
    turn.has_begun_wait = false;
    turn.needs = Needs::NOTHING;
    task.frame.take()
}

/// Notes what a task that has run waits for now.
#[inline]
fn note_wait(list: &mut List, index: usize, turn: &Turn<'_>) {
    let task = &mut list.tasks[index];
    if turn.has_begun_wait {
        task.place = turn.place;
        task.timing.began = list.clock.minus(turn.waited);
        task.timing.had_met_condition = turn.carried.has_met_condition;
    }
    let after_this_step = turn.waited.nanos.saturating_add(1);
    task.timing.needs = Needs { look_nanos: turn.needs.look_nanos.max(after_this_step), ..turn.needs };
    list.wakes[index] = task.wake();
    if turn.has_begun_wait && turn.needs.news {
        list.note_listeners(index);
    }
}

impl Batch for Round<'_> {
    fn run_each(&mut self, visits: &Visits<'_>, resume: Resume<'_>) -> Result {
        let Some(Job { mut index, carried, returned }) = self.first.take() else { return Ok(()) };
        let mut turn = Turn {
            place: 0,
            cx: self.cx,
            roll: self.schedule,
            step_nanos: Moment::one_step(self.cx).nanos,
            owner: AnyHandle::default(),
            must_be_enabled: returned.is_none(),
            is_skipping: false,
            waited: Moment::default(),
            carried,
            returned,
            has_begun_wait: false,
            needs: Needs::NOTHING,
            requests: Vec::new(),
        };
        let mut list = self.schedule.list.borrow_mut();
        let definition = list.tasks[index].definition;
        while let Some(mut frame) = begin_turn(&mut list, index, &mut turn) {
            drop(list);
            let outcome = resume(Rc::get_mut(&mut frame).expect("it has been unshared"), &mut turn)?;
            list = self.schedule.list.borrow_mut();
            if !list.tasks[index].is_over {
                list.tasks[index].frame = Some(frame);
                if matches!(outcome, Outcome::Waiting) {
                    note_wait(&mut list, index, &turn);
                }
            }
            if !matches!(outcome, Outcome::Waiting) || !turn.requests.is_empty() {
                self.conclude(&mut list, index, outcome, &mut turn)?;
            }
            if !self.jobs.is_empty() || visits.are_interrupted() || !turn.must_be_enabled {
                break;
            }
            let Some(next) = self.next_of(definition, &list) else { break };
            index = next;
            turn.carried = Carried::default();
        }
        Ok(())
    }
}
