//! The events that a part or a component has come or gone.

use crate::{base::type_name::TypeName, world::components::AnyHandle};
use std::{
    any::{Any, TypeId},
    marker::PhantomData,
};

/// The event that a component of the type `T` has started, or that a component has got a part of that type.
///
/// It comes in the same step, when the phase ends. A load or a rewind raises none.
///
/// ```
/// # use engine::prelude::*;
/// # #[derive(Clone)] struct Burning;
/// #[startup]
/// #[derive(Default)]
/// struct Alarm {
///     fires: u32,
/// }
///
/// #[hooks]
/// impl Alarm {
///     #[event]
///     fn ring(&mut self, _: &Added<Burning>) {
///         self.fires += 1;
///     }
/// }
/// ```
pub struct Added<T>(AnyHandle, PhantomData<fn() -> T>);

/// The event that a component of the type `T` has been removed, or that a component has lost a part of that type.
///
/// It comes when [`Added`] would, and once for each of those. The value is gone by then.
pub struct Removed<T>(AnyHandle, PhantomData<fn() -> T>);

impl<T> Added<T> {
    /// The component itself, or the one that has the part.
    pub fn handle(&self) -> AnyHandle {
        self.0
    }
}

impl<T> Removed<T> {
    /// The component itself, or the one that had the part.
    pub fn handle(&self) -> AnyHandle {
        self.0
    }
}

type Raise<'a> = &'a dyn Fn(&dyn Any);

/// One of the two events, with its type erased.
#[derive(Clone, Copy)]
pub(crate) struct Notice {
    pub event: TypeId,
    pub raise: fn(AnyHandle, Raise<'_>),
}

/// Both events for one type.
#[derive(Clone, Copy)]
pub(crate) struct Notices {
    pub name: fn() -> TypeName,
    pub added: Notice,
    pub removed: Notice,
}

impl Notices {
    pub const fn of<T: Any>() -> Self {
        fn raise_added<T: Any>(owner: AnyHandle, raise: Raise<'_>) {
            raise(&Added::<T>(owner, PhantomData));
        }
        fn raise_removed<T: Any>(owner: AnyHandle, raise: Raise<'_>) {
            raise(&Removed::<T>(owner, PhantomData));
        }
        Self {
            name: TypeName::of::<T>,
            added: Notice { event: TypeId::of::<Added<T>>(), raise: raise_added::<T> },
            removed: Notice { event: TypeId::of::<Removed<T>>(), raise: raise_removed::<T> },
        }
    }
}

opaque_debug!(Added<T>, Removed<T>);
