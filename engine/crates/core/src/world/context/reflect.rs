//! Reflection, for tools such as the inspector: lists services and components without knowing their types, reads and
//! changes their fields, and reports where a frame's time went. Start with [`Context::reflect`].
//!
//! ```
//! use engine::Context;
//!
//! fn print_counts(cx: &Context) {
//!     for kind in cx.reflect().component_types() {
//!         println!("{}: {}", kind.type_name(), kind.count());
//!     }
//! }
//! ```

pub use super::report::{FrameReport, HookReport, PassReport};
pub use crate::world::traits::Field;

use super::{Context, hierarchy::Group};
use crate::world::snapshots::fields::VariantInfo;
use crate::{
    base::type_name::TypeName,
    world::components::{AnyHandle, flag},
};
use std::{any::TypeId, fmt, ops::Range};

/// A running game, seen without knowing its types. [`Context::reflect`] gives it.
///
/// ```
/// # use engine::prelude::*;
/// fn print_census(cx: &Context) {
///     for kind in cx.reflect().component_types() {
///         println!("{} of {kind}", kind.count());
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reflect<'a>(&'a Context);

/// A service that exists, or the game. It is displayed as its type's name.
#[derive(Clone, Copy, Debug)]
pub struct ServiceType<'a> {
    cx: &'a Context,
    slot: usize,
}

/// A type of which a component has been added. It is displayed as its name.
#[derive(Clone, Copy, Debug)]
pub struct ComponentType<'a> {
    cx: &'a Context,
    column: usize,
}

impl Context {
    /// The way in for tools that do not know the game's types.
    pub fn reflect(&self) -> Reflect<'_> {
        Reflect(self)
    }
}

impl<'a> Reflect<'a> {
    /// The game, and then the services that have been built, in the order of their hooks.
    pub fn services(self) -> impl Iterator<Item = ServiceType<'a>> {
        let built = (0..self.0.world.providers.len()).filter(|&slot| self.0.world.services.is_filled(slot));
        built.map(|slot| ServiceType { cx: self.0, slot })
    }

    /// The types of component, in the order that each was first added.
    pub fn component_types(self) -> impl Iterator<Item = ComponentType<'a>> {
        let groups = self.0.world.components.column_of(TypeId::of::<Group>());
        let columns = self.0.world.components.arrivals.borrow().clone();
        columns
            .into_iter()
            .filter(move |&column| Some(column) != groups)
            .map(|column| ComponentType { cx: self.0, column })
    }

    /// The type of a component, unless it is gone.
    pub fn type_of(self, handle: impl Into<AnyHandle>) -> Option<ComponentType<'a>> {
        self.0.world.components.find(handle.into()).map(|at| ComponentType { cx: self.0, column: at.column })
    }

    /// Lends a component's fields, unless it is gone or in use.
    pub fn with_fields<R>(self, handle: impl Into<AnyHandle>, visit: impl FnOnce(&mut [Field<'_>]) -> R) -> Option<R> {
        let handle = handle.into();
        let at = self.0.world.components.find(handle)?;
        self.0.check_last_loan(handle.entry);
        let mut component = self.0.world.components.column(at.column).borrow_any(at.index)?;
        Some(visit(&mut (self.0.world.component_types[at.column].fields)(&mut *component)))
    }

    /// Lends each part that was added to a component and is not in use, with what snapshots know of it.
    ///
    /// # Errors
    ///
    /// With the first error of `visit`.
    pub fn for_each_added_part(
        self,
        handle: impl Into<AnyHandle>,
        mut visit: impl FnMut(Field<'_>, &'static [VariantInfo]) -> crate::Result,
    ) -> crate::Result {
        let handle = handle.into();
        for (_, about, parts) in self.0.world.added_parts().filter(|_| self.0.exists(handle)) {
            if let Some(mut part) = parts.slot_of(handle.entry).and_then(|slot| slot.column.borrow_any(slot.index)) {
                let variants = about.kind.variants;
                let name = variants[0].fields[0].names[0];
                visit(
                    Field { name, type_name: about.hooks.owner.0, value: &mut *part, is_transform: false },
                    variants,
                )?;
            }
        }
        Ok(())
    }

    /// Starts or stops measuring each frame, which takes two readings of the clock for each hook.
    pub fn set_reporting(self, reporting: bool) {
        self.0.profiler.is_on.set(reporting);
        self.0.profiler.last.take();
    }

    /// The last frame that was measured. In `end_frame` it is the one under way.
    pub fn frame_report(self) -> FrameReport {
        self.0.profiler.last.borrow().clone()
    }
}

impl ServiceType<'_> {
    /// Its type, with module paths.
    pub fn type_name(self) -> &'static str {
        self.cx.world.providers[self.slot].key.name.0
    }

    /// What snapshots know of its fields.
    pub fn variants(self) -> &'static [VariantInfo] {
        self.cx.world.providers[self.slot].hooks().snapshots.variants
    }

    /// The plugin that it names. For the engine's own services that is `"engine"`.
    pub fn plugin(self) -> Option<&'static str> {
        self.cx.world.providers[self.slot].hooks().plugin
    }

    /// Lends its fields, unless it is in use.
    pub fn with_fields<R>(self, visit: impl FnOnce(&mut [Field<'_>]) -> R) -> Option<R> {
        let mut service = self.cx.world.services.borrow_mut(self.slot, self.cx.running.get()).ok()?;
        Some(visit(&mut (self.cx.world.providers[self.slot].plan().fields)(&mut *service)))
    }
}

impl ComponentType<'_> {
    /// The type, with module paths.
    pub fn type_name(self) -> &'static str {
        self.cx.world.component_types[self.column].hooks.owner.0
    }

    /// The type's identity.
    pub fn id(self) -> TypeId {
        self.cx.world.component_types[self.column].id
    }

    /// What snapshots know of its fields.
    pub fn variants(self) -> &'static [VariantInfo] {
        self.cx.world.component_types[self.column].hooks.snapshots.variants
    }

    /// How many there are.
    pub fn count(self) -> usize {
        self.cx.world.components.count(self.column)
    }

    /// The handles of those at these places in the order added.
    pub fn handles(self, places: Range<usize>) -> Vec<AnyHandle> {
        let (store, column) = (&self.cx.world.components, self.cx.world.components.column(self.column));
        let present = (0..column.next_index()).filter(|&index| column.flags(index).get() & flag::REMOVED == 0);
        present.skip(places.start).take(places.len()).map(|index| store.handle(column.entry(index))).collect()
    }
}

impl fmt::Display for ServiceType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        TypeName(self.type_name()).fmt(f)
    }
}

impl fmt::Display for ComponentType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        TypeName(self.type_name()).fmt(f)
    }
}
