//! Keyframes that animate components, and state machines that choose among animations.
//!
//! ```
//! use engine::{animation::*, prelude::*};
//!
//! fn choose(animator: &mut Animator, is_walking: bool) -> engine::Result {
//!     animator.follow(&[Rule::play("walk").when(is_walking), Rule::play("idle")])
//! }
//! ```

#[doc(inline)]
pub use engine_animation::{Animated, Rule};
#[cfg(feature = "storage")]
#[doc(inline)]
pub use engine_animation::{ClipPlayer, Clips};
