//! Going back in time: the service that a game asks, the history of steps, and what carries the requests out.

mod budget;
pub(crate) mod checkpoints;
mod driver;
mod history;
mod playback;
pub(crate) mod service;
mod viewer;

pub(crate) use checkpoints::CheckpointList;
pub(super) use driver::TimelineDriver;
pub(super) use playback::Playback;
pub use service::{Timeline, TimelineEvent};
