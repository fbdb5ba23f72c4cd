//! A type of component, erased.

use super::{Context, hierarchy::Group, mail::Listening};
use crate::base::reach::SNAPSHOT_FILES;
use crate::world::{
    AnyHandle, Component,
    components::raw::{FieldPlace, MOST_FIELDS, RawColumn, ValueType},
    discovery::ENGINE_COMPONENT_REGISTRY,
    hooks::{HookTable, Hooks},
    parts::{field::PartField, notices::Notices},
    traits::{Field, ListFields},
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
    /// Adds one to the default parent, with these flags.
    pub add_boxed: fn(&Context, Box<dyn Any>, u8) -> AnyHandle,
}

/// A type of component, as an entry of [`COMPONENT_KINDS`].
#[derive(Clone, Copy)]
pub struct ComponentKind {
    pub(crate) id: TypeId,
    pub(super) parts: &'static [PartField],
    pub(super) erase: fn() -> ErasedComponent,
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
fn check_parts(id: TypeId, places: &mut Vec<FieldPlace>, notices: &[Notices]) -> Option<String> {
    let owner = (notices[0].name)();
    let repeated = (0..places.len()).find(|&at| places[..at].iter().any(|other| other.id() == places[at].id()));
    let fault = match repeated {
        _ if places.iter().any(|place| place.owner() != id) => {
            format!("`{owner}` lists a field of another type as its part; give `part_field!` the type `Self`")
        }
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
        fn erase_for_files<C: Component>() -> ErasedComponent {
            SNAPSHOT_FILES.expect();
            ErasedComponent::of::<C>()
        }
        Self { erase: erase_for_files::<C>, ..Self::always_linked::<C>() }
    }

    /// For a type that can be spawned by its name.
    pub(crate) const fn always_linked<C: Component>() -> Self {
        Self { id: TypeId::of::<C>(), parts: C::PARTS, erase: ErasedComponent::of::<C> }
    }
}

/// All that is constant of a type of component.
struct Description {
    id: TypeId,
    value_type: ValueType,
    notices: Notices,
    parts: &'static [PartField],
    update_order: i32,
    draw_order: i32,
    layer: Option<&'static str>,
    y_sort: bool,
    fields: ListFields,
    add_boxed: fn(&Context, Box<dyn Any>, u8) -> AnyHandle,
}

fn fields_of<C: Component>(component: &mut dyn Any) -> Vec<Field<'_>> {
    let Some(component) = component.downcast_mut() else { return Vec::new() };
    C::fields(component)
}

fn add_boxed<C: Component>(cx: &Context, component: Box<dyn Any>, flags: u8) -> AnyHandle {
    let Ok(component) = component.downcast::<C>() else { unreachable!("it is given its own type") };
    cx.add(cx.default_parent(), *component, flags)
}

impl ErasedComponent {
    pub fn of<C: Component>() -> Self {
        let description = const {
            &Description {
                id: TypeId::of::<C>(),
                value_type: ValueType::of::<C>(),
                notices: Notices::of::<C>(),
                parts: C::PARTS,
                update_order: C::UPDATE_ORDER,
                draw_order: C::DRAW_ORDER,
                layer: C::LAYER,
                y_sort: C::Y_SORT,
                fields: fields_of::<C>,
                add_boxed: add_boxed::<C>,
            }
        };
        Self::described(description, Hooks::collect(C::hooks))
    }

    fn described(description: &Description, hooks: HookTable) -> Self {
        let Description { id, parts, update_order, draw_order, layer, y_sort, fields, add_boxed, .. } = *description;
        let notices = Vec::from_iter([description.notices].into_iter().chain(parts.iter().map(|part| part.notices)));
        let mut places = Vec::from_iter(parts.iter().map(|part| part.place));
        let fault = check_parts(id, &mut places, &notices);
        let listening = Listening::default();
        let about = ComponentType {
            id,
            hooks,
            update_order,
            draw_order,
            layer,
            y_sort,
            fields,
            notices,
            listening,
            fault,
            add_boxed,
        };
        Self { about, column: RawColumn::new(description.value_type, places) }
    }
}

impl Context {
    /// The types of component that the game has without having added one, each with whether it is `auto`. A game that
    /// can get here links them all.
    pub(crate) fn registered_kinds(&self) -> impl Iterator<Item = (ErasedComponent, bool)> {
        SNAPSHOT_FILES.set();
        self.kinds().map(|(kind, auto)| ((kind.erase)(), auto))
    }

    /// Whether a registered component is of this type, or has it as a part.
    pub(super) fn is_registered_member(&self, id: TypeId) -> bool {
        self.kinds().any(|(kind, _)| kind.id == id || kind.parts.iter().any(|part| part.place.id() == id))
    }

    fn kinds(&self) -> impl Iterator<Item = (ComponentKind, bool)> {
        let annotated = self.scope.select(ENGINE_COMPONENT_REGISTRY.iter()).into_iter().map(|it| (it.kind, it.auto));
        let listed = self.registrations(&COMPONENT_KINDS).into_iter().map(|kind| kind());
        annotated.chain(listed.chain([ComponentKind::of::<Group>()]).map(|kind| (kind, false)))
    }
}

opaque_debug!(ComponentKind);
