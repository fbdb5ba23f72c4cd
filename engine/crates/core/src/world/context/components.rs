//! Finding and changing components.

use super::{Context, Group};
use crate::{
    Error, ErrorKind, Result,
    base::type_name::TypeName,
    world::{
        Component,
        components::{AnyHandle, Handle, Switch, flag::*},
        services::{Ref, RefMut},
    },
};
use std::any::TypeId;

/// Look-ups and walks pass over a component that is in use: running, or borrowed in a way that conflicts. A new
/// component's `initialize` still finds its adder: see [`add_component`](Self::add_component).
impl Context {
    /// The component that a handle names, unless it has been removed or is in use.
    pub fn get<C: Component>(&self, handle: Handle<C>) -> Option<Ref<'_, C>> {
        self.lend(self.world.components.slot::<C>(handle.into())?)
    }

    /// As [`get`](Self::get), to change it.
    pub fn get_mut<C: Component>(&self, handle: Handle<C>) -> Option<RefMut<'_, C>> {
        self.lend_mut(self.world.components.slot::<C>(handle.into())?)
    }

    /// As [`get`](Self::get), but returns an error that says why the component is unavailable.
    ///
    /// # Errors
    ///
    /// [`BusyComponent`](ErrorKind::BusyComponent) if it is in use or has not started yet, and
    /// [`MissingComponent`](ErrorKind::MissingComponent) if it has been removed or is of another type.
    pub fn try_get<C: Component>(&self, handle: Handle<C>) -> Result<Ref<'_, C>> {
        self.get(handle).ok_or_else(|| self.unavailable(handle.into(), TypeId::of::<C>(), TypeName::of::<C>()))
    }

    /// As [`try_get`](Self::try_get), to change it.
    ///
    /// # Errors
    ///
    /// As for [`try_get`](Self::try_get).
    pub fn try_get_mut<C: Component>(&self, handle: Handle<C>) -> Result<RefMut<'_, C>> {
        self.get_mut(handle).ok_or_else(|| self.unavailable(handle.into(), TypeId::of::<C>(), TypeName::of::<C>()))
    }

    #[cold]
    fn unavailable(&self, handle: AnyHandle, id: TypeId, name: TypeName) -> Error {
        let store = &self.world.components;
        let (kind, state) = match store.find(handle).filter(|_| self.exists(handle)) {
            None => (ErrorKind::MissingComponent, "has been removed, or was never added".into()),
            Some(at) if store.column_of(id) != Some(at.column) => {
                let actual = self.world.component_types[at.column].hooks.owner;
                (ErrorKind::MissingComponent, format!("is really a `{actual}`; cast the handle to that type"))
            }
            Some(_) if !self.has_component(handle) => {
                (ErrorKind::BusyComponent, "has not started yet; ask once its `initialize` has returned".into())
            }
            Some(_) => (
                ErrorKind::BusyComponent,
                "is in use: one of its hooks is running, or it is borrowed; use that reference, or drop it first"
                    .into(),
            ),
        };
        Error::new(kind, format!("the `{name}` {handle:?} {state}"))
    }

    /// The first `C` that is not in use.
    pub fn get_component<C: Component>(&self) -> Option<Ref<'_, C>> {
        let found = self.components().next();
        if found.is_none() {
            self.warn_if_all_in_use::<C>();
        }
        found
    }

    /// As [`get_component`](Self::get_component), to change it.
    pub fn get_component_mut<C: Component>(&self) -> Option<RefMut<'_, C>> {
        let found = self.components_mut().next();
        if found.is_none() {
            self.warn_if_all_in_use::<C>();
        }
        found
    }

    /// Every `C` that is not in use, in the order added. Those added during the walk are left out.
    pub fn components<C: Component>(&self) -> impl Iterator<Item = Ref<'_, C>> {
        self.world.components.slots::<C>().filter_map(|slot| self.lend(slot))
    }

    /// As [`components`](Self::components), to change them.
    pub fn components_mut<C: Component>(&self) -> impl Iterator<Item = RefMut<'_, C>> {
        self.world.components.slots::<C>().filter_map(|slot| self.lend_mut(slot))
    }

    /// The handle of every `C`, in use or not, in the order added.
    pub fn handles<C: Component>(&self) -> impl Iterator<Item = Handle<C>> {
        let attached = self.world.components.slots::<C>().filter(|slot| self.is_attached(slot.entry, slot.flags.get()));
        attached.map(|slot| self.world.components.handle(slot.entry).cast())
    }

    /// The handle of every component of any type, in the order added. It has those that are still starting too,
    /// but no groups.
    pub fn all_handles(&self) -> Vec<AnyHandle> {
        let store = &self.world.components;
        let is_listed = |&handle: &AnyHandle| self.exists(handle) && store.slot::<Group>(handle).is_none();
        let mut handles = Vec::from_iter(store.handles().filter(is_listed));
        handles.sort_unstable();
        handles
    }

    /// Calls `visit` with each of [`components`](Self::components) and its handle.
    pub fn for_each<C: Component>(&self, mut visit: impl FnMut(&C, Handle<C>)) {
        for slot in self.world.components.slots::<C>() {
            if let Some(component) = self.lend(slot) {
                visit(&component, self.world.components.handle(slot.entry).cast());
            }
        }
    }

    /// As [`for_each`](Self::for_each), to change them.
    pub fn for_each_mut<C: Component>(&self, mut visit: impl FnMut(&mut C, Handle<C>)) {
        for slot in self.world.components.slots::<C>() {
            if let Some(mut component) = self.lend_mut(slot) {
                visit(&mut component, self.world.components.handle(slot.entry).cast());
            }
        }
    }

    /// Converts the handle to a typed one, if its component is a `C` and still exists. It works while the component is
    /// in use.
    pub fn downcast<C: Component>(&self, handle: AnyHandle) -> Option<Handle<C>> {
        let is_a_c = self.reflect().type_of(handle).is_some_and(|it| it.id() == std::any::TypeId::of::<C>());
        (is_a_c && self.has_component(handle)).then(|| handle.cast())
    }

    /// Whether the handle's component has started and has not been removed.
    pub fn has_component(&self, handle: impl Into<AnyHandle>) -> bool {
        let handle = handle.into();
        let store = &self.world.components;
        store
            .find(handle)
            .is_some_and(|at| self.is_attached(handle.entry, store.column(at.column).flags(at.index).get()))
    }

    /// As `has_component`, but one that is still starting counts.
    pub(crate) fn exists(&self, handle: AnyHandle) -> bool {
        self.world.components.has_none_of(handle, REMOVED)
    }

    /// Whether the component exists and is drawn: neither it nor a parent is hidden.
    pub fn is_visible(&self, handle: impl Into<AnyHandle>) -> bool {
        self.world.components.has_none_of(handle.into(), REMOVED | Switch::Visible.any_off())
    }

    /// The component's own [`set_visible`](Self::set_visible) setting, ignoring its parents.
    pub fn is_visible_itself(&self, handle: impl Into<AnyHandle>) -> bool {
        self.world.components.has_none_of(handle.into(), REMOVED | Switch::Visible.own_off())
    }

    /// An invisible component skips `draw`, and so do its children. They keep their own setting for later.
    pub fn set_visible(&self, handle: impl Into<AnyHandle>, visible: bool) {
        self.world.components.set_switch(handle.into(), Switch::Visible, visible);
    }

    /// Whether the component exists and is updated: neither it nor a parent is disabled.
    pub fn is_enabled(&self, handle: impl Into<AnyHandle>) -> bool {
        self.world.components.has_none_of(handle.into(), REMOVED | Switch::Enabled.any_off())
    }

    /// The component's own [`set_enabled`](Self::set_enabled) setting, ignoring its parents.
    pub fn is_enabled_itself(&self, handle: impl Into<AnyHandle>) -> bool {
        self.world.components.has_none_of(handle.into(), REMOVED | Switch::Enabled.own_off())
    }

    /// A disabled component skips `update`, `late_update` and `paused_update`, and so do its children. They keep their
    /// own setting for later.
    pub fn set_enabled(&self, handle: impl Into<AnyHandle>, enabled: bool) {
        self.world.components.set_switch(handle.into(), Switch::Enabled, enabled);
    }

    /// The component's place in the drawing order, if it exists.
    pub fn draw_order(&self, handle: impl Into<AnyHandle>) -> Option<i32> {
        let handle = handle.into();
        self.world.components.draw_order(handle).filter(|_| self.world.components.has_none_of(handle, REMOVED))
    }

    /// Lower numbers are drawn first, and ties in the order added. A change during `draw` shows in the next frame.
    pub fn set_draw_order(&self, handle: impl Into<AnyHandle>, order: i32) {
        self.world.components.set_draw_order(handle.into(), order);
    }

    pub(crate) fn enabled_version(&self) -> u64 {
        self.world.components.enabled_version.get()
    }

    pub(crate) fn is_in_use(&self, handle: AnyHandle) -> bool {
        self.world.components.any_slot(handle).is_some_and(|slot| slot.column.is_in_use(slot.index))
    }

    pub(crate) fn running_component(&self) -> &std::rc::Rc<std::cell::Cell<Option<u32>>> {
        &self.running_component
    }
}
