//! Running a game from outside: its loop, its replays and its history.

pub use crate::app::{
    pacer::Pacer,
    rehearsal::{Rehearsal, StepMode},
    replay::{events::write_event, reader::Reader, recording::TickKind},
    runner::Runner,
    timeline::{
        checkpoints::CheckpointList,
        service::{Status, ToolRequest},
    },
};
