//! Sprite sheets and frame animation. A [`SpriteSheet`] holds the frames, and an [`Animator`] plays them.
//!
//! ```
//! use engine::prelude::*;
//!
//! #[component]
//! struct Hero {
//!     position: Vec2,
//!     animator: Animator,
//! }
//!
//! #[hooks]
//! impl Hero {
//!     fn new(content: &Content) -> engine::Result<Self> {
//!         Ok(Self { position: Vec2::ZERO, animator: Animator::new(content.load("hero.aseprite")?) })
//!     }
//!
//!     fn update(&mut self, keys: &Keyboard, time: &GameTime) -> engine::Result {
//!         self.animator.advance(time);
//!         self.animator.play(if keys.is_down(Key::Right) { "run" } else { "idle" })
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         self.animator.draw(canvas, self.position).centered();
//!     }
//! }
//! ```

mod animator;
mod files;
mod layer;
mod pages;
pub(crate) mod sheet;
#[cfg(feature = "storage")]
mod stored;

pub use animator::Animator;
pub use layer::{LayerSprite, SpriteId, SpriteLayer};
pub use sheet::{Animation, SheetFrame, Slice, SpriteSheet};
