//! Each file has one feature, with an `add` function that puts it into the room. Its components then change it at random.
//!
//! Take all chance from `Random`, and let what the engine answers flow into a field, so that a wrong answer shows.

use engine::{Context, Result};

macro_rules! features {
    ($($feature:ident),*) => {
        $(mod $feature;)*
        pub const ALL: &[fn(&Context) -> Result] = &[$($feature::add),*];
    };
}

features!(
    tiles, bodies, characters, family, cameras, cutscenes, crowds, sprites, particles, lights, sound, widgets, scenes,
    reloading, menus, clock, touch, targets, travel, parts, scripts, keyframes, skeletons, groups
);

/// What most features need.
mod common {
    pub(super) use super::super::{Action, ROOM, any, anywhere, next_change};
    pub(super) use engine::{Result, prelude::*, scene::*};
}
