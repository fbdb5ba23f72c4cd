//! The snapshots that a game has asked for, to undo and redo its moves.

use super::budget::{Budget, Held};
use crate::{Context, Error, Result};
use std::collections::VecDeque;

#[derive(Clone, Copy)]
pub(super) enum CheckpointRequest {
    Add,
    /// To the checkpoint that is so many after the current one.
    Go(isize),
    Forget,
    /// Leaves only one, of the world as it is, if there were any. The others are of a game that a load has ended.
    StartAnew,
}

/// The checkpoints that a game can go to.
#[derive(Clone, Default)]
pub struct CheckpointList {
    /// Oldest first.
    all: VecDeque<Held>,
    /// How many come after the one that was added or gone to last.
    undone: usize,
}

/// What a rewind needs to take back a change of the list.
struct Edit {
    /// The first moment of the history that has the change.
    step: u64,
    undone_before: usize,
    /// From the end of the list.
    removed: Vec<Held>,
    has_added: bool,
}

pub(super) struct Checkpoints {
    list: CheckpointList,
    /// Oldest first. What they hold is on the budget too.
    edits: VecDeque<Edit>,
    budget: Budget,
}

impl Checkpoints {
    pub fn new(most_bytes: usize) -> Self {
        Self { list: CheckpointList::default(), edits: VecDeque::new(), budget: Budget::new(most_bytes) }
    }

    /// How many there are before the current one, and after it.
    pub fn counts(&self) -> [usize; 2] {
        [self.list.all.len().saturating_sub(self.list.undone + 1), self.list.undone]
    }

    /// True if the world has gone to a checkpoint.
    pub fn serve(&mut self, request: CheckpointRequest, step: u64, cx: &mut Context) -> Result<bool> {
        let count = self.list.all.len();
        match request {
            CheckpointRequest::Add => self.add(self.list.undone, step, cx)?,
            CheckpointRequest::Go(distance) => return self.go(distance, step, cx),
            CheckpointRequest::Forget => self.edit(count, None, step),
            CheckpointRequest::StartAnew if count > 0 => {
                self.edit(count, None, step);
                self.add(0, step, cx)?;
            }
            CheckpointRequest::StartAnew => {}
        }
        Ok(false)
    }

    fn add(&mut self, replaced: usize, step: u64, cx: &mut Context) -> Result {
        cx.refuse_in_match()?;
        let checkpoint = self.budget.take_snapshot(cx)?;
        self.edit(replaced, Some(checkpoint), step);
        // What only a rewind could bring back goes first.
        while self.budget.is_exceeded(0) {
            if let Some(edit) = self.edits.iter().find(|edit| !edit.removed.is_empty()) {
                self.keep_edits_after(edit.step);
            } else if self.list.all.len() > 1 {
                self.list.all.pop_front().into_iter().for_each(|oldest| self.budget.release(oldest));
            } else {
                break;
            }
        }
        self.budget.drop_released();
        Ok(())
    }

    fn edit(&mut self, removed: usize, added: Option<Held>, step: u64) {
        let removed = self.list.all.drain(self.list.all.len() - removed..).collect();
        let undone_before = std::mem::take(&mut self.list.undone);
        self.edits.push_back(Edit { step, undone_before, removed, has_added: added.is_some() });
        self.list.all.extend(added);
    }

    /// False if there is none in that place.
    fn go(&mut self, distance: isize, step: u64, cx: &mut Context) -> Result<bool> {
        cx.refuse_in_match()?;
        let Some(last) = self.list.all.len().checked_sub(1) else {
            return Err(Error::msg("there is no checkpoint; call `timeline.checkpoint()` when a level starts"));
        };
        let Some(undone) = self.list.undone.checked_add_signed(-distance).filter(|&undone| undone <= last) else {
            return Ok(false);
        };
        cx.travel_to(&self.list.all[last - undone].world)?;
        self.edit(0, None, step);
        self.list.undone = undone;
        Ok(true)
    }

    /// Makes the list what it was at a moment of the history, but for those that memory had no room for.
    pub fn rewind_to(&mut self, step: u64) {
        while let Some(edit) = self.edits.pop_back_if(|edit| edit.step > step) {
            self.list.all.pop_back_if(|_| edit.has_added).into_iter().for_each(|added| self.budget.release(added));
            self.list.all.extend(edit.removed);
            self.list.undone = edit.undone_before.min(self.list.all.len().saturating_sub(1));
        }
        self.budget.drop_released();
    }

    /// For when no rewind can lead to a moment before this one.
    pub fn keep_edits_after(&mut self, step: u64) {
        while let Some(edit) = self.edits.pop_front_if(|edit| edit.step <= step) {
            edit.removed.into_iter().for_each(|removed| self.budget.release(removed));
        }
        self.budget.drop_released();
    }

    pub fn list(&self) -> &CheckpointList {
        &self.list
    }

    /// No rewind takes this back.
    pub fn set_list(&mut self, list: CheckpointList) {
        list.all.iter().for_each(|held| self.budget.pay_for(held));
        std::mem::replace(&mut self.list, list).all.into_iter().for_each(|held| self.budget.release(held));
        self.keep_edits_after(u64::MAX);
    }
}
