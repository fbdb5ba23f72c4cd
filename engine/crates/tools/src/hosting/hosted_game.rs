use super::winit::{
    event::{DeviceEvent, WindowEvent},
    window::{Window, WindowId},
};
use engine::{
    Context, Game, GameSource, Options, Result, Services,
    plugin::{
        Stepping,
        host::{HostOptions, Runner},
        platform::{App, Next, Platform, Windowed},
    },
};
use std::{sync::Arc, time::Instant};

/// A whole game that draws in a host's window, with the same loop as under `run`.
///
/// The window keeps the title, size and so on that the host gave it, until the game changes them while it runs.
pub struct HostedGame {
    /// `None` once the game has ended.
    game: Option<(Runner, Windowed)>,
    /// `None` while it is detached.
    next_update: Option<Instant>,
}

impl HostedGame {
    /// Starts the game in the window, attached. The window must have no other OpenGL surface.
    ///
    /// # Errors
    ///
    /// If the options are invalid, if no OpenGL context can be made for the window, or if a service or a startup hook
    /// fails.
    pub fn new<G: Game>(game: impl Into<GameSource<G>>, options: Options, window: Arc<Window>) -> Result<Self> {
        let options = options.offscreen(false).completed(G::options())?;
        let Some(mut runner) = Runner::new(game.into(), options, Services::new(), false)? else {
            return Ok(Self { game: None, next_update: None });
        };
        let mut platform = Windowed::adopt(window, runner.settings().screen.depth)?;
        runner.start(&mut platform)?;
        if runner.context().is_some_and(Context::has_failed) {
            runner.stop(&mut platform)?;
        }
        Ok(Self { game: Some((runner, platform)), next_update: Some(Instant::now()) })
    }

    /// Stops the game where it is, and releases every key.
    pub fn detach(&mut self) {
        if let (Some((_, platform)), Some(_)) = (&mut self.game, self.next_update.take()) {
            platform.release_keys();
        }
    }

    /// Lets it go on, with no jump in time.
    pub fn attach(&mut self) {
        if let (Some((runner, platform)), None) = (&mut self.game, self.next_update) {
            runner.skip_time(platform.now());
            self.next_update = Some(Instant::now());
        }
    }

    /// Whether it is running, and neither detached nor ended.
    pub fn is_attached(&self) -> bool {
        self.next_update.is_some()
    }

    /// Whether it has exited and shut down.
    pub fn has_ended(&self) -> bool {
        self.game.is_none()
    }

    /// Takes in an event, also while it is detached. Those of other windows are ignored.
    pub fn window_event(&mut self, window: WindowId, event: &WindowEvent) {
        let attached = self.is_attached();
        self.game.iter_mut().for_each(|(_, platform)| platform.window_event(window, event, attached));
    }

    /// Takes in a device's event. Only `mouse.motion()` needs these.
    pub fn device_event(&mut self, event: &DeviceEvent) {
        if let (Some((_, platform)), Some(_)) = (&mut self.game, self.next_update) {
            platform.device_event(event);
        }
    }

    /// Runs the step or frame that is due. When the game exits, this shuts it down.
    ///
    /// # Errors
    ///
    /// When the game ends with an error: the one that [`run`](engine::run) would return.
    pub fn update(&mut self) -> Result {
        let (Some((runner, platform)), Some(_)) = (&mut self.game, self.next_update) else { return Ok(()) };
        self.next_update = Some(match runner.tick(platform) {
            Next::Step => Instant::now(),
            Next::Frame(due) => platform.started + due,
            Next::Exit => return self.finish(),
        });
        Ok(())
    }

    /// When to call [`update`](Self::update) next, for `ControlFlow::WaitUntil`. `None` unless it is attached.
    pub fn next_update(&self) -> Option<Instant> {
        self.next_update
    }

    /// Calls a function with the game's services injected, between two updates.
    ///
    /// # Errors
    ///
    /// If the game has ended, if its OpenGL context cannot be made current, or if a parameter cannot be injected.
    pub fn call<M, F: engine::hooks::Injectable<M>>(&mut self, function: F) -> Result<F::Output> {
        let running = self.game.as_ref().and_then(|(runner, platform)| Some((runner.context()?, platform)));
        let (cx, platform): (&Context, _) = running.ok_or_else(|| engine::Error::msg("the hosted game has ended"))?;
        platform.activate()?;
        cx.call_from::<Self, _, _>(function)
    }

    /// Shuts the game down, as dropping this does.
    ///
    /// # Errors
    ///
    /// If the game has failed or fails while shutting down, with the error that [`run`](engine::run) would return.
    pub fn finish(&mut self) -> Result {
        self.next_update = None;
        self.game.take().map_or(Ok(()), |(mut runner, mut platform)| runner.stop(&mut platform))
    }
}

impl Drop for HostedGame {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            log::error!("{error}");
        }
    }
}

engine::plugin::opaque_debug!(HostedGame);
