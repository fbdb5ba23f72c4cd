//! One game that the monkey has started.

use super::{
    FaultKind, Rig,
    finding::Finding,
    player_state::{PlayerState, SaveFiles},
    script::{Frame, Script},
};
use crate::testing::{Snapshot, TestGame};
use engine::{
    Context, Error, Game, Result, Window,
    plugin::{
        Stepping, TimeTravel,
        host::{CheckpointList, HostOptions, RunInfo, TickKind, Ticking},
        platform::{Margins, Platform, PlatformEvent, WindowState},
        storage::Failures,
    },
    replay::Recording,
    snapshots::Timeline,
};
use engine_kit::{
    TouchPad,
    plugin::{PadInput, PadState},
};
use std::{path::Path, time::Duration};

/// Why a game cannot be played on.
pub(super) enum Stop {
    Exited,
    Found(Finding),
}

impl From<Finding> for Stop {
    fn from(finding: Finding) -> Self {
        Self::Found(finding)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Found(error.into())
    }
}

/// A moment to come back to.
pub struct Mark {
    pub(crate) script: Script,
    pub(crate) player: PlayerState,
    /// `None` if the game has fields that a snapshot cannot hold.
    pub(crate) snapshot: Option<Snapshot>,
    pub(crate) is_paused: bool,
    touch_pad: Option<PadInput>,
    margins: Margins,
    checkpoints: CheckpointList,
    game_number: u64,
    is_faithful: bool,
}

pub(super) struct Session<'a, G> {
    pub rig: &'a Rig<G>,
    pub test: TestGame<G>,
    number: u64,
    /// Whether a fresh game that plays the script gets to this very state.
    pub is_faithful: bool,
    /// Whether the game has gone back in its own history, which no snapshot holds.
    has_rewound: bool,
    /// Dropping it deletes the game's saves.
    _saves: SaveFiles,
}

impl<'a, G: Game> Session<'a, G> {
    pub fn start(rig: &'a Rig<G>) -> Result<Self, Stop> {
        Self::start_recording(rig, None)
    }

    pub fn start_recording(rig: &'a Rig<G>, record: Option<&Path>) -> Result<Self, Stop> {
        rig.set_script(&Script::default());
        let saves = SaveFiles::copy_of(rig.monkey.options.given_data_folder())?;
        let session = Self::start_with(rig, saves, record)?;
        session.run_checks()?;
        Ok(session)
    }

    pub fn start_with(rig: &'a Rig<G>, saves: SaveFiles, record: Option<&Path>) -> Result<Self, Stop> {
        rig.begin_slow_work();
        let number = rig.games_started.replace(rig.games_started.get() + 1);
        let monkey = &rig.monkey;
        let mut options = monkey.options.clone().for_trial(saves.folder(), monkey.seed);
        if let Some(path) = record {
            options = options.record(path);
        }
        let test = Error::catching(|| {
            let setup = TestGame::setup((monkey.make_game)()).options(options).services(&*monkey.add_services);
            if monkey.draws { setup.try_start() } else { setup.without_drawing().try_start() }
        })?;
        if test.has_ended() {
            return Err(Stop::Exited);
        }
        Ok(Self { rig, test, number, is_faithful: true, has_rewound: false, _saves: saves })
    }

    /// A fresh game that has played these frames.
    pub fn replay(rig: &'a Rig<G>, frames: &[Frame]) -> Result<Self, Stop> {
        let mut session = Self::start(rig)?;
        session.play_all(frames)?;
        Ok(session)
    }

    /// Looking through this costs a game that keeps a history no snapshot.
    pub fn peek(&self) -> &Context {
        self.test.runner.peek().expect("a game that has been shut down is not played on")
    }

    /// Also makes the game's OpenGL context current.
    pub fn cx(&mut self) -> &mut Context {
        self.test.cx();
        self.test.runner.context_mut().expect("a game that has been shut down is not played on")
    }

    pub fn keeps_history(&self) -> bool {
        self.test.runner.settings().info.rewinds()
    }

    pub fn play_all(&mut self, frames: &[Frame]) -> Result<(), Stop> {
        frames.iter().try_for_each(|events| self.play(events))
    }

    /// Runs one frame that lasts one step, and then the checks.
    pub fn play(&mut self, events: &[PlatformEvent]) -> Result<(), Stop> {
        self.rig.begin_step(events);
        self.test.platform.events.extend_from_slice(events);
        let steps_kept = self.steps_kept();
        let time = self.test.next_step_time();
        self.frame(time)?;
        self.has_rewound |= self.steps_kept() < steps_kept;
        Ok(self.run_checks()?)
    }

    pub fn steps_kept(&self) -> u32 {
        if self.keeps_history() { self.peek().built_in::<Timeline>().steps_kept() } else { 0 }
    }

    /// Runs a frame that is no part of the script.
    pub fn frame(&mut self, time: Duration) -> Result<(), Stop> {
        if Error::catching(|| Ok(self.test.run_frame(time)))? {
            return Ok(());
        }
        self.check_for_failure()?;
        Err(Stop::Exited)
    }

