//! Runs a game: its options, its start, the loop that feeds its world, and replays.

mod crash_report;
mod game;
mod launch;
mod logger;
mod options;
mod pacer;
pub mod replay;
mod runner;

pub use game::Game;
#[cfg(any(feature = "audio", feature = "storage"))]
pub(crate) use launch::Rehearsal;
pub use launch::{GameInfo, LAUNCH, Launch, run};
pub(crate) use options::EmbeddedAssets;
pub use options::Options;
pub(crate) use pacer::Pacer;
pub(crate) use runner::Runner;
