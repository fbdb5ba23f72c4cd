//! Rigid bodies, characters, joints and ray casts, built on rapier. Units are pixels and seconds, with y down.
//!
//! ```
//! use engine::{physics::*, prelude::*, scene::*};
//!
//! #[component]
//! struct Ball {
//!     #[transform]
//!     at: Transform,
//!     #[body]
//!     body: Body,
//! }
//!
//! fn throw(physics: &Physics, cx: &Context) {
//!     physics.set_gravity(vec2(0.0, 600.0));
//!     let body = Body::dynamic(Shape::circle(8.0)).with_bounce(0.7).with_velocity(vec2(120.0, -200.0));
//!     cx.add_component(Ball { at: Transform::at(vec2(40.0, 200.0)), body });
//! }
//! ```

#![warn(missing_docs, clippy::missing_errors_doc)]
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "what only a desktop needs is left to the linker"))]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

mod body;
mod bullets;
mod character;
mod contact_rules;
mod contacts;
mod convert;
mod debug_view;
mod free_motion;
mod geometry;
mod joint;
mod ledger;
mod member;
mod motor;
mod one_way;
mod phase;
pub mod plugin;
mod query;
mod service;
mod shape;
mod simulation;
#[cfg(feature = "storage")]
mod stored;
mod sync;
mod touches;

pub use body::{Body, BodyKind};
pub use contacts::{Contact, ContactEnded, ContactStarted};
pub use joint::{Joint, JointId};
pub use query::{Hit, Query};
pub use service::Physics;
pub use shape::Shape;
