//! Finding and changing components.

use super::Context;
use crate::{
    components::{AnyHandle, Handle, flag::*},
    game::Component,
    services::{Ref, RefMut},
};

/// Look-ups and walks pass over a component that is in use: running, or borrowed in a way that conflicts.
impl Context {
    /// The component that a handle names, unless it has been removed or is in use.
    pub fn get<C: Component>(&self, handle: Handle<C>) -> Option<Ref<'_, C>> {
        self.store.slot(handle.into())?.borrow(NOT_ATTACHED).map(Ref)
    }

    /// As [`get`](Self::get), to change it.
    pub fn get_mut<C: Component>(&self, handle: Handle<C>) -> Option<RefMut<'_, C>> {
        self.store.slot(handle.into())?.borrow_mut(NOT_ATTACHED).map(RefMut)
    }

    /// The first `C` that is not in use.
    pub fn get_component<C: Component>(&self) -> Option<Ref<'_, C>> {
        self.components().next()
    }

    /// As [`get_component`](Self::get_component), to change it.
    pub fn get_component_mut<C: Component>(&self) -> Option<RefMut<'_, C>> {
        self.components_mut().next()
    }

    /// Every `C` that is not in use, in the order added. Those added during the walk are left out.
    pub fn components<C: Component>(&self) -> impl Iterator<Item = Ref<'_, C>> {
        self.store.slots().filter_map(|slot| slot.borrow(NOT_ATTACHED).map(Ref))
    }

    /// As [`components`](Self::components), to change them.
    pub fn components_mut<C: Component>(&self) -> impl Iterator<Item = RefMut<'_, C>> {
        self.store.slots().filter_map(|slot| slot.borrow_mut(NOT_ATTACHED).map(RefMut))
    }

    /// The handle of every `C`, in use or not, in the order added.
    pub fn handles<C: Component>(&self) -> impl Iterator<Item = Handle<C>> {
        let attached = self.store.slots::<C>().filter(|slot| slot.flags.get() & NOT_ATTACHED == 0);
        attached.map(|slot| self.store.handle(slot.entry).cast())
    }

    /// The handle of every component of any type, in the order added. It has those that are still starting too.
    pub fn all_handles(&self) -> Vec<AnyHandle> {
        let mut handles: Vec<_> = self.store.handles().filter(|&handle| self.store.lacks(handle, REMOVED)).collect();
        handles.sort_unstable();
        handles
    }

    /// Calls `visit` with each of [`components`](Self::components) and its handle.
    pub fn for_each<C: Component>(&self, mut visit: impl FnMut(&C, Handle<C>)) {
        for slot in self.store.slots::<C>() {
            if let Some(component) = slot.borrow(NOT_ATTACHED) {
                visit(&component, self.store.handle(slot.entry).cast());
            }
        }
    }

    /// As [`for_each`](Self::for_each), to change them.
    pub fn for_each_mut<C: Component>(&self, mut visit: impl FnMut(&mut C, Handle<C>)) {
        for slot in self.store.slots::<C>() {
            if let Some(mut component) = slot.borrow_mut(NOT_ATTACHED) {
                visit(&mut component, self.store.handle(slot.entry).cast());
            }
        }
    }

    /// Whether the handle's component has started and has not been removed.
    pub fn has_component(&self, handle: impl Into<AnyHandle>) -> bool {
        self.store.lacks(handle.into(), NOT_ATTACHED)
    }

    /// Whether the component exists and is drawn.
    pub fn is_visible(&self, handle: impl Into<AnyHandle>) -> bool {
        self.store.lacks(handle.into(), REMOVED | HIDDEN)
    }

    /// An invisible component skips `draw`, and nothing else.
    pub fn set_visible(&self, handle: impl Into<AnyHandle>, visible: bool) {
        self.store.set_flag(handle.into(), HIDDEN, !visible);
    }

    /// Whether the component exists and is updated.
    pub fn is_enabled(&self, handle: impl Into<AnyHandle>) -> bool {
        self.store.lacks(handle.into(), REMOVED | DISABLED)
    }

    /// A disabled component skips `update`, `late_update` and `paused_update`, and nothing else.
    pub fn set_enabled(&self, handle: impl Into<AnyHandle>, enabled: bool) {
        self.store.set_flag(handle.into(), DISABLED, !enabled);
    }

    /// The component's place in the drawing order, if it exists.
    pub fn draw_order(&self, handle: impl Into<AnyHandle>) -> Option<i32> {
        let handle = handle.into();
        self.store.draw_order(handle).filter(|_| self.store.lacks(handle, REMOVED))
    }

    /// Lower numbers are drawn first, and ties in the order added. A change during `draw` shows in the next frame.
    pub fn set_draw_order(&self, handle: impl Into<AnyHandle>, order: i32) {
        self.store.set_draw_order(handle.into(), order);
    }
}
