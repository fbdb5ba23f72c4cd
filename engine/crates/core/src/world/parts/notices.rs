//! The events that a part or a component has come or gone.

use crate::{base::type_name::TypeName, world::components::AnyHandle};
use std::{
    any::{Any, TypeId},
    marker::PhantomData,
    rc::Rc,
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

/// One of the two events, with its type erased.
#[derive(Clone, Copy)]
pub(crate) struct Notice {
    pub event: TypeId,
    pub make: fn(AnyHandle) -> Rc<dyn Any>,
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
        Self {
            name: TypeName::of::<T>,
            added: Notice { event: TypeId::of::<Added<T>>(), make: |owner| Rc::new(Added::<T>(owner, PhantomData)) },
            removed: Notice {
                event: TypeId::of::<Removed<T>>(),
                make: |owner| Rc::new(Removed::<T>(owner, PhantomData)),
            },
        }
    }
}

opaque_debug!(Added<T>, Removed<T>);
