//! The calls that declare each kind of widget.

mod containers;
mod controls;
mod keyboard;
mod text;
mod values;

pub(super) use keyboard::KeyCap;
pub use values::SliderValue;
