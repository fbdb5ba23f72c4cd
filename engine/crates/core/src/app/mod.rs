//! Runs a game: its options, its start, the loop that feeds its world, replays and the timeline.

#[cfg_attr(target_family = "wasm", path = "crash_report_web.rs")]
mod crash_report;
mod game;
pub(crate) mod launch;
mod logger;
mod options;
pub(crate) mod pacer;
pub(crate) mod rehearsal;
pub mod replay;
pub(crate) mod runner;
pub(crate) mod timeline;

pub use game::{Game, GameSource};
pub use launch::{GameInfo, LAUNCH, Launch, run};
pub use options::Options;
pub(crate) use options::{EmbeddedAssets, MovedAssets};
pub(crate) use pacer::Pacer;
pub(crate) use rehearsal::{Rehearsal, StepMode};
pub(crate) use runner::Runner;
pub use timeline::{Timeline, TimelineEvent};
