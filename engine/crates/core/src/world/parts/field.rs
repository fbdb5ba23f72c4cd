//! Parts that are fields of a component.

use super::notices::Notices;
use crate::world::{
    Component,
    components::raw::{FieldPlace, TypedField},
    hooks::ComponentHooks,
};
use std::{
    any::{Any, TypeId},
    marker::PhantomData,
};

/// Says that a field of a component is a part. `#[part]` and [`part_field!`](crate::plugin::part_field) make one.
pub struct PartField {
    pub(crate) place: FieldPlace,
    pub(crate) notices: Notices,
}

impl PartField {
    /// The function only names the field's type.
    ///
    /// # Safety
    ///
    /// The struct `C` must have an aligned field of the type `P` at this offset.
    #[doc(hidden)]
    pub const unsafe fn __new<C: Any, P: Any>(offset: usize, _: fn(&C) -> PhantomData<P>) -> Self {
        // SAFETY: the caller vouches for it.
        let place = unsafe { FieldPlace::new::<C, P>(offset) };
        Self { place, notices: Notices::of::<P>() }
    }
}

/// Gives the exact type of a field: a raw pointer is not coerced through `Deref`, as a reference would be.
#[doc(hidden)]
pub fn type_behind<P>(_: *const P, _aligned: &P) -> PhantomData<P> {
    PhantomData
}

/// Makes a [`PartField`](crate::plugin::PartField), for a component whose trait is implemented by hand.
///
/// ```
/// use engine::{plugin::{PartField, part_field}, prelude::*, scene::Transform};
///
/// struct Marker {
///     at: Transform,
/// }
///
/// impl Component for Marker {
///     const PARTS: &[PartField] = &[part_field!(Self, at)];
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __part_field {
    ($owner:ty, $field:tt) => {{
        let offset = ::core::mem::offset_of!($owner, $field);
        let type_of: fn(&$owner) -> _ = |owner| $crate::__private::type_behind(&raw const owner.$field, &owner.$field);
        // SAFETY: the offset and the type are both the field's. A reference to it compiles, so it is aligned.
        unsafe { $crate::plugin::PartField::__new::<$owner, _>(offset, type_of) }
    }};
}

/// Reaches the part `P` in a component `C`, for the hooks that a [`HookedPart`] adds.
pub struct PartOf<C, P>(TypedField<C, P>);

impl<C, P> Clone for PartOf<C, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C, P> Copy for PartOf<C, P> {}

impl<C: Component, P: Any> PartOf<C, P> {
    /// `None` unless a field of `C` is such a part.
    pub fn find() -> Option<Self> {
        C::PARTS.iter().find_map(|field| field.place.typed()).map(Self)
    }

    /// The part in this component.
    #[inline]
    pub fn get_mut<'a>(&self, component: &'a mut C) -> &'a mut P {
        self.0.of(component)
    }
}

/// A part that adds hooks to each type of component that has it as a field, as a physics body does.
///
/// Use it where a [query](crate::Context::query) and the [`Added`](crate::Added) event come too late: its
/// [`Entered`](crate::plugin::Entered) and [`Left`](crate::plugin::Left) hooks run within the component's start and
/// removal. Register the type in [`FIELD_ONLY_PARTS`] too.
pub trait HookedPart: Any + Sized {
    /// Adds its hooks to those of `C`.
    fn add_hooks<C: Component>(hooks: &mut ComponentHooks<C>, part: PartOf<C, Self>);
}

/// The types of part that work only as fields, so that [`add_part`](crate::Context::add_part) refuses them.
#[crate::registry(crate = crate, plugin = "engine")]
pub static FIELD_ONLY_PARTS: [TypeId];

/// `HooksOfPart::<P>::add` is the inherent function if `P` is a [`HookedPart`], and [`NoPartHooks`]'s otherwise.
#[doc(hidden)]
pub struct HooksOfPart<P>(PhantomData<P>);

impl<P: HookedPart> HooksOfPart<P> {
    #[doc(hidden)]
    pub fn add<C: Component>(hooks: &mut ComponentHooks<C>) {
        if let Some(part) = PartOf::find() {
            P::add_hooks(hooks, part);
        }
    }
}

#[doc(hidden)]
pub trait NoPartHooks {
    fn add<H>(_: &mut H) {}
}

impl<P> NoPartHooks for HooksOfPart<P> {}

opaque_debug!(PartField, PartOf<C, P>);
