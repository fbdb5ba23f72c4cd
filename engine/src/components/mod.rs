//! Where components are stored: by type, in the order added, behind handles.
//!
//! Hooks see the store through a shared reference, so nothing in it moves while they run. New components wait in an
//! append-only area and removed ones leave a gap, until the loop calls [`Store::tidy`] between two phases.

mod append_only;
mod column;
mod draw_list;
mod handle;
mod store;
mod this;

pub(crate) use append_only::AppendOnly;
pub(crate) use column::{AnyColumn, Column, Slot, flag};
pub(crate) use draw_list::DrawItem;
pub use handle::{AnyHandle, Handle};
pub(crate) use store::{Address, Chore, Store};
pub use this::This;
