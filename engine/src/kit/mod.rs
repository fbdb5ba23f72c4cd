//! The small things that most games need: scenes, timers, tweens, particles, collisions and menus.

pub mod collision;
#[cfg(feature = "text")]
pub mod menu;
mod particles;
pub(crate) mod random;
mod scenes;
mod timer;
mod tween;

pub use particles::Particles;
pub use scenes::Scenes;
pub(crate) use timer::SLACK;
pub use timer::Timer;
pub use tween::{Ease, Lerp, Tween};
