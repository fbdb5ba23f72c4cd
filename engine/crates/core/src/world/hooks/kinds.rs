//! Which hooks there are, and who has them.

/// Marks the hooks of a game.
pub enum OnGame {}
/// Marks the hooks of a service.
pub enum OnService {}
/// Marks the hooks of a component.
pub enum OnComponent {}

/// [`OnGame`], [`OnService`] or [`OnComponent`].
pub trait Owner: sealed::Sealed + 'static {
    #[doc(hidden)]
    const IS_COMPONENT: bool = false;
}

impl sealed::Sealed for OnGame {}
impl sealed::Sealed for OnService {}
impl sealed::Sealed for OnComponent {}
impl Owner for OnGame {}
impl Owner for OnService {}
impl Owner for OnComponent {
    const IS_COMPONENT: bool = true;
}

/// One of the hooks, as a type.
pub trait Hook: sealed::Sealed + 'static {
    #[doc(hidden)]
    const KIND: HookKind;
}

/// The hooks that this kind of owner has.
#[diagnostic::on_unimplemented(message = "this kind of type has no `{Self}` hook")]
pub trait HookOn<K: Owner>: Hook {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! hook_types {
    ($($marker:ident $name:literal: $($owner:ident),*;)*) => {
        /// One of the hooks, as a value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum HookKind {
            $(#[doc = concat!("`", $name, "`.")] $marker,)*
            /// See [`Entered`].
            Entered,
            /// See [`Left`].
            Left,
            /// Any `#[event]` method.
            Event,
        }

        impl HookKind {
            pub(crate) const fn is_update(self) -> bool {
                matches!(self, Self::Update | Self::LateUpdate | Self::PausedUpdate)
            }

            /// Its name as a method.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$marker => $name,)*
                    Self::Entered => "entered",
                    Self::Left => "left",
                    Self::Event => "event",
                }
            }
        }

        /// A type for each hook, which `engine::hooks` shows.
        pub(super) mod types {
            use super::*;

            $(
                #[doc = concat!("The `", $name, "` hook.")]
                #[derive(Clone, Copy, Debug)]
                pub struct $marker;

                impl sealed::Sealed for $marker {}
                impl Hook for $marker {
                    const KIND: HookKind = HookKind::$marker;
                }
                $(impl HookOn<$owner> for $marker {})*
            )*
        }
    };
}

engine_macros::__with_hooks!(hook_types);

/// Stands for `#[event]` methods and for `new`, whose parameters follow the same rules.
pub enum Event {}

impl sealed::Sealed for Event {}
impl Hook for Event {
    const KIND: HookKind = HookKind::Event;
}

/// The hook that a [`HookedPart`](crate::plugin::HookedPart) has run after its component's `load_content`.
#[derive(Clone, Copy, Debug)]
pub struct Entered;

/// The hook that a [`HookedPart`](crate::plugin::HookedPart) has run after its component's `removed`.
#[derive(Clone, Copy, Debug)]
pub struct Left;

impl sealed::Sealed for Entered {}
impl sealed::Sealed for Left {}
impl HookOn<OnComponent> for Entered {}
impl HookOn<OnComponent> for Left {}

impl Hook for Entered {
    const KIND: HookKind = HookKind::Entered;
}

impl Hook for Left {
    const KIND: HookKind = HookKind::Left;
}

opaque_debug!(OnComponent, OnGame, OnService);
