//! Which components a look-up may find, and what lending one means for its transform.

use super::Context;
use crate::{
    Error, ErrorKind,
    base::type_name::TypeName,
    world::{
        Component,
        components::{Handle, Slot, flag},
        deferred::Deferred,
        services::{Ref, RefMut},
    },
};
use std::{
    any::{Any, TypeId},
    rc::Rc,
};

impl Context {
    /// Whether a component has started, or its start is waiting: for a component that it has added, or for its adder.
    #[inline]
    pub(super) fn is_attached(&self, entry: u32, flags: u8) -> bool {
        flags & flag::NOT_ATTACHED == 0
            || (flags & flag::REMOVED == 0 && (self.is_adding(entry) || self.is_postponed(entry)))
    }

    #[cold]
    fn is_adding(&self, entry: u32) -> bool {
        !self.is_running(entry) && self.starting.borrow().contains(&self.world.components.handle(entry))
    }

    /// Whether the innermost hook is this component's.
    #[inline]
    pub(super) fn is_running(&self, entry: u32) -> bool {
        self.running_component.get() == Some(entry)
    }

    #[inline]
    fn is_ready_to_lend(&self, slot: Slot<'_>) -> bool {
        if slot.flags.get() & flag::NOT_ATTACHED == 0 {
            return true;
        }
        self.start_if_postponed(slot.entry);
        self.is_attached(slot.entry, slot.flags.get()) && !self.is_postponed(slot.entry)
    }

    #[inline]
    pub(super) fn lend<'a, C: Any>(&'a self, slot: Slot<'a>) -> Option<Ref<'a, C>> {
        if !self.is_ready_to_lend(slot) || self.is_running(slot.entry) {
            return None;
        }
        Some(Ref::of_component(slot.borrow()?, self.note_loan()))
    }

    #[inline]
    pub(super) fn lend_mut<'a, C: Any>(&'a self, slot: Slot<'a>) -> Option<RefMut<'a, C>> {
        if self.is_ready_to_lend(slot) { self.borrow_to_change(slot) } else { None }
    }

    /// A component or a part.
    #[inline]
    pub(super) fn borrow_to_change<'a, T: Any>(&'a self, slot: Slot<'a>) -> Option<RefMut<'a, T>> {
        let transform = slot.column.transform(slot.index);
        let value = slot.borrow_mut()?;
        if let Some(transform) = transform
            && self.world.components.motion.begin_loan(slot.entry, transform)
        {
            self.refuse_old_answer(slot.entry);
        }
        Some(RefMut::of_component(value, self.note_loan()))
    }

    /// Ends the game if a transform was asked for a borrowed component that its borrower has moved. False if it is
    /// still borrowed.
    pub(super) fn check_last_loan(&self, entry: u32) -> bool {
        let Some(transform) = self.world.components.stored_transform(entry) else { return false };
        if self.world.components.motion.begin_loan(entry, transform) {
            self.refuse_old_answer(entry);
        }
        true
    }

    #[cold]
    fn refuse_old_answer(&self, entry: u32) {
        let handle = self.world.components.handle(entry);
        let Some(at) = self.world.components.find(handle) else { return };
        let name = self.world.component_types[at.column].hooks.owner;
        let message = format!(
            "the place of the `{name}` {handle:?} was asked for while that was borrowed and moved, so the answer may \
             have missed the move; read its own field instead, as in `cx.parent_transform(handle) * component.at`"
        );
        self.fail(Error::new(ErrorKind::BusyComponent, message));
    }

    /// For a look-up that has found nothing. It speaks once for each type, and not of a component that looks for its like.
    #[cold]
    pub(super) fn warn_if_all_in_use<C: Component>(&self) {
        let mut slots = self.world.components.slots::<C>();
        let is_busy = slots.any(|slot| self.is_attached(slot.entry, slot.flags.get()) && !self.is_running(slot.entry));
        if is_busy && self.reported_busy.borrow_mut().insert(TypeId::of::<C>()) {
            log::warn!(
                "`{}::{}` finds no `{}`, because it is in use; drop the borrow first, or write the look-up in the \
                 body of `initialize`, which then waits for it",
                self.running.get().owner,
                self.running.get().hook,
                TypeName::of::<C>()
            );
        }
    }

    /// Changes a component now, or when the running hook returns if it is in use or has not started.
    pub(crate) fn change_when_free<C: Component>(&self, handle: Handle<C>, change: impl Fn(&mut C) + 'static) {
        let try_change = move |cx: &Context| match cx.get_mut(handle) {
            Some(mut component) => {
                change(&mut component);
                true
            }
            None => !cx.exists(handle.into()) || cx.world.components.slot::<C>(handle.into()).is_none(),
        };
        if !try_change(self) {
            self.world.deferred.push(Deferred::Retry(Rc::new(try_change)));
        }
    }
}
