//! What lives in the mine.

mod bat;
mod cinder;
mod king;
mod nest;
mod rat;
mod slinger;

pub use bat::Bat;
pub use cinder::Cinder;
pub use king::{King, Mood};
pub use nest::Nest;
pub use rat::Rat;
pub use slinger::Slinger;

use crate::{hero::Hero, story::Story};
use engine::prelude::*;

/// Where the hero is, unless a cut-scene keeps the peace.
fn prey(cx: &Context) -> Option<Vec2> {
    Hero::position(cx).filter(|_| !Story::is_playing(cx))
}
