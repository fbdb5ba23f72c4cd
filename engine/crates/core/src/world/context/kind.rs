//! A type of component, erased.

use super::{Context, hierarchy::Group, mail::Listening};
use crate::base::reach::SNAPSHOT_FILES;
use crate::world::{
    AnyHandle, Component,
    components::raw::{FieldPlace, MOST_FIELDS, RawColumn},
    discovery::ENGINE_COMPONENT_REGISTRY,
    hooks::{HookTable, Hooks},
    parts::notices::Notices,
    traits::ListFields,
};
use std::any::{Any, TypeId};

pub(crate) struct ComponentType {
    pub id: TypeId,
    pub hooks: HookTable,
    pub update_order: i32,
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    pub draw_order: i32,
    pub layer: Option<&'static str>,
    pub y_sort: bool,
    pub fields: ListFields,
    /// Its own, and then those of its parts.
    pub notices: Vec<Notices>,
    pub listening: Listening,
    /// Why its parts cannot be used.
    pub fault: Option<String>,
    pub add_as_group: fn(&Context, Box<dyn Any>) -> AnyHandle,
}

/// A type of component, as an entry of [`COMPONENT_KINDS`].
pub struct ComponentKind {
    pub(crate) id: TypeId,
    has_part: fn(TypeId) -> bool,
    for_files: fn() -> ErasedComponent,
}

/// All that the world needs to hold components of one type.
pub(crate) struct ErasedComponent {
    pub about: ComponentType,
    pub(super) column: RawColumn,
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

/// If the fields cannot all be parts, it says why and leaves none.
fn check_parts(places: &mut Vec<FieldPlace>, notices: &[Notices]) -> Option<String> {
    let owner = (notices[0].name)();
    let repeated = (0..places.len()).find(|&at| places[..at].iter().any(|other| other.id() == places[at].id()));
    let fault = match repeated {
        Some(at) => format!("`{owner}` has two parts `{}`; wrap one in a type of its own", (notices[at + 1].name)()),
        None if places.len() > MOST_FIELDS => {
            format!("`{owner}` has more than {MOST_FIELDS} parts; give some to a child")
        }
        None => return None,
    };
    places.clear();
    Some(fault)
}

impl ComponentKind {
    /// The entry for the component type `C`.
    pub fn of<C: Component>() -> Self {
        Self {
            id: TypeId::of::<C>(),
            has_part: |id| C::parts().iter().any(|field| field.place.id() == id),
            for_files: || {
                SNAPSHOT_FILES.expect();
                ErasedComponent::of::<C>()
            },
        }
    }
}

impl ErasedComponent {
    pub fn of<C: Component>() -> Self {
        let mut notices = vec![Notices::of::<C>()];
        let mut places = Vec::new();
        for field in C::parts() {
            notices.push(field.notices);
            places.push(field.place);
        }
        let fault = check_parts(&mut places, &notices);
        let about = ComponentType {
            notices,
            listening: Listening::default(),
            fault,
            id: TypeId::of::<C>(),
            hooks: Hooks::collect(C::hooks),
            update_order: C::UPDATE_ORDER,
            draw_order: C::DRAW_ORDER,
            layer: C::LAYER,
            y_sort: C::Y_SORT,
            fields: |any| any.downcast_mut().map_or_else(Vec::new, C::fields),
            add_as_group: |cx, any| cx.add_as_group::<C>(*any.downcast().expect("it is given its own type")).into(),
        };
        Self { about, column: RawColumn::new::<C>(places) }
    }
}

impl Context {
    /// The types of component that the game has without having added one, each with whether it is `auto`. A game that
    /// can get here links them all.
    pub(crate) fn registered_kinds(&self) -> impl Iterator<Item = (ErasedComponent, bool)> {
        SNAPSHOT_FILES.set();
        self.kinds().map(|(kind, auto)| ((kind.for_files)(), auto))
    }

    /// Whether a registered component is of this type, or has it as a part.
    pub(super) fn is_registered_member(&self, id: TypeId) -> bool {
        self.kinds().any(|(kind, _)| kind.id == id || (kind.has_part)(id))
    }

    fn kinds(&self) -> impl Iterator<Item = (ComponentKind, bool)> {
        let annotated =
            self.scope.select(ENGINE_COMPONENT_REGISTRY.iter()).into_iter().map(|it| ((it.kind)(), it.auto));
        let listed = self.registrations(&COMPONENT_KINDS).into_iter().map(|kind| kind());
        annotated.chain(listed.chain([ComponentKind::of::<Group>()]).map(|kind| (kind, false)))
    }
}

opaque_debug!(ComponentKind);
