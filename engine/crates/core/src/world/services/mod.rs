//! The container of services: values found by type, with borrows that know who holds them.

mod container;
mod guard;

pub use container::ServiceKey;
pub(crate) use container::{Busy, Caller, Container};
pub use guard::{Ref, RefMut};
