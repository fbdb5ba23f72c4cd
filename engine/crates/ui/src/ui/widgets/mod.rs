//! The calls that declare each kind of widget.

mod containers;
mod controls;
mod custom;
mod keyboard;
mod text;
mod values;

pub use custom::Declarer;
pub(super) use keyboard::KeyCap;
pub use values::SliderValue;
