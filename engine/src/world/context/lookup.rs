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
use std::{any::TypeId, rc::Rc};

impl Context {
    /// Whether a component has started, or its start is waiting for a component that it has added.
    #[inline]
    pub(super) fn is_attached(&self, entry: u32, flags: u8) -> bool {
        flags & flag::NOT_ATTACHED == 0 || (flags & flag::REMOVED == 0 && self.is_adding(entry))
    }

    #[cold]
    fn is_adding(&self, entry: u32) -> bool {
        !self.is_running(entry) && self.starting.borrow().contains(&self.world.components.handle(entry))
    }

    /// Whether the innermost hook is this component's.
    #[inline]
    fn is_running(&self, entry: u32) -> bool {
        self.running_component.get() == Some(entry)
    }

    #[inline]
    pub(super) fn lend<'a, C>(&self, slot: &'a Slot<C>) -> Option<Ref<'a, C>> {
        if !self.is_attached(slot.entry, slot.flags.get()) || self.is_running(slot.entry) {
            return None;
        }
        slot.borrow(0).map(Ref)
    }

    #[inline]
    pub(super) fn lend_mut<'a, C: Component>(&self, slot: &'a Slot<C>) -> Option<RefMut<'a, C>> {
        if !self.is_attached(slot.entry, slot.flags.get()) {
            return None;
        }
        let component = slot.borrow_mut(0)?;
        if let Some(field) = C::__TRANSFORM {
            let transform = *(field.get)(&component);
            if self.world.components.motion.begin_loan(slot.entry, transform) {
                self.refuse_old_answer(slot.entry);
            }
        }
        Some(RefMut(component))
    }

    /// Ends the game if `transform` was asked for a borrowed component that its borrower has moved. False if it is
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
            "`cx.transform` was asked for the `{name}` {handle:?} while that was borrowed and moved, so it could not \
             see the move; read the borrowed component's own field instead"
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
                "`{}::{}` finds no `{}`, because it is in use; to be found by what it adds, its hook must take `&self`, \
                 and the look-up must not be `_mut`",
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
