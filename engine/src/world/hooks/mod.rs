//! What `#[hooks]` is made of: for implementing [`Game`](crate::Game), [`Service`](crate::Service) and
//! [`Component`](crate::Component) by hand, and for parameters of your own.

#[doc(hidden)]
pub mod builder;
#[doc(hidden)]
pub mod fetch;
mod handler;
mod kinds;
mod list;
mod outcome;
mod param;
mod table;
mod walk;

pub use handler::{EventHandler, Handler, Injectable};
pub(crate) use kinds::HookKind;
#[cfg(feature = "physics")]
pub(crate) use kinds::internal::{Entered, Left};
pub use kinds::{Hook, HookOn, OnComponent, OnGame, OnService, Owner, types::*};
pub use list::{ComponentHooks, GameHooks, Hooks, ServiceHooks};
pub use outcome::{Built, Outcome};
pub(crate) use param::Need;
pub use param::{Needs, Param};
pub(crate) use table::{Constructor, HookFn, HookTable, Subject};
