//! A start or a removal whose hook looks up a borrowed component waits until the borrow has ended.

use super::Context;
use crate::world::{
    components::{Address, AnyHandle},
    hooks::{HookFn, LookUp},
};
use rustc_hash::FxHashMap;
use std::cell::{Ref, RefCell};

#[derive(Default)]
pub(super) struct Postponed {
    /// It is borrowed for as long as any component is, which spares most starts a search.
    any_loan: RefCell<()>,
    /// Each start that waits, and the component whose own start was under way then.
    starts: RefCell<FxHashMap<AnyHandle, Option<AnyHandle>>>,
}

impl Context {
    /// Whoever borrows a component keeps this as long as the borrow.
    #[inline]
    pub(crate) fn note_loan(&self) -> Ref<'_, ()> {
        self.postponed.any_loan.borrow()
    }

    pub(crate) fn has_loans(&self) -> bool {
        self.postponed.any_loan.try_borrow_mut().is_err()
    }

    /// Whether the hook would miss a component because that is borrowed.
    pub(super) fn would_miss_component(&self, hook: &HookFn) -> bool {
        let store = &self.world.components;
        let would_miss = |look_up: &LookUp| match *look_up {
            LookUp::Any => true,
            LookUp::Of { component, changes } => {
                store.column_of(component).is_some_and(|column| store.column(column).refuses_a_borrow(changes))
            }
        };
        !hook.look_ups.is_empty() && self.has_loans() && hook.look_ups.iter().any(would_miss)
    }

    /// True if the start has to wait: for a component that its hooks look up, or for a parent that may be moving.
    pub(super) fn postpone_start<'a>(&self, at: Address, mut hooks: impl Iterator<Item = &'a HookFn>) -> bool {
        if !self.has_loans() {
            return false;
        }
        let store = &self.world.components;
        let must_wait = hooks.any(|hook| self.would_miss_component(hook)) || store.is_under_borrowed_transform(at);
        if must_wait {
            let handle = store.handle(store.column(at.column).entry(at.index));
            self.postponed.starts.borrow_mut().insert(handle, self.starting.borrow().last().copied());
        }
        must_wait
    }

    pub(super) fn forget_postponed(&self, handle: AnyHandle) {
        let mut starts = self.postponed.starts.borrow_mut();
        if !starts.is_empty() {
            starts.remove(&handle);
        }
    }

    /// Whether the component's start is waiting for the code that is running. For that code it counts as added. For
    /// the starts of those that were added before it, it does not.
    #[cold]
    pub(super) fn is_postponed(&self, entry: u32) -> bool {
        let starts = self.postponed.starts.borrow();
        starts.get(&self.world.components.handle(entry)) == Some(&self.starting.borrow().last().copied())
    }

    /// The adder wants the component itself, so its start cannot wait any longer.
    #[cold]
    pub(super) fn start_if_postponed(&self, entry: u32) {
        let store = &self.world.components;
        if self.is_postponed(entry)
            && let Some(at) = store.find(store.handle(entry))
            && self.can_start(at)
        {
            self.start_component(at);
        }
    }
}
