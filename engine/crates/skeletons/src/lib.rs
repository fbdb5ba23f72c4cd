//! Skeletal animation: a [`Rig`] is loaded from the JSON of DragonBones, and a [`Skeleton`] plays its animations.
//!
//! ```
//! use engine::{prelude::*, skeletons::*};
//!
//! #[component]
//! struct Robot {
//!     #[transform]
//!     at: Transform,
//!     skeleton: Skeleton,
//! }
//!
//! #[hooks]
//! impl Robot {
//!     fn new(content: &Content) -> engine::Result<Self> {
//!         let mut skeleton = Skeleton::new(content.load("robot_ske.json")?)?;
//!         skeleton.play("walk")?;
//!         Ok(Self { at: Transform::default(), skeleton })
//!     }
//!
//!     fn update(&mut self, time: &GameTime, cx: &Context) {
//!         self.skeleton.advance(time, cx);
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         self.skeleton.draw(canvas);
//!     }
//! }
//! ```

#![warn(missing_docs, clippy::missing_errors_doc)]

extern crate engine_core as engine;

mod bones;
mod dragonbones;
mod model;
mod pose;
mod rig;
mod skeleton;

pub use model::animation::{EventKind, SkeletonEvent};
pub use pose::{Piece, Pose};
pub use rig::Rig;
pub use skeleton::Skeleton;
