//! Small helpers that most games need: scenes, timers, tweens, particles, collision tests, menus and on-screen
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

pub mod collision;
#[cfg(any(feature = "translation", feature = "ui"))]
pub(crate) mod control_names;
#[cfg(feature = "text")]
pub mod menu;
mod particles;
#[cfg(feature = "storage")]
mod preferences;
pub(crate) mod random;
mod scenes;
#[cfg(feature = "storage")]
pub(crate) mod snapshot_files;
mod timer;
pub(crate) mod touch_pad;
pub(crate) mod transition;
mod tween;

pub use particles::Particles;
#[cfg(feature = "storage")]
pub use preferences::Preferences;
pub use scenes::Scenes;
pub(crate) use timer::SLACK;
pub use timer::Timer;
pub use touch_pad::TouchPad;
pub use tween::{Ease, Lerp, Tween};
