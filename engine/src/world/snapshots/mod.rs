//! Copies of the world, to put it back as it was.
//!
//! Every field of a game, service or component is part of a snapshot, unless it is marked `#[transient]`. A test takes
//! one with [`TestGame::snapshot`](crate::testing::TestGame::snapshot).

pub(crate) mod abilities;
pub(crate) mod copier;
pub(crate) mod fields;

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
    fields::refuse_faults(hooks.state.faults(hooks.owner))?;
    let copy = hooks.state.copier().and_then(|copier| copier.duplicate(component)?.downcast().ok());
    Ok(*copy.expect("a component with no fault has a copier for its own type"))
}
