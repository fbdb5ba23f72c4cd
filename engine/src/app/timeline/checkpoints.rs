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
}

pub(super) struct Checkpoints {
    /// Oldest first.
    all: VecDeque<Held>,
    /// The one that was added or gone to last.
    current: usize,
    budget: Budget,
}

impl Checkpoints {
    pub fn new(most_bytes: usize) -> Self {
        Self { all: VecDeque::new(), current: 0, budget: Budget::new(most_bytes) }
    }

    /// How many there are before the current one, and after it.
    pub fn counts(&self) -> [usize; 2] {
        [self.current, self.all.len().saturating_sub(self.current + 1)]
    }

    pub fn add(&mut self, cx: &mut Context) -> Result {
        cx.refuse_in_match()?;
        let checkpoint = self.budget.take_snapshot(cx)?;
        self.forget_from(self.current + 1);
        self.all.push_back(checkpoint);
        while self.budget.is_exceeded(0)
            && self.all.len() > 1
            && let Some(oldest) = self.all.pop_front()
        {
            self.budget.release(oldest);
        }
        self.budget.drop_released();
        self.current = self.all.len() - 1;
        Ok(())
    }

    /// False if there is none in that place.
    pub fn go(&mut self, distance: isize, cx: &mut Context) -> Result<bool> {
        cx.refuse_in_match()?;
        if self.all.is_empty() {
            return Err(Error::msg("there is no checkpoint; call `timeline.checkpoint()` when a level starts"));
        }
        let Some(place) = self.current.checked_add_signed(distance).filter(|&place| place < self.all.len()) else {
            return Ok(false);
        };
        cx.travel_to(&self.all[place].world)?;
        self.current = place;
        Ok(true)
    }

    pub fn forget(&mut self) {
        self.forget_from(0);
        self.budget.drop_released();
        self.current = 0;
    }

    fn forget_from(&mut self, first: usize) {
        for held in self.all.drain(first.min(self.all.len())..) {
            self.budget.release(held);
        }
    }
}
