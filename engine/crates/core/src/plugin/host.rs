//! Running a game from outside: its loop, its replays and its history.

pub use crate::app::{
    launch::Supervisor,
    pacer::Pacer,
    rehearsal::{Rehearsal, StepMode},
    replay::{events::write_event, reader::Reader, tick_kind::TickKind},
    runner::Runner,
    timeline::{
        checkpoints::CheckpointList,
        service::{Status, ToolRequest},
    },
};

use super::{Checksum, WorldValues, platform::PlatformEvent};
use crate::{
    __private::forward, Context, GameInfo, Launch, Options, Result, app::Timeline, input::InputEvent, replay::Recording,
};
use std::path::{Path, PathBuf};

/// How the game is being run.
#[forward(GameInfo)]
pub trait RunInfo {
    /// Whether a test has started it with `run`, and not as a `TestGame`.
    fn is_run_by_test(&self) -> bool;

    /// Whether the game must be kept off the network, as when its input is random.
    fn is_offline(&self) -> bool;

    /// Whether it keeps a history to rewind through.
    fn rewinds(&self) -> bool;

    /// Says whether the step under way is for real.
    fn rehearsal(&self) -> &Rehearsal;
}

/// Puts a tool between the platform and the loop.
#[forward(Launch<'_>)]
pub trait Supervising {
    /// Has `supervisor` make the app that the platform runs, in place of the loop itself.
    fn supervise(&mut self, supervisor: Supervisor);
}

/// Settles the [`Options`] of a game that a tool starts.
#[forward(Options)]
pub trait HostOptions: Sized {
    /// Takes what this does not set from `weaker`.
    fn or(self, weaker: Self) -> Self;

    /// Takes what a caller has not set from the `ENGINE_` variables, and then from the game's attribute.
    ///
    /// # Errors
    ///
    /// If a variable is invalid.
    fn completed(self, attribute: Self) -> Result<Self>;

    /// Without the places that a game writes to, which a test of it must leave alone.
    fn without_outputs(self) -> Self;

    /// For a run with random input: off the network, with no end, no replay and no output. A seed that is set stays.
    fn for_trial(self, data_folder: Option<PathBuf>, seed: u64) -> Self;

    /// The `data_folder`, if it is set.
    fn given_data_folder(&self) -> Option<&Path>;

    /// The path to `record` to, if it is set.
    fn given_recording(&self) -> Option<&Path>;

    /// Reads a variable that is on or off, and is no option.
    ///
    /// # Errors
    ///
    /// If it has another value.
    fn switch_from_environment(name: &str) -> Result<Option<bool>>;
}

/// Records or replays a frame of a loop that a tool drives.
#[forward(Recording)]
pub trait Ticking {
    /// What the gamepads did in this step, if an old replay is playing that stored it apart from the other input.
    fn late_gamepad_events(&self) -> Vec<InputEvent>;

    /// Records the events and the kind, or puts the recorded ones in their place. `None` when the replay is over.
    fn record_or_replace(&self, events: &mut Vec<PlatformEvent>, kind: TickKind) -> Option<TickKind>;
}

/// Steers the [`Timeline`] from a tool.
#[forward(Timeline)]
pub trait TimelineTools {
    /// Asks for something to be done before the next step.
    fn ask(&self, request: ToolRequest);

    /// Where the game is in its history.
    fn status(&self) -> Status;

    /// Says that a tool has changed the world between two steps.
    fn note_edit(&self);

    /// How many times the game has gone to a checkpoint.
    #[cfg(feature = "storage")]
    fn checkpoint_visits(&self) -> u64;
}

/// Compares the world with that of another run. An asset counts by its path.
#[forward(Context)]
pub trait Checksums {
    /// While `work` runs, a digest takes each asset by its path, which is the same in every run.
    fn with_asset_names<R>(&self, work: impl FnOnce() -> R) -> R;

    /// Sums up the world. It must not be called under a hook.
    ///
    /// # Errors
    ///
    /// If a value cannot be read.
    fn checksum(&self) -> Result<Checksum>;

    /// All that the checksum is of, written out, to compare with another run's.
    ///
    /// # Errors
    ///
    /// If no snapshot can be taken.
    fn world_values(&mut self) -> Result<WorldValues>;
}
