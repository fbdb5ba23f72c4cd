//! Game logic in a straight line: an `async fn` marked `#[script]` can wait, and is still in every snapshot.
//!
//! ```
//! use engine::{prelude::*, scripts::*};
//!
//! #[component]
//! struct Lamp {
//!     glow: f32,
//! }
//!
//! #[hooks]
//! impl Lamp {
//!     fn initialize(&self, this: &This) {
//!         this.start(Self::blink(3));
//!     }
//!
//!     #[script]
//!     async fn blink(&mut self, times: u32) {
//!         for _ in 0..times {
//!             tween(&mut self.glow, 1.0, 0.2).yoyo().await;
//!             wait(0.5).await;
//!         }
//!     }
//! }
//! ```

#![warn(missing_docs, clippy::missing_errors_doc)]

// The attributes expand to paths that start with `::engine`.
extern crate engine_core as engine;

mod control;
mod line;
mod machine;
mod schedule;
mod script;
mod waits;

pub use control::{ComponentScripts, Ending, ScriptHandle, ScriptStatus, StartScripts, Startable};
pub use engine::__private::script;
pub use line::Line;
pub use machine::Kept;
pub use script::{Script, ScriptOn};
pub use waits::{
    Wait,
    condition::until,
    dialogue::{Choose, Say, choose, say},
    event::event,
    group::{Winner, all, first},
    motion::{Playing, animation, spring, tween},
    time::{steps, wait},
};

/// What the expansion of `#[script]` uses. None of it is public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::{
        machine::{
            Definition, SCRIPTS, WaitPoint,
            frame::{Builder, Changing, Reading},
            items::{Through, items_of},
            progress::{Fallible, Progress, Step},
            slot::{Slot, kept, was_empty},
        },
        waits::{Nothing, awaited, begin, output_of, poll},
    };
}
