//! Keyframes that animate the fields of components.

mod asset;
mod fields;
mod file;
mod player;
mod track;

pub use asset::Clips;
pub use player::ClipPlayer;
