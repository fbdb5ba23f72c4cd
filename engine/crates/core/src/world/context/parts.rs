//! Giving a component a part, and reaching one by its owner.

use super::{Context, mail::Listening};
use crate::base::sorting::sort_compactly;
use crate::{
    Error, ErrorKind,
    base::type_name::TypeName,
    world::{
        AnyHandle, GameTime, Ref, RefMut, This, Transform,
        components::{Slot, flag},
        deferred::Deferred,
        hooks::HookTable,
        parts::{added::PartKind, field::FIELD_ONLY_PARTS},
    },
};
use std::{
    any::{Any, TypeId},
    rc::Rc,
};

/// A type of part that has been added at run time.
pub(crate) struct PartType {
    pub kind: PartKind,
    /// It has no hooks, but says what snapshots need to know.
    pub hooks: HookTable,
    listening: Listening,
}

/// A part is a value that can be found on components of any type: a field marked `#[part]`, `#[transform]` or `#[body]`,
/// or a value that was added at run time. A component has at most one part of each type.
///
/// ```
/// # use engine::prelude::*;
/// #[stored]
/// #[derive(Clone)]
/// struct Poisoned {
///     seconds: f32,
/// }
///
/// fn bite(victim: AnyHandle, cx: &Context) {
///     if !cx.has_part::<Poisoned>(victim) {
///         cx.add_part(victim, Poisoned { seconds: 3.0 });
///     }
/// }
/// ```
impl Context {
    /// Gives a component a part, in place of any that it has of that type. The part goes when the component does. False
    /// if the handle is stale.
    ///
    /// Mark the type `#[stored]`, so that the part is in snapshot files and in the checksum. If it replaces a field that
    /// is in use, that happens when the running hook returns. A `Transform` or a `Body` can only be a field, so adding
    /// one to a component without it ends the game with an error.
    pub fn add_part<P: Any + Clone>(&self, handle: impl Into<AnyHandle>, part: P) -> bool {
        let handle = handle.into();
        let store = &self.world.components;
        let id = TypeId::of::<P>();
        let Some(owner) = store.any_slot(handle).filter(|_| self.exists(handle)) else { return false };
        if owner.column.has_member(id) {
            self.assign_field(handle, part);
            return true;
        }
        let Some(place) = store.added_parts.find(id).or_else(|| self.add_part_type(PartKind::of::<P, ()>())) else {
            return false;
        };
        let parts = &store.added_parts.columns[place];
        if let Some(mut old) = parts.slot_of(handle.entry).and_then(Slot::borrow_mut) {
            *old = part;
            return true;
        }
        let is_new = !parts.remove(handle.entry);
        parts.insert(handle.entry, part);
        if is_new {
            self.note_part_change(place, handle, true);
        }
        true
    }

    fn assign_field<P: Any + Clone>(&self, handle: AnyHandle, part: P) {
        if let Some(&transform) = (&part as &dyn Any).downcast_ref::<Transform>() {
            return self.set_transform(handle, transform);
        }
        let try_assign = move |cx: &Context| {
            let Some(slot) = cx.world.components.any_slot(handle) else { return true };
            slot.borrow_mut::<P>().map(|mut field| field.clone_from(&part)).is_some()
        };
        if !try_assign(self) {
            self.world.deferred.push(Deferred::Retry(Rc::new(try_assign)));
        }
    }

    /// Takes away a part that was added. False if the component has none. A field cannot be removed, so asking for that
    /// ends the game with an error.
    pub fn remove_part<P: Any>(&self, handle: impl Into<AnyHandle>) -> bool {
        self.remove_part_of_type(handle.into(), TypeId::of::<P>(), TypeName::of::<P>())
    }

    fn remove_part_of_type(&self, handle: AnyHandle, id: TypeId, name: TypeName) -> bool {
        let store = &self.world.components;
        let Some(at) = store.find(handle) else { return false };
        if store.column(at.column).has_member(id) {
            let owner = self.world.component_types[at.column].hooks.owner;
            let message = format!(
                "`{name}` is a field of `{owner}`, so it cannot be removed; give it with `add_part` instead of `#[part]`"
            );
            self.fail_in_hook(Error::invalid(message));
            return false;
        }
        store.added_parts.find(id).is_some_and(|place| self.remove_added_part(place, handle))
    }

    fn remove_added_part(&self, place: usize, owner: AnyHandle) -> bool {
        let was_there = self.world.components.added_parts.columns[place].remove(owner.entry);
        if was_there {
            self.note_part_change(place, owner, false);
        }
        was_there
    }

