//! Lets a plugin run code on components of its choice, as if that were a hook of theirs.

use super::{
    fetch::{Fetch, HookArgs},
    round::Running,
};
use crate::{
    Result,
    base::type_name::TypeName,
    world::{
        AnyHandle, Component, Context, Ref, RefMut,
        components::{Lending, Slot, flag},
        services::Caller,
    },
};
use std::any::TypeId;

/// Lends components one after another. Each counts as the running one until the next is lent.
pub struct Visits<'c> {
    cx: &'c Context,
    running: Running<'c>,
    lending: Lending<'c>,
}

impl Context {
    pub(crate) fn visit_as_hook(
        &self,
        owner: TypeName,
        hook: &'static str,
        work: &mut dyn FnMut(&Visits<'_>) -> Result,
    ) {
        self.run_hook(Caller { owner, hook }, || {
            work(&Visits { cx: self, running: Running::new(self), lending: self.store().motion.begin_lending() })
        });
    }
}

impl<'c> Visits<'c> {
    /// The running game.
    #[inline]
    pub fn cx(&self) -> &'c Context {
        self.cx
    }

    /// Whether the visits have to end, so that the engine can do what was put off, or exit.
    #[inline]
    pub fn are_interrupted(&self) -> bool {
        self.cx.interrupted().get()
    }

    /// `None` if it is gone, in use or of another type, or if it is disabled and `must_be_enabled`.
    #[inline]
    pub fn component<C: Component>(&self, handle: AnyHandle, must_be_enabled: bool) -> Option<Ref<'c, C>> {
        let lent = self.enter(handle, TypeId::of::<C>(), must_be_enabled)?.borrow()?;
        Some(Ref::of_component(lent, self.cx.note_loan()))
    }

    /// As [`component`](Self::component), to change it.
    #[inline]
    pub fn component_mut<C: Component>(&self, handle: AnyHandle, must_be_enabled: bool) -> Option<RefMut<'c, C>> {
        let lent = self.enter(handle, TypeId::of::<C>(), must_be_enabled)?.borrow_mut()?;
        Some(RefMut::of_component(lent, self.cx.note_loan()))
    }

    #[inline]
    fn enter(&self, handle: AnyHandle, id: TypeId, must_be_enabled: bool) -> Option<Slot<'c>> {
        let skipped = flag::NOT_ATTACHED | if must_be_enabled { flag::NOT_UPDATED } else { 0 };
        let slot = self.cx.store().any_slot(handle)?;
        if slot.flags.get() & skipped != 0 || !slot.column.holds(id) {
            return None;
        }
        self.running.set(slot.entry);
        if let Some(transform) = slot.column.transform(slot.index) {
            self.lending.lend(slot.entry, transform);
        }
        Some(slot)
    }

    /// The parameters of a call on this owner.
    ///
    /// # Errors
    ///
    /// If one of them is asked for twice.
    #[doc(hidden)]
    #[inline]
    pub fn parameters<'a, F: Fetch>(guard: &'a mut F::Guard<'_>, owner: AnyHandle) -> Result<F::Item<'a>> {
        F::item(guard, &mut HookArgs { entry: owner.entry, ..HookArgs::default() })
    }
}

opaque_debug!(Visits<'c>);
