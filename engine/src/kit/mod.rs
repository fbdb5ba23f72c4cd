//! The small things that most games need: scenes, timers, tweens, particles, collisions, menus and on-screen controls.

pub mod collision;
#[cfg(any(feature = "translation", feature = "ui"))]
pub(crate) mod control_names;
#[cfg(feature = "text")]
pub mod menu;
mod particles;
pub(crate) mod random;
mod scenes;
mod timer;
mod touch_pad;
pub(crate) mod transition;
mod tween;

pub use particles::Particles;
pub use scenes::Scenes;
pub(crate) use timer::SLACK;
pub use timer::Timer;
pub use touch_pad::TouchPad;
pub use tween::{Ease, Lerp, Tween};
