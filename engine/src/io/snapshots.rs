//! Saving, loading and rewinding the whole world.
//!
//! Every field of a game, service or component is part of a snapshot, unless it is marked `#[transient]`. A game asks
//! the [`Timeline`], and a test can also use [`TestGame::snapshot`](crate::testing::TestGame::snapshot).
//!
//! ```
//! use engine::{prelude::*, snapshots::*};
//!
//! fn quick_save(keys: &Keyboard, timeline: &Timeline) {
//!     if keys.was_pressed(Key::F5) {
//!         timeline.save("quick");
//!     }
//!     if keys.was_pressed(Key::F9) {
//!         timeline.load("quick");
//!     }
//! }
//! ```

pub use crate::{
    app::{Timeline, TimelineEvent},
    world::{BeforeSave, COMPONENT_KINDS, ComponentKind, LooseComponent, snapshots::copy_component},
};

/// Puts one of the engine's hand-written components in snapshots, and in their files if the game can have those.
macro_rules! state_by_serde_or_clone {
    ($hooks:ident) => {
        #[cfg(feature = "storage")]
        $hooks.state_by_serde();
        #[cfg(not(feature = "storage"))]
        $hooks.state_by_clone();
    };
}

pub(crate) use state_by_serde_or_clone;
