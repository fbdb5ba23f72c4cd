//! Small helpers that most games need: scenes, timers, tweens, particles, trails, collision tests, menus and on-screen
//! controls.
//!
//! ```
//! use engine::{GameTime, kit::Timer};
//!
//! fn spawn_timer() -> Timer {
//!     Timer::repeating(2.0)
//! }
//!
//! fn update(timer: &mut Timer, enemies: &mut u32, time: &GameTime) {
//!     if timer.advance(time) {
//!         *enemies += 1;
//!     }
//! }
//! ```

#[doc(inline)]
pub use engine_animation::{Bezier, Curve, Ease, Lerp, PathTween, Spring, Straight, Timer, Tween, Way, Waypoints};
#[doc(inline)]
pub use engine_kit::{Emitter, Particles, Scenes, TouchPad, Trail, collision};
#[cfg(feature = "storage")]
#[doc(inline)]
pub use engine_kit::{ParticleEffect, Preferences};
#[doc(inline)]
pub use engine_macros::Lerp;
#[cfg(feature = "text")]
#[doc(inline)]
pub use engine_ui::menu;
