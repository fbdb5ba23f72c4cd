//! Snapshots. The files here copy the fields of one type, `whole` copies a world, and `files` stores that.

pub(crate) mod abilities;
pub(crate) mod copier;
pub(crate) mod fields;
#[cfg(feature = "storage")]
pub(crate) mod files;
pub(crate) mod kept;
#[cfg(feature = "storage")]
pub(crate) mod names;
pub(crate) mod player_fields;
#[cfg(feature = "storage")]
pub(crate) mod record;
pub(crate) mod tracked;
mod typed;
pub(crate) mod values;
pub(crate) mod whole;

use super::{Component, hooks::Hooks};
use crate::Result;

/// Copies a component as a snapshot would, with defaults in its transient fields. It is for a service that holds
/// components of any type, and so cannot derive `Clone`.
///
/// # Errors
///
/// If one of its fields cannot be copied.
pub fn copy_component<C: Component>(component: &C) -> Result<C> {
    let hooks = Hooks::collect(C::hooks);
    fields::refuse_faults(hooks.faults().into())?;
    let copy = hooks.copier().build_one(&*hooks.copier().save_one(Some(component)));
    Ok(*copy.downcast().expect("a component's copier makes its own type"))
}
