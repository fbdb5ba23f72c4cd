//! A type of component, erased.

use super::{Context, hierarchy::Group};
use crate::world::{
    AnyHandle, Component,
    components::{AnyColumn, Column},
    hooks::{HookTable, Hooks},
    traits::ListFields,
};
use std::any::{Any, TypeId};

pub(super) struct ComponentType {
    pub id: TypeId,
    pub hooks: HookTable,
    pub update_order: i32,
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    pub draw_order: i32,
    pub layer: Option<&'static str>,
    pub y_sort: bool,
    pub fields: ListFields,
    pub add_as_group: fn(&Context, Box<dyn Any>) -> AnyHandle,
}

/// A type of component, as an entry of [`COMPONENT_KINDS`].
pub struct ComponentKind {
    pub(super) about: ComponentType,
    pub(super) column: Box<dyn AnyColumn>,
}

/// The types that a snapshot file can name, beside those that `#[component]` registers by itself: generic components,
/// and those written by hand.
///
/// ```
/// use engine::{prelude::*, snapshots::*};
///
/// #[component]
/// struct Chest<T: Clone + engine::storage::Stored>(T);
///
/// #[stored]
/// #[derive(Clone)]
/// struct Gold(u32);
///
/// engine::register!(COMPONENT_KINDS, name = "gold chest", value = ComponentKind::of::<Chest<Gold>>);
/// ```
#[crate::registry(crate = crate, plugin = "engine")]
pub static COMPONENT_KINDS: [fn() -> ComponentKind];

impl ComponentKind {
    /// The entry for the component type `C`.
    pub fn of<C: Component>() -> Self {
        let about = ComponentType {
            id: TypeId::of::<C>(),
            hooks: Hooks::collect(C::hooks),
            update_order: C::UPDATE_ORDER,
            draw_order: C::DRAW_ORDER,
            layer: C::__LAYER,
            y_sort: C::__Y_SORT,
            fields: |any| any.downcast_mut().map_or_else(Vec::new, C::fields),
            add_as_group: |cx, any| cx.add_as_group::<C>(*any.downcast().expect("it is given its own type")).into(),
        };
        Self { about, column: Box::new(Column::<C>::default()) }
    }

    pub(in crate::world) fn of_groups() -> Self {
        Self::of::<Group>()
    }
}

opaque_debug!(ComponentKind);
