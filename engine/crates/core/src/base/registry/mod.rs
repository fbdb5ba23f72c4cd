//! Discovery: entries that the linker gathers from every crate, and the stable order that they are read in.

mod list;
mod order;
mod registration;
mod slice;

pub use list::{AnyRegistry, Discovered, Registry};
pub(crate) use order::topological_sort;
pub use registration::Registration;
pub(crate) use registration::{ENGINE, Place, Scope};
#[cfg(target_family = "wasm")]
pub use slice::WebSlice;
pub(crate) use slice::slice;
