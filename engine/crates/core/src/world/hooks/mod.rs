//! The types behind `#[hooks]`. Use them to implement [`Game`](crate::Game), [`Service`](crate::Service) or
//! [`Component`](crate::Component) by hand, or to let hooks ask for a [parameter](Param) of your own.
//!
//! ```
//! use engine::{hooks::{ServiceHooks, Update}, prelude::*};
//!
//! struct Stopwatch(f32);
//!
//! impl Stopwatch {
//!     fn tick(&mut self, time: &GameTime) {
//!         self.0 += time.delta_seconds();
//!     }
//! }
//!
//! impl engine::Service for Stopwatch {
//!     fn hooks(hooks: &mut ServiceHooks<Self>) {
//!         hooks.on(Update, Self::tick);
//!     }
//! }
//! ```

#[doc(hidden)]
pub mod builder;
mod by_hand;
#[doc(hidden)]
pub mod fetch;
mod handler;
pub(crate) mod kinds;
mod list;
mod outcome;
mod param;
mod round;
mod table;
pub(crate) mod visits;
mod walk;

pub use handler::{EventHandler, Handler, Injectable};
pub(crate) use kinds::HookKind;
pub use kinds::{Hook, HookOn, OnComponent, OnGame, OnService, Owner, types::*};
pub use list::{ComponentHooks, GameHooks, Hooks, ServiceHooks};
pub use outcome::{Built, Outcome};
pub(crate) use param::Need;
pub use param::{Needs, Param};
pub(crate) use table::{HookFn, HookTable, LookUp, Subject};
