//! Places components in the world and shows them: transforms, layers, cameras, and transitions between scenes.
//!
//! ```
//! use engine::{prelude::*, scene::*};
//!
//! #[component(y_sort)]
//! struct Hero {
//!     #[transform]
//!     at: Transform,
//! }
//!
//! #[hooks]
//! impl Hero {
//!     fn initialize(&self, this: &This, cx: &Context) {
//!         cx.add_component(CameraRig::following(this.handle()).with_smoothing(0.2));
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.circle(Vec2::ZERO, 8.0, Color::ORANGE);
//!     }
//! }
//! ```

#[doc(inline)]
pub use engine_core::scene::*;
#[doc(inline)]
pub use engine_kit::{CameraRig, Transition};
