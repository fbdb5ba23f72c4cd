//! The traits that the attributes implement.

use super::{
    GameThread,
    hooks::{ComponentHooks, HookTable, ServiceHooks},
    parts::field::PartField,
    services::ServiceKey,
};
use crate::{
    graphics::Graphics,
    input::{Gamepads, InputQueue, Keyboard, Mouse, Touches},
    platform::{Clipboard, Window},
};
use std::any::Any;

/// A singleton, which hooks ask for by its type.
///
/// [`#[service]`](macro@crate::service) and [`#[startup]`](macro@crate::startup) implement it and register the type.
/// One that is implemented by hand is added in `configure`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a service, so a hook cannot ask for it",
    label = "not a service",
    note = "if there is one `{Self}` for the whole game, put `#[service]` on it",
    note = "if it is a component, take `cx: &Context` and call `cx.get_component::<{Self}>()` or `cx.components::<{Self}>()`",
    note = "if it is an event, mark the method `#[event]` and make this its first parameter"
)]
pub trait Service: 'static {
    /// How to build one that is built only when it is needed. Whoever names the type brings this along, so a service
    /// that no code names is not linked.
    #[doc(hidden)]
    const __PLAN: Option<fn() -> ServicePlan> = None;

    /// Lists its hooks.
    fn hooks(hooks: &mut ServiceHooks<Self>)
    where
        Self: Sized,
    {
        let _ = hooks;
    }

    /// Its fields, for tools that fill or show them.
    fn fields(&mut self) -> Vec<Field<'_>> {
        Vec::new()
    }
}

/// How one service comes to be.
#[doc(hidden)]
pub struct ServicePlan {
    pub(crate) key: ServiceKey,
    pub(crate) hooks: HookTable,
    pub(crate) fields: ListFields,
    /// A `Box<S>`, if it exists already.
    pub(crate) value: Option<Box<dyn Any>>,
}

macro_rules! built_in_services {
    ($state:ident: $($service:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Service for $service {
            fn hooks(hooks: &mut ServiceHooks<Self>) {
                hooks.plugin("engine").$state();
            }
        }
    )*};
}

built_in_services!(device: Gamepads, InputQueue, Keyboard, Mouse, Touches);
built_in_services!(transient: Clipboard, GameThread, Graphics, Window);

/// A game object. The engine calls its `update` and `draw`, and a game can have many of each type.
///
/// [`#[component]`](macro@crate::component) implements it. By hand it looks like this:
///
/// ```
/// use engine::{hooks::{self, ComponentHooks}, prelude::*};
///
/// struct Clock(f32);
///
/// impl Clock {
///     fn tick(&mut self, time: &GameTime) {
///         self.0 += time.delta_seconds();
///     }
/// }
///
/// impl Component for Clock {
///     fn hooks(hooks: &mut ComponentHooks<Self>) {
///         hooks.on(hooks::Update, Self::tick);
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(message = "`{Self}` is not a component", label = "put `#[component]` on its struct")]
pub trait Component: Sized + 'static {
    /// The draw order that each one starts with. Lower numbers are drawn first.
    const DRAW_ORDER: i32 = 0;
    /// Types with lower numbers are updated first.
    const UPDATE_ORDER: i32 = 0;

    /// The layer that it is drawn in, unless that is its parent's.
    const LAYER: Option<&'static str> = None;
    /// Whether it is sorted by its y in any layer.
    const Y_SORT: bool = false;

    /// The fields that are parts, each of another type. One that is a `Transform` places the component.
    const PARTS: &[PartField] = &[];

    /// Lists its hooks.
    fn hooks(hooks: &mut ComponentHooks<Self>) {
        let _ = hooks;
    }

    /// Its fields, for tools that fill or show them.
    fn fields(&mut self) -> Vec<Field<'_>> {
        Vec::new()
    }
}

/// One field of a game, service or component, for tools that fill or show them.
#[non_exhaustive]
pub struct Field<'a> {
    /// Its name, or its number in a tuple struct.
    pub name: &'static str,
    /// Its type, with module paths.
    pub type_name: &'static str,
    /// Its value, to downcast.
    pub value: &'a mut dyn Any,
    pub(crate) is_transform: bool,
}

impl<'a> Field<'a> {
    /// Describes a field.
    pub fn new<T: Any>(name: &'static str, value: &'a mut T) -> Self {
        Self { name, type_name: std::any::type_name::<T>(), value, is_transform: false }
    }

    /// Whether it is the `#[transform]` field of a component that is being spawned.
    pub fn is_transform(&self) -> bool {
        self.is_transform
    }
}

/// Lists the fields of a value whose type is erased.
pub(crate) type ListFields = fn(&mut dyn Any) -> Vec<Field<'_>>;

opaque_debug!(Field<'a>);
