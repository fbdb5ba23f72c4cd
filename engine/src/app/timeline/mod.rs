//! Going back in time: the service that a game asks, the history of steps, and what carries the requests out.

mod budget;
mod checkpoints;
mod driver;
mod history;
mod service;
mod viewer;

pub(crate) use checkpoints::CheckpointList;
pub(super) use driver::TimelineDriver;
#[cfg(feature = "inspector")]
pub(crate) use service::{Status, ToolRequest};
pub use service::{Timeline, TimelineEvent};
pub(super) use viewer::Playback;
