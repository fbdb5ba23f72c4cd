//! Plays any game with random input, to find its faults.
//!
//! The `explorer` plays a `session` of the game with `hands`, and goes back to where `novelty` saw something new. Now and
//! then it runs a `trial`, which plays the same input with and without a disturbance and compares `observation`s.
//! What fails goes through `shrinking`. All of that happens on a thread that the `watchdog` looks after.

mod disturbance;
mod explorer;
mod fault;
mod finding;
mod hands;
mod interests;
mod novelty;
mod observation;
mod player_state;
mod progress;
mod rig;
mod script;
mod session;
mod shrinking;
mod trial;
mod watchdog;

pub use disturbance::Disturbance;
pub use fault::{Fault, MonkeyReport};
pub use finding::FaultKind;

use super::TestGame;
use engine::{Game, GameSource, Options, Services, graphics::Rect};
use explorer::Explorer;
use rig::Rig;
use std::{sync::Arc, time::Duration};

/// Plays a game with random input, and reports the first fault with a short replay.
///
/// It finds panics, errors, hangs and failed [checks](Self::check). It also [disturbs](Disturbance) the game, and
/// compares its state, picture and sound with a run that was left alone. The same seed always plays the same.
///
/// ```
/// use engine::{prelude::*, testing::Monkey};
///
/// #[game]
/// struct Lift {
///     floor: u8,
/// }
///
/// #[hooks]
/// impl Lift {
///     fn update(&mut self, keys: &Keyboard) {
///         if keys.was_pressed(Key::Up) {
///             self.floor = (self.floor + 1).min(9);
///         }
///     }
/// }
///
/// Monkey::new(|| Lift { floor: 0 })
///     .without_drawing()
///     .check("the lift stays in the house", |test| test.game().floor < 10)
///     .run(2_000);
/// ```
///
/// The game is built and played on another thread, so that a step which never returns cannot block the test. That is
/// why the closures must be `Send` and `Sync`. The game itself need not be.
#[must_use]
pub struct Monkey<G> {
    make_game: Arc<dyn Fn() -> GameSource<G> + Send + Sync>,
    add_services: Arc<dyn Fn(&mut Services) + Send + Sync>,
    checks: Vec<Check<G>>,
    options: Options,
    seed: u64,
    draws: bool,
    ignored_areas: Vec<Rect>,
    disturbances: Vec<Disturbance>,
    disturbance_interval: Option<u64>,
    step_limit: Duration,
}

type Condition<G> = dyn Fn(&TestGame<G>) -> bool + Send + Sync;

struct Check<G> {
    name: String,
    holds: Arc<Condition<G>>,
}

impl<G: Game> Monkey<G> {
    /// A monkey for the game that `make_game` builds. It starts the game many times.
    pub fn new<S: Into<GameSource<G>>>(make_game: impl Fn() -> S + Send + Sync + 'static) -> Self {
        Self {
            make_game: Arc::new(move || make_game().into()),
            add_services: Arc::new(|_| {}),
            checks: Vec::new(),
            options: Options::new(),
            seed: 0,
            draws: true,
            ignored_areas: Vec::new(),
            disturbances: Disturbance::ALL.into(),
            disturbance_interval: None,
            step_limit: Duration::from_secs(10),
        }
    }

    /// Chooses the input, and the game's random numbers unless the options have a seed. Unless set, it is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Options that replace those of the game's attribute. Each game starts with a copy of the saves in `data_folder`,
    /// which itself is left alone. `record` says where the replay of a fault goes.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Adds services to each game after its `configure` has, so that a fake replaces the real one.
    pub fn services(self, add: impl Fn(&mut Services) + Send + Sync + 'static) -> Self {
        Self { add_services: Arc::new(add), ..self }
    }

    /// Skips every drawing hook. That is much faster and needs no OpenGL, but compares no pictures.
    pub fn without_drawing(self) -> Self {
        Self { draws: false, ..self }
    }

    /// Leaves a part of the screen out when pictures are compared, such as a frame rate. It is in the screen's units.
    pub fn ignore_area(mut self, area: Rect) -> Self {
        self.ignored_areas.push(area);
        self
    }

    /// Adds a rule that must hold at the start and after every step. It must not change the game.
    pub fn check(mut self, name: &str, holds: impl Fn(&TestGame<G>) -> bool + Send + Sync + 'static) -> Self {
        self.checks.push(Check { name: name.into(), holds: Arc::new(holds) });
        self
    }

    /// Leaves out a disturbance that is meant to change this game.
    pub fn without(mut self, disturbance: Disturbance) -> Self {
        self.disturbances.retain(|&other| other != disturbance);
        self
    }

    /// Disturbs the game about once in this many steps. Unless set, the costly disturbances get rarer as the run goes on.
    pub fn disturb_every(self, steps: u64) -> Self {
        Self { disturbance_interval: Some(steps), ..self }
    }

    /// How long a step may take before it counts as a hang. Unless set, it is 10 seconds. Starting, saving and loading
    /// may take six times as long.
    pub fn step_limit(self, step_limit: Duration) -> Self {
        Self { step_limit, ..self }
    }

    /// As [`try_run`](Self::try_run).
    ///
    /// # Panics
    ///
    /// With the report of the first fault.
    #[track_caller]
    pub fn run(&self, steps: u64) -> MonkeyReport {
        match self.try_run(steps) {
            Ok(report) => report,
            Err(fault) => panic!("{fault}"),
        }
    }

    /// Plays this many steps, counting those that it repeats to compare them. A game that exits is played on from an
    /// earlier moment.
    ///
    /// # Errors
    ///
    /// With the first fault. After a hang, the game's thread stays behind until the process ends.
    pub fn try_run(&self, steps: u64) -> Result<MonkeyReport, Fault> {
        let failure = match watchdog::watch(self.duplicate(), move |rig| Explorer::new(rig, steps).run()) {
            Ok(Ok(report)) => return Ok(report),
            Ok(Err(failure)) => shrinking::shrink(self, failure),
            Err(hang) => hang,
        };
        Err(Fault::new(self, failure))
    }

    fn duplicate(&self) -> Self {
        let checks = self.checks.iter().map(|check| Check { name: check.name.clone(), holds: check.holds.clone() });
        Self {
            make_game: self.make_game.clone(),
            add_services: self.add_services.clone(),
            checks: checks.collect(),
            options: self.options.clone(),
            ignored_areas: self.ignored_areas.clone(),
            disturbances: self.disturbances.clone(),
            ..*self
        }
    }
}

engine::plugin::opaque_debug!(Monkey<G>);
