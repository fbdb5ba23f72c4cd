//! What the macros' expansions use. None of it is public API.

#[cfg(target_family = "wasm")]
pub use crate::base::registry::WebSlice;
pub use crate::{
    base::registry::AnyRegistry,
    world::{
        ServiceKey, ServicePlan,
        discovery::{
            Building, ComponentEntry, ENGINE_COMPONENT_REGISTRY, ENGINE_GAME_REGISTRY, ENGINE_REGISTRY_REGISTRY,
            ENGINE_SERVICE_REGISTRY, ServiceEntry,
        },
        hooks::builder::Event,
        parts::field::{HooksOfPart, NoPartHooks, type_behind},
        snapshots::{
            abilities::{Can, Cannot, was_refused},
            fields::VariantInfo,
            kept::Kept,
        },
    },
};
#[cfg(not(target_family = "wasm"))]
pub use linkme;

pub use engine_macros::{__forward as forward, __register_startup, __register_when_needed, script};

#[cfg(feature = "storage")]
pub use crate::io::storage::{
    shape::{ENGINE_STORED_REGISTRY, Field, NoProbe, Probe, Shape, Spellings, Tagging, Variant},
    versions::{
        ReadPlain, Versioned, WritePlain, deserialize as deserialize_versioned, serialize as serialize_versioned,
    },
};

use crate::{
    Services,
    hooks::{Hooks, OnComponent, OnGame, OnService, Owner},
};
use std::marker::PhantomData;

/// Written by the attribute on a struct, so that `#[hooks]` knows what kind of type it is on.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has `#[hooks]`, but is not a game, service or component",
    label = "put `#[game]`, `#[component]`, `#[service]` or `#[startup]` on its struct"
)]
pub trait Annotated: Sized + 'static {
    type Kind: Owner;
    /// Those that `#[was]` gives.
    const OLD_NAMES: &'static [&'static str] = &[];
}

pub fn game_id<G: crate::Game>() -> std::any::TypeId {
    std::any::TypeId::of::<G>()
}

pub fn service_key<S: crate::Service + ?Sized>() -> ServiceKey {
    ServiceKey::of::<S>()
}

pub struct Present;
/// Not `Send`, so that an opaque type can give it away.
pub struct Absent(PhantomData<*const ()>);
const ABSENT: Absent = Absent(PhantomData);

/// What a type has without a `#[hooks]` block. Inherent items win over a trait's, and that block writes inherent ones.
macro_rules! hook_fallbacks {
    ($($marker:ident $($hook:ident)?,)*) => {
        #[allow(non_upper_case_globals)]
        pub trait NoHooks: Annotated {
            const __ENGINE_HOOKS: fn(&mut Hooks<Self, Self::Kind>) = |_| ();
            const __engine_has_hooks: Absent = ABSENT;

            $(const $marker: Absent = ABSENT;)*
        }

        impl<T: Annotated> NoHooks for T {}

        /// `Type::update` is one of these unless the type has a method of that name.
        #[allow(non_upper_case_globals)]
        pub trait NoMethods {
            $($(const $hook: Absent = ABSENT;)?)*
        }

        impl<T> NoMethods for T {}
    };
}

engine_macros::__with_hooks!(hook_fallbacks);

/// Carries a type into a module that has none of the user's traits in scope.
pub trait Names {
    type Type;
}

/// Declares a check: a trait whose absence is the error, and a function that demands it.
macro_rules! owner_checks {
    ($($(#[$message:meta])* $function:ident: $Check:ident for $($type:ty),*;)*) => {$(
        $(#[$message])*
        pub trait $Check {}
        $(#[diagnostic::do_not_recommend] impl $Check for $type {})*
        pub fn $function<T: $Check + ?Sized>() {}
    )*};
}

engine_macros::__with_hooks!(owner_checks);

#[diagnostic::on_unimplemented(
    message = "`configure` can take `&mut Services` and nothing else, not `{Self}`",
    label = "no service exists yet, and no component can be added",
    note = "do that in `initialize`"
)]
pub trait ConfigureParam<'a> {
    fn from_services(services: &'a mut Services) -> Self;
}

#[diagnostic::do_not_recommend]
impl<'a> ConfigureParam<'a> for &'a mut Services {
    fn from_services(services: &'a mut Services) -> Self {
        services
    }
}

pub fn configure_param<'a, P: ConfigureParam<'a>>(services: &'a mut Services) -> P {
    P::from_services(services)
}

#[diagnostic::on_unimplemented(
    message = "a method has the name of a hook but is not in a `#[hooks]` block, so it would never run",
    label = "this type has `{Self}`",
    note = "put `#[hooks]` on that `impl` block, or rename the method if it is a helper"
)]
pub trait Hooked<Marker> {}
#[diagnostic::do_not_recommend]
impl<Method> Hooked<Present> for Method {}
#[diagnostic::do_not_recommend]
impl Hooked<Absent> for Absent {}

pub fn is_hooked<Marker, Method: Hooked<Marker>>(_: Marker, _: Method) {}

#[diagnostic::on_unimplemented(
    message = "the engine has to build this type, but it has neither `Default` nor a `new` hook",
    label = "add `#[derive(Default)]`, or `fn new(...) -> Self` in its `#[hooks]` block",
    note = "a service that the game supplies in `configure` is `#[service(manual)]`"
)]
pub trait Constructible {}
#[diagnostic::do_not_recommend]
impl<Default> Constructible for (Present, Default) {}
#[diagnostic::do_not_recommend]
impl Constructible for (Absent, Present) {}

pub fn is_constructible(_: impl Constructible) {}

#[diagnostic::on_unimplemented(
    message = "this `#[hooks]` block does not apply to every form of its struct",
    label = "give the struct the same generic parameters and bounds as this `impl`"
)]
pub trait SeesHooks {}
#[diagnostic::do_not_recommend]
impl<T: Send> SeesHooks for T {}

pub fn sees_hooks(_: impl SeesHooks) {}

/// `DefaultOf::<T>::add` is the inherent function if `T` has `Default`, and [`NoDefault`]'s otherwise.
pub struct DefaultOf<T>(PhantomData<T>);

impl<T: Default + Annotated> DefaultOf<T> {
    pub const MARKER: Present = Present;

    #[track_caller]
    pub fn add(hooks: &mut Hooks<T, T::Kind>) {
        hooks.default_constructor();
    }
}

pub trait NoDefault {
    const MARKER: Absent = ABSENT;

    fn add<H>(_: &mut H) {}
}

impl<T> NoDefault for DefaultOf<T> {}