    /// Shuts the game down if a hook has failed.
    pub fn check_for_failure(&mut self) -> Result {
        if self.peek().has_failed() { self.test.stop() } else { Ok(()) }
    }

    fn run_checks(&self) -> Result<(), Finding> {
        if self.rig.monkey.checks.is_empty() {
            return Ok(());
        }
        // A check only reads, so the history need not take a snapshot for it.
        let rehearsal = self.test.runner.settings().info.rehearsal();
        let was_influenced = rehearsal.take_outside_influence();
        for check in &self.rig.monkey.checks {
            let name = &check.name;
            match Error::catching(|| Ok((check.holds)(&self.test))) {
                Ok(true) => {}
                Ok(false) => {
                    return Err(Finding::new(FaultKind::Check, format!("the check \"{name}\" does not hold")));
                }
                Err(error) => return Err(error.context(format_args!("the check \"{name}\"")).into()),
            }
        }
        rehearsal.take_outside_influence();
        if was_influenced {
            rehearsal.note_outside_influence();
        }
        Ok(())
    }

    /// Writes a frame into the recording without running it.
    pub fn record_only(&mut self, events: &[PlatformEvent]) {
        let kind = TickKind::Frame(self.test.next_step_time());
        let mut all = std::mem::take(&mut self.test.platform.events);
        all.extend_from_slice(events);
        self.peek().built_in::<Recording>().record_or_replace(&mut all, kind);
    }

    pub fn mark(&mut self) -> Result<Mark, Stop> {
        let snapshot = match self.test.try_snapshot() {
            Ok(snapshot) => Some(snapshot),
            Err(error) if error.kind() == engine::ErrorKind::Panic => return Err(error.into()),
            Err(error) => {
                self.rig.note_skipped("snapshots", || format!("rewinding, saving and loading, because {error}"));
                None
            }
        };
        Ok(Mark {
            script: self.rig.script(),
            player: PlayerState::of(self.peek()),
            snapshot,
            is_paused: self.peek().is_paused(),
            touch_pad: self.peek().built_service::<TouchPad>().map(|pad| pad.input()),
            margins: self.peek().built_in::<Window>().margins(),
            checkpoints: self.test.runner.checkpoints(),
            game_number: self.number,
            is_faithful: self.is_faithful,
        })
    }

    pub fn has_snapshot_of(&self, mark: &Mark) -> bool {
        mark.game_number == self.number && mark.snapshot.is_some()
    }

    /// Whether the mark's snapshot leads to the very state that its script does.
    pub fn can_return_faithfully(&self, mark: &Mark) -> bool {
        self.has_snapshot_of(mark)
            && mark.is_faithful
            && !self.has_rewound
            && mark.player.is_within_reach_of(&PlayerState::of(self.peek()))
    }

    /// Restores the mark's snapshot, even if the game has exited since.
    pub fn return_to(&mut self, mark: &Mark) -> Result<(), Stop> {
        self.rig.set_script(&mark.script);
        self.cx().cancel_exit();
        if let Some(snapshot) = &mark.snapshot {
            self.put_player_back(mark)?;
            self.test.try_restore(snapshot)?;
        }
        self.forget_history();
        Ok(())
    }

    /// Makes the devices, the settings, the saves and the checkpoints what they were, so that the same input means the same.
    pub fn put_player_back(&mut self, mark: &Mark) -> Result {
        let Some(snapshot) = &mark.snapshot else { return Ok(()) };
        let now = self.test.platform.now();
        self.cx().keep_surroundings(&snapshot.world)?;
        mark.player.put_back(self.peek())?;
        self.test.runner.set_checkpoints(&mark.checkpoints);
        self.test.runner.skip_time(now);
        self.test.part_step = snapshot.part_step;
        self.peek().built_in::<Window>().put_margins_back(mark.margins);
        if let Some(input) = &mark.touch_pad {
            self.peek().get_service_mut::<TouchPad>()?.set_input(input);
        }
        Ok(())
    }

    /// The game must not rewind into steps that the monkey has taken back.
    pub fn forget_history(&mut self) {
        if self.keeps_history() {
            self.peek().built_in::<Timeline>().forget_history();
            self.test.runner.defer_requests(false);
            self.is_faithful &= !self.has_rewound;
        }
    }

    /// The event that gives another game's window the size of this one.
    pub fn size_event(&self) -> PlatformEvent {
        let window = self.peek().built_in::<Window>();
        PlatformEvent::Resized(window.pixel_size(), window.scale_factor())
    }

    /// Shuts the game down, which runs its last hooks.
    pub fn finish(mut self) -> Result<(), Finding> {
        self.rig.begin_slow_work();
        Ok(Error::catching(|| self.test.stop())?)
    }
}

impl<G> Drop for Session<'_, G> {
    /// A `TestGame` would panic at an error, which after a fault is only a consequence of it.
    fn drop(&mut self) {
        let _ = Error::catching(|| self.test.stop());
    }
}
