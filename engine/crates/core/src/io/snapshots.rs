//! Saving, loading and rewinding the whole world.
//!
//! Every field of a game, service or component is part of a snapshot, unless it is marked `#[transient]`. A game asks
//! the [`Timeline`], and a test can also use `TestGame::snapshot`.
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

/// Puts a hand-written component in snapshots, and in their files if the calling crate's `storage` feature is on.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_by_serde_or_clone {
    ($hooks:ident) => {
        #[cfg(feature = "storage")]
        $hooks.state_by_serde();
        #[cfg(not(feature = "storage"))]
        $hooks.state_by_clone();
    };
}
