//! Where components are stored: by type, in the order added, behind handles.
//!
//! Hooks see the store through a shared reference, so nothing in it moves while they run. New components lie after the
//! settled ones and removed ones leave a gap, until the loop calls [`Store::apply_changes`] between two phases.

mod added_parts;
mod anchors;
mod append_only;
mod column;
mod draw_list;
mod entry;
pub(crate) mod flag;
mod handle;
mod hierarchy;
mod layering;
mod layout;
pub(crate) mod motion;
mod moves;
mod placement;
mod radix;
pub(crate) mod raw;
#[cfg(feature = "storage")]
mod recorded;
mod saved;
mod saved_column;
mod stacking;
mod staging;
mod store;
mod tree;
mod y_sort;

pub(crate) use added_parts::PartColumn;
pub(crate) use append_only::AppendOnly;
pub(crate) use column::{Column, Slot};
pub(crate) use draw_list::{DrawItem, Run};
pub(crate) use entry::Address;
pub(crate) use flag::Switch;
pub use handle::{AnyHandle, Handle};
pub(crate) use layering::{LayerPlan, LayerWish};
pub(crate) use motion::{Lending, Move};
pub(crate) use moves::MoveLog;
#[cfg(feature = "storage")]
pub(crate) use recorded::{StoreBuilder, TypeDefaults};
pub(crate) use saved::SavedStore;
pub(crate) use store::Store;
