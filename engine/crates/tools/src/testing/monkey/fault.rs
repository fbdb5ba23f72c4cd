//! What a run of the monkey comes to.

use super::{
    Disturbance, Monkey,
    finding::{Failure, FaultKind},
    session::{Session, Stop},
    shrinking::silence_panics,
    watchdog,
};
use engine::{
    Game,
    graphics::Image,
    plugin::{
        host::{HostOptions, write_event},
        type_name::TypeName,
    },
};
use rustc_hash::FxBuildHasher;
use std::{
    fmt,
    hash::BuildHasher,
    path::{Path, PathBuf},
};

/// More events than this are left to the replay file.
const MOST_EVENTS_SHOWN: usize = 24;

/// What a [`Monkey`] did in a run that found no fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MonkeyReport {
    pub(super) steps: u64,
    /// The disturbance of each.
    pub(super) comparisons: Vec<Disturbance>,
    pub(super) skipped: Vec<String>,
}

impl MonkeyReport {
    /// How many steps it played.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How often it compared a disturbed run with one that was left alone.
    pub fn comparisons(&self) -> u64 {
        self.comparisons.len() as u64
    }

    /// How many of those comparisons came after this disturbance.
    pub fn comparisons_after(&self, disturbance: Disturbance) -> u64 {
        self.comparisons.iter().filter(|&&other| other == disturbance).count() as u64
    }

    /// What it could not do with this game, and why. Each is also logged once as a warning.
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }
}

/// What a [`Monkey`] has found. It is displayed as a report that says what happened, and how to see it again.
pub struct Fault(Box<Details>);

struct Details {
    failure: Failure,
    game: TypeName,
    seed: u64,
    replay_path: PathBuf,
}

impl Fault {
    /// Writes the replay, and the pictures if they differ.
    pub(super) fn new<G: Game>(monkey: &Monkey<G>, failure: Failure) -> Self {
        let game = TypeName::of::<G>();
        let replay_path = monkey.options.given_recording().map(PathBuf::from).unwrap_or_else(|| {
            // Tests that run side by side get different names.
            let test = std::thread::current().name().map(str::to_owned);
            let number = FxBuildHasher.hash_one((game.0, test, &failure.finding.message)) % 1_000_000;
            default_folder().join(format!("{game}-seed-{}-{number:06}.replay", monkey.seed))
        });
        record(monkey, &failure, replay_path.clone());
        let fault = Self(Box::new(Details { failure, game, seed: monkey.seed, replay_path }));
        for (picture, path) in fault.pictures() {
            if let Err(error) = picture.save_png(path) {
                log::error!("{error}");
            }
        }
        fault
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> FaultKind {
        self.0.failure.finding.kind
    }

    /// What the monkey did to the game, if the fault needs more than input.
    pub fn disturbance(&self) -> Option<Disturbance> {
        self.0.failure.case.disturbance.map(|(disturbance, _)| disturbance)
    }

    /// How many steps the replay has.
    pub fn steps(&self) -> u64 {
        self.0.failure.case.frames.len() as u64
    }

    /// How often a key, a button or a finger goes down in the replay.
    pub fn presses(&self) -> usize {
        self.0.failure.case.presses()
    }

    /// The replay of the input that leads to the fault, for [`TestGame::replay`](crate::testing::TestGame::replay) or
    /// `ENGINE_REPLAY`.
    pub fn replay_path(&self) -> &Path {
        &self.0.replay_path
    }

    fn pictures(&self) -> impl Iterator<Item = (&Image, PathBuf)> {
        let paths = ["expected.png", "found.png"].map(|ending| self.0.replay_path.with_extension(ending));
        self.0.failure.finding.pictures.iter().flat_map(|both| both.iter()).zip(paths)
    }

    fn write_input(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let frames = (1..).zip(&self.0.failure.case.frames);
        let events = Vec::from_iter(frames.flat_map(|(step, events)| events.iter().map(move |event| (step, event))));
        writeln!(f, "\nSteps: {}. Presses: {}.", self.steps(), self.presses())?;
        let left_out = events.len().saturating_sub(MOST_EVENTS_SHOWN);
        if left_out > 0 {
            writeln!(f, "  ({left_out} earlier events)")?;
        }
        for (step, event) in &events[left_out..] {
            write!(f, "  step {step}: ")?;
            write_event(f, event)?;
        }
        Ok(())
    }
}

/// Beside the test's program, which is in the target folder.
fn default_folder() -> PathBuf {
    let program = std::env::current_exe().ok();
    let folder = program.as_deref().and_then(Path::parent).map_or_else(std::env::temp_dir, Into::into);
    folder.join("monkey-replays")
}

/// Plays the input once more in a game that records. A step that hangs is written but not run.
fn record<G: Game>(monkey: &Monkey<G>, failure: &Failure, path: PathBuf) {
    let mut frames = failure.case.frames.clone();
    let unplayed = frames.pop_if(|_| failure.finding.kind == FaultKind::Hang);
    let _ = watchdog::watch(monkey.duplicate(), move |rig| -> Result<(), Stop> {
        silence_panics();
        let mut session = Session::start_recording(rig, Some(&path))?;
        session.play_all(&frames)?;
        if let Some(events) = unplayed {
            session.record_only(&events);
        }
        Ok(())
    });
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Details { failure, game, seed, replay_path } = &*self.0;
        writeln!(f, "The monkey found a fault in `{game}` with seed {seed}: {}", failure.finding.message)?;
        if let Some((disturbance, start)) = failure.case.disturbance {
            writeln!(f, "\nAfter step {start} it {}, which the replay leaves out.", disturbance.deed())?;
            if self.kind().is_difference() {
                writeln!(f, "Look for {}.", disturbance.likely_cause())?;
                if self.kind() == FaultKind::Picture {
                    writeln!(f, "If a part of the screen is no part of the world, add `.ignore_area(rect)`.")?;
                }
                writeln!(f, "If the game is meant to differ, add `.without(Disturbance::{disturbance:?})`.")?;
            }
        }
        if !failure.is_reproduced && self.kind() != FaultKind::Hang {
            writeln!(
                f,
                "\nThe same input did not cause it again in a fresh game. It depends on something outside the game, or \
                 on what an earlier rewind left behind, such as a `#[transient]` field. Run the same seed to see it again."
            )?;
        }
        self.write_input(f)?;
        for (_, path) in self.pictures() {
            write!(f, "\nPicture: {}", path.display())?;
        }
        if replay_path.is_file() {
            write!(f, "\nTo watch it, run the game with ENGINE_REPLAY={}", replay_path.display())
        } else {
            write!(f, "\nNo replay could be written to {}", replay_path.display())
        }
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Fault {}
