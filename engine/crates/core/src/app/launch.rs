//! From `run` to the first frame.

use super::{Game, GameSource, Options, Rehearsal, Runner, crash_report};
use crate::{
    Result,
    base::type_name::TypeName,
    platform::{App, Headless, WindowRequest, run_in_window},
    world::Services,
};
use std::path::{Path, PathBuf};

/// Runs a game until it exits. `#[game]` writes `run` and `run_with` methods that call this.
///
/// It builds the services, opens the window, loops, shuts down and returns, so another game can run afterwards.
/// A shipped game also shows an error to its player, and keeps it in `error.log` beside the saves.
///
/// While it runs, a signal such as SIGTERM or Ctrl+C acts as closing the window, and a second one ends the game for certain.
///
/// In a browser it returns at once, the game starts when its saves have been read, and a later error is shown in the page.
///
/// # Errors
///
/// If the options are invalid, if a service cannot be built, if the window or its OpenGL context cannot be made, or if a
/// hook returns an error or panics. Unless the game is shipped, also if an `ENGINE_` environment variable is invalid.
pub fn run<G: Game>(game: G, options: Options) -> Result {
    run_source(game.into(), options)
}

impl<G: Game> GameSource<G> {
    /// Runs the game until it exits.
    ///
    /// # Errors
    ///
    /// As for [`run`].
    pub fn run(self) -> Result {
        run_source(self, Options::new())
    }

    /// Runs the game until it exits, with options that replace those of its attribute.
    ///
    /// # Errors
    ///
    /// As for [`run`].
    pub fn run_with(self, options: Options) -> Result {
        run_source(self, options)
    }
}

fn run_source<G: Game>(game: GameSource<G>, options: Options) -> Result {
    let name = TypeName::of::<G>();
    let options =
        options.completed(G::options()).inspect_err(|error| crash_report::report(error, name, &G::options()))?;
    let outcome = match Runner::new(game, options.clone(), Services::new(), false) {
        Ok(Some(runner)) => run_to_the_end(runner),
        Ok(None) => Ok(()),
        Err(error) => Err(error),
    };
    outcome.inspect_err(|error| crash_report::report(error, name, &options))
}

fn run_to_the_end(mut runner: Runner) -> Result {
    let settings = runner.settings();
    let (is_offscreen, mut request) = (
        settings.info.offscreen,
        WindowRequest {
            settings: settings.window.clone(),
            size: settings.size,
            depth: settings.screen.depth,
            id: settings.info.id.clone(),
            position: None,
            #[cfg(target_family = "wasm")]
            save_folder: crate::platform::install::data_folder(settings.info.data_folder(), settings.info.id())?,
        },
    );
    let app = match runner.take_supervisor() {
        Some(supervise) => supervise(runner, &mut request),
        None => Box::new(runner),
    };
    if is_offscreen { Headless::new(request.size, true)?.run(app) } else { run_in_window(app, request) }
}

/// Puts a tool between the platform and the loop.
pub type Supervisor = Box<dyn FnOnce(Runner, &mut WindowRequest) -> Box<dyn App>>;

/// The service that says which game is running.
#[derive(Clone, Debug)]
pub struct GameInfo {
    pub(super) id: String,
    pub(super) title: String,
    pub(super) scheme: Option<String>,
    pub(super) package_folder: Option<PathBuf>,
    pub(crate) embedded_assets: super::EmbeddedAssets,
    pub(crate) moved_assets: super::MovedAssets,
    pub(super) data_folder: Option<PathBuf>,
    pub(crate) has_mods: bool,
    pub(super) seed: u64,
    pub(super) offscreen: bool,
    pub(super) is_test: bool,
    /// Whether a test has started it with `run`, and not as a `TestGame`.
    pub(crate) is_run_by_test: bool,
    pub(super) is_replay: bool,
    /// Whether the game must be kept off the network, as when its input is random.
    pub(crate) is_offline: bool,
    pub(crate) rewinds: bool,
    pub(crate) rehearsal: Rehearsal,
}

#[diagnostic::do_not_recommend]
impl crate::Service for GameInfo {
    fn hooks(hooks: &mut crate::hooks::ServiceHooks<Self>) {
        hooks.plugin("engine");
        hooks.transient();
    }
}

impl GameInfo {
    /// The name that the system knows it by. It is safe to use as a file's name.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The title that it started with.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The URL scheme that it asked for.
    pub fn scheme(&self) -> Option<&str> {
        self.scheme.as_deref()
    }

    /// Where its Cargo.toml was when it was built. `None` if `cargo engine ship` or `web` built it for players.
    pub fn package_folder(&self) -> Option<&Path> {
        self.package_folder.as_deref()
    }

    /// Where it was told to keep the player's files, in place of the usual folder.
    pub fn data_folder(&self) -> Option<&Path> {
        self.data_folder.as_deref()
    }

    /// The seed of this run's random numbers. `ENGINE_SEED` with this value repeats them.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether it runs without a window, and so without sound or gamepads. A replay may differ from its recording in this;
    /// [`Window::is_offscreen`](crate::Window::is_offscreen) does not.
    pub fn is_offscreen(&self) -> bool {
        self.offscreen
    }

    /// Whether it runs in a `TestGame`, and so should leave devices and the player's
    /// files alone.
    pub fn is_test(&self) -> bool {
        self.is_test
    }

    /// Whether it was started to play a recording, and so should leave the player's files and the network alone.
    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    pub(crate) fn is_run_by_test(&self) -> bool {
        self.is_run_by_test
    }

    pub(crate) fn is_offline(&self) -> bool {
        self.is_offline
    }

    pub(crate) fn rewinds(&self) -> bool {
        self.rewinds
    }

    pub(crate) fn rehearsal(&self) -> &Rehearsal {
        &self.rehearsal
    }
}

/// Functions that run after the game's `configure` and before its window opens: to add a service that depends on the
/// command line, or to hand over to another process.
#[crate::registry(crate = crate, plugin = "engine")]
pub static LAUNCH: [fn(&mut Launch<'_>) -> Result];

/// A game that is about to open its window.
pub struct Launch<'a> {
    pub(super) info: &'a GameInfo,
    pub(super) services: &'a mut Services,
    pub(super) cancelled: bool,
    pub(crate) supervisor: Option<Supervisor>,
}

impl Launch<'_> {
    /// Which game it is.
    pub fn info(&self) -> &GameInfo {
        self.info
    }

    /// Its services. What the game adds in `configure` replaces what is added here.
    pub fn services(&mut self) -> &mut Services {
        self.services
    }

    /// Makes `run` return `Ok` without opening a window.
    pub fn cancel(&mut self) {
        self.cancelled = true;
    }

    pub(crate) fn supervise(&mut self, supervisor: Supervisor) {
        self.supervisor = Some(supervisor);
    }
}

opaque_debug!(Launch<'a>);
