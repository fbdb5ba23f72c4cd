//! Snapshots in a test.

use super::{TestGame, test_game::expect};
use engine::{
    Context, Error, Game, Result,
    plugin::{
        SavedWorld, Stepping, Survey, TimeTravel,
        host::{Checksums, RunInfo, StepMode},
        platform::PlatformEvent,
        storage::Failures,
    },
    replay::Recording,
};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};

/// A test's game as it was at one moment, with its devices and the input that was waiting.
pub struct Snapshot {
    pub(super) world: SavedWorld,
    waiting_input: Vec<PlatformEvent>,
    fingers: BTreeMap<u32, Vec2>,
    pub(super) part_step: u32,
}

impl<G: Game> TestGame<G> {
    /// Copies the whole world.
    ///
    /// ```
    /// use engine::{prelude::*, testing::TestGame};
    ///
    /// #[game]
    /// struct Dice(u64);
    ///
    /// #[hooks]
    /// impl Dice {
    ///     fn update(&mut self, random: &Random) {
    ///         self.0 = random.u64();
    ///     }
    /// }
    ///
    /// let mut test = TestGame::setup(Dice(0)).without_drawing().start();
    /// let snapshot = test.snapshot();
    /// let rolled = test.steps(5).game().0;
    /// assert_eq!(test.restore(&snapshot).steps(5).game().0, rolled);
    /// ```
    #[track_caller]
    pub fn snapshot(&mut self) -> Snapshot {
        expect(self.try_snapshot())
    }

    /// As [`snapshot`](Self::snapshot), but returns an error instead of failing the test.
    ///
    /// # Errors
    ///
    /// If the game has ended, or if some fields cannot be copied. The message lists them all.
    pub fn try_snapshot(&mut self) -> Result<Snapshot> {
        let world = self.cx_mut()?.snapshot()?;
        Ok(Snapshot {
            world,
            waiting_input: self.platform.events.clone(),
            fingers: self.fingers.clone(),
            part_step: self.part_step,
        })
    }

    /// Makes the world what it was, and runs the `restored` hooks. The `#[player]` fields stay as they are. The picture follows with the next frame.
    #[track_caller]
    pub fn restore(&mut self, snapshot: &Snapshot) -> &mut Self {
        expect(self.try_restore(snapshot));
        self
    }

    /// As [`restore`](Self::restore), but returns an error instead of failing the test.
    ///
    /// # Errors
    ///
    /// If the game has ended or is recording, if the snapshot is from another run, if a service cannot be put back, or
    /// if a `restored` hook fails, which ends the game.
    pub fn try_restore(&mut self, snapshot: &Snapshot) -> Result {
        let cx = self.cx_mut()?;
        if cx.get_service::<Recording>()?.is_recording() {
            return Err(Error::invalid(
                "a recording cannot go back in time; restore snapshots in a test that does not record",
            ));
        }
        cx.restore(&snapshot.world)?;
        let has_failed = cx.has_failed();
        (self.platform.events, self.part_step) = (snapshot.waiting_input.clone(), snapshot.part_step);
        self.fingers.clone_from(&snapshot.fingers);
        if has_failed { self.stop() } else { Ok(()) }
    }

    /// A number that is the same for two worlds whose state is, in any run of one build. Matches and replays compare it.
    #[track_caller]
    pub fn checksum(&self) -> u64 {
        expect(self.cx().checksum()).total(true)
    }

    /// After a [replay](Self::replay): the first step and the fields in which it went another way than its recording.
    pub fn replay_difference(&self) -> Option<&str> {
        self.runner.replay_difference()
    }

    /// Runs each of this many steps twice, with a restore between, and fails the test at the first type and field that
    /// differ. Sounds are played and saves are written only once.
    ///
    /// A field is compared by `PartialEq`, or else as it is stored or by `Debug`. A warning names those that have none.
    #[track_caller]
    pub fn assert_rewinds(&mut self, steps: u64) -> &mut Self {
        let mut not_compared = BTreeSet::new();
        for step in 1..=steps {
            if self.has_ended() {
                break;
            }
            self.runner.defer_requests(false);
            self.runner.defer_requests(true);
            let outcome = self.run_step_twice(&mut not_compared);
            self.runner.defer_requests(false);
            expect(outcome.map_err(|error| error.context(format_args!("step {step} of {steps} does not rewind"))));
        }
        if !not_compared.is_empty() {
            log::warn!(
                "these fields were not compared; derive `PartialEq` or `Debug` for their types: {not_compared:?}"
            );
        }
        self
    }

    fn run_step_twice(&mut self, not_compared: &mut BTreeSet<String>) -> Result {
        let before = self.try_snapshot()?;
        let mut digests = Vec::new();
        self.cx().for_each_field(&before.world, |field, name| {
            not_compared.extend((!field.can_be_compared()).then(name));
            digests.push(field.digest());
        });

        // The real run comes first, as in play. A transient high score, say, is raised and saved only by the first.
        self.try_steps(1)?;
        if self.has_ended() {
            return Ok(());
        }
        let first = self.try_snapshot()?;
        self.check_untouched(&before, digests)?;
        self.cx().restore_player_fields(&before.world)?;
        self.try_restore(&before)?;
        let rehearsal = self.runner.settings().info.rehearsal().clone();
        rehearsal.during(StepMode::Ahead, || self.try_steps(1))?;
        let second = self.try_snapshot()?;
        self.cx().restore_player_fields(&first.world)?;
        self.try_restore(&first)?;
        let difference = self.cx().with_asset_names(|| self.cx().difference(&first.world, &second.world));
        difference.map_or(Ok(()), |difference| {
            Err(Error::invalid(format!(
                "{difference}. The step depends on something outside the snapshot, such as a transient field, a static, \
                 the time of day or the order of a new `HashMap`"
            )))
        })
    }

    /// A step can change a snapshot only through something that the two share.
    fn check_untouched(&self, snapshot: &Snapshot, digests_before: Vec<Option<u64>>) -> Result {
        let mut digests = digests_before.into_iter();
        let mut changed = None;
        self.cx().for_each_field(&snapshot.world, |field, name| {
            if digests.next() != Some(field.digest()) {
                changed.get_or_insert_with(name);
            }
        });
        changed.map_or(Ok(()), |field| {
            Err(Error::invalid(format!(
                "`{field}` shares a value with its clone; own that value, or mark the field `#[transient]`"
            )))
        })
    }

    fn cx_mut(&mut self) -> Result<&mut Context> {
        self.runner.context_mut().ok_or_else(|| Error::msg("the game has ended"))
    }
}

engine::plugin::opaque_debug!(Snapshot);
