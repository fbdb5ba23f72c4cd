//! Work that has to wait until a hook returns, because the hook holds something that the work needs.

use super::{AnyHandle, Context};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

#[derive(Clone)]
pub(crate) enum Deferred {
    /// Run a new component's `initialize` and `load_content`.
    Start(AnyHandle),
    /// Run a component's `removed`, and drop it.
    Remove(AnyHandle),
    /// Give a component the transform that is waiting for it.
    Place(AnyHandle),
    /// Find out whether a transform that was read during a loan has changed in it.
    CheckLoan(AnyHandle),
    /// Call this until it returns true.
    Retry(Rc<dyn Fn(&Context) -> bool>),
    /// Run `initialize` and `attach` on services that were built late.
    StartServices,
}

#[derive(Default)]
pub(crate) struct DeferredQueue {
    /// `None` marks work that is done, while an outer hook may still be going through the list.
    pub work: RefCell<Vec<Option<Deferred>>>,
    /// Set while a loop over components has to stop after the current one: for deferred work, or to exit.
    pub interrupted: Cell<bool>,
}

impl DeferredQueue {
    pub fn push(&self, work: Deferred) {
        self.work.borrow_mut().push(Some(work));
        self.interrupted.set(true);
    }

    pub fn len(&self) -> usize {
        self.work.borrow().len()
    }
}