    /// For a component that is about to be dropped.
    #[inline]
    pub(super) fn remove_added_parts(&self, owner: AnyHandle) {
        if self.world.part_types.len() == 0 {
            return;
        }
        let columns = &self.world.components.added_parts.columns;
        let mut places =
            Vec::from_iter((0..columns.len()).filter(|&place| columns[place].slot_of(owner.entry).is_some()));
        // The order of the notices must not depend on that of the columns.
        sort_compactly(&mut places, |&place| self.world.part_types[place].hooks.owner.0);
        for place in places {
            self.remove_added_part(place, owner);
        }
    }

    fn note_part_change(&self, place: usize, owner: AnyHandle, is_added: bool) {
        let PartType { kind, listening, .. } = &self.world.part_types[place];
        self.world.components.moves.note(owner.entry);
        self.post_notices(std::slice::from_ref(&kind.notices), listening, owner, is_added);
    }

    /// Whether the component exists and has such a part. It works while that is in use.
    pub fn has_part<P: Any>(&self, handle: impl Into<AnyHandle>) -> bool {
        self.slot_of_part(handle.into(), TypeId::of::<P>()).is_some()
    }

    /// A component's part, unless it has none or is gone. A `removed` hook still finds its component's added parts.
    ///
    /// If the part is being changed, the game ends with a [`BusyComponent`](ErrorKind::BusyComponent) error that says by
    /// whom. A hook that takes `&mut self` reaches its own fields through `self`.
    pub fn part<P: Any>(&self, handle: impl Into<AnyHandle>) -> Option<Ref<'_, P>> {
        let handle = handle.into();
        let part = self.slot_of_part(handle, TypeId::of::<P>())?.borrow();
        if part.is_none() {
            self.refuse_busy_part(handle, TypeName::of::<P>(), "asks for");
        }
        Some(Ref::of_component(part?, self.note_loan()))
    }

    /// As [`part`](Self::part), to change it. Any other borrow of the part is then a conflict.
    pub fn part_mut<P: Any>(&self, handle: impl Into<AnyHandle>) -> Option<RefMut<'_, P>> {
        let handle = handle.into();
        let part = self.borrow_to_change(self.slot_of_part(handle, TypeId::of::<P>())?);
        if part.is_none() {
            self.refuse_busy_part(handle, TypeName::of::<P>(), "asks to change");
        }
        part
    }

    #[inline]
    pub(super) fn slot_of_part(&self, handle: AnyHandle, id: TypeId) -> Option<Slot<'_>> {
        let store = &self.world.components;
        let owner = store.any_slot(handle)?;
        if owner.flags.get() & flag::REMOVED != 0 && !self.is_running(handle.entry) {
            return None;
        }
        if owner.column.has_member(id) { Some(owner) } else { store.added_parts.column_of(id)?.slot_of(handle.entry) }
    }

    /// Whether the type is a service, or something else that a hook's parameter is handed.
    pub(super) fn is_for_hooks(&self, id: TypeId) -> bool {
        [TypeId::of::<Context>(), TypeId::of::<This>(), TypeId::of::<GameTime>()].contains(&id)
            || self.world.services.find(id).is_some()
    }

    /// Gives the place of its column, unless the type can only be a field.
    #[cold]
    pub(crate) fn add_part_type(&self, plain: PartKind) -> Option<usize> {
        let name = (plain.notices.name)();
        let field_only = self.registrations(&FIELD_ONLY_PARTS);
        if plain.id == TypeId::of::<Transform>() || field_only.iter().any(|id| *id.value() == plain.id) {
            let message = format!("a `{name}` cannot be added at run time; make it a marked field of the component");
            self.fail_in_hook(Error::invalid(message));
            return None;
        }
        if self.is_for_hooks(plain.id) {
            let message = format!("`{name}` is a service, so it cannot be an added part; wrap it in a type of its own");
            self.fail_in_hook(Error::invalid(message));
            return None;
        }
        let kind = cfg_select! {
            feature = "storage" => self.stored_part_kind(plain.id).unwrap_or(plain),
            _ => plain,
        };
        let hooks = HookTable::of_part(name, kind.variants);
        self.world.part_types.push(PartType { kind, hooks, listening: Listening::default() });
        Some(self.world.components.added_parts.add_column((kind.new_column)()))
    }

    #[cfg(feature = "storage")]
    fn stored_part_kind(&self, id: TypeId) -> Option<PartKind> {
        let lists = self.registrations(&crate::world::snapshots::record::STORED_TYPES);
        lists.into_iter().flat_map(|list| list()).find(|stored| stored.id == id)?.as_part
    }

    #[cold]
    pub(super) fn refuse_busy_part(&self, owner: AnyHandle, part: TypeName, verb: &str) {
        let Some(at) = self.world.components.find(owner) else { return };
        let name = self.world.component_types[at.column].hooks.owner;
        let asker = self.running.get();
        let holder = self.describe_holder(owner);
        let message = format!("{asker} {verb} the `{part}` of the `{name}` {owner:?}, which is in use by {holder}");
        self.fail(Error::new(ErrorKind::BusyComponent, message));
    }
}
