//! Keeps what a step of a network match does outside the game from happening twice, or before the step is certain.
//!
//! It is per thread, since the logger has no other way to it. Outside a match each function just does the work.

use crate::Result;
use rustc_hash::FxBuildHasher;
use std::{
    cell::RefCell,
    hash::{BuildHasher, Hash},
};

/// Work that waits until its step is confirmed.
pub type Deferred = Box<dyn FnOnce() -> Result>;

/// The effects that recent steps have had outside the world, so that a corrected step does not repeat them.
#[derive(Default)]
pub struct Journal {
    step: u32,
    effects: Vec<Effect>,
    deferred: Vec<Deferred>,
}

struct Effect {
    step: u32,
    key: u64,
    /// Its step is being run again, and has not caused it again yet.
    is_unclaimed: bool,
}

thread_local! {
    static OPEN: RefCell<Option<Journal>> = const { RefCell::new(None) };
}

/// Whether a step of a match is running.
pub fn is_open() -> bool {
    OPEN.try_with(|open| open.borrow().is_some()).unwrap_or(false)
}

/// Does it, unless the steps that are being corrected did the same.
pub fn once(what: impl Hash, perform: impl FnOnce()) {
    if !is_open() {
        return perform();
    }
    let key = FxBuildHasher.hash_one(what);
    if OPEN.with_borrow_mut(|open| open.as_mut().is_some_and(|journal| journal.note_if_new(key))) {
        perform();
    }
}

/// Does it once every player's input for the step is known, and not at all if the step is corrected.
///
/// # Errors
///
/// If `work` is done at once, and fails.
pub fn when_confirmed(work: impl FnOnce() -> Result + 'static) -> Result {
    if !is_open() {
        return work();
    }
    OPEN.with_borrow_mut(|open| open.as_mut().map(|journal| journal.deferred.push(Box::new(work))));
    Ok(())
}

impl Journal {
    /// Gives what the step has put off.
    pub fn record(&mut self, step: u32, run: impl FnOnce()) -> Vec<Deferred> {
        let outer = OPEN.replace(Some(Self { step, ..std::mem::take(self) }));
        run();
        *self = OPEN.replace(outer).unwrap_or_default();
        std::mem::take(&mut self.deferred)
    }

    /// Says that the steps from this one on are about to run again.
    pub fn begin_correction(&mut self, first_step: u32) {
        self.effects.iter_mut().for_each(|effect| effect.is_unclaimed = effect.step >= first_step);
    }

    /// What was not caused again has been heard all the same, so it still counts if a later correction brings it back.
    pub fn end_correction(&mut self) {
        self.effects.iter_mut().for_each(|effect| effect.is_unclaimed = false);
    }

    /// False if a step that is being corrected has had this effect already.
    fn note_if_new(&mut self, key: u64) -> bool {
        if let Some(effect) = self.effects.iter_mut().find(|it| it.is_unclaimed && it.key == key) {
            effect.is_unclaimed = false;
            effect.step = self.step;
            return false;
        }
        self.effects.push(Effect { step: self.step, key, is_unclaimed: false });
        true
    }

    /// Drops the effects of the steps that can no longer be corrected.
    pub fn forget_before(&mut self, step: u32) {
        self.effects.retain(|effect| effect.step >= step);
    }
}
