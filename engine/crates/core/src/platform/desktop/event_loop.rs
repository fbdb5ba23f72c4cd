//! Runs a game in a window of its own, on winit's event loop.

use super::{Termination, Windowed, system};
use crate::{
    Error, ErrorKind, Result,
    platform::{App, Next, Platform, WindowRequest},
};
use std::cell::RefCell;
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    platform::run_on_demand::EventLoopExtRunOnDemand,
    window::WindowId,
};

thread_local! {
    /// winit allows a process one attempt at an event loop, so it is kept for later games, or why it failed is.
    static EVENT_LOOP: RefCell<Option<Result<EventLoop<()>, String>>> = const { RefCell::new(None) };
}

pub(crate) fn run_in_window(app: Box<dyn App>, request: WindowRequest) -> Result {
    let mut handler = Handler { app, request, termination: Termination::watch(), running: None, outcome: None };
    // winit panics at some of the requests that a lost connection fails.
    let ran = Error::catching(|| {
        with_event_loop(|event_loop| event_loop.run_app_on_demand(&mut handler).map_err(display_lost))
    });

    handler.stop();
    if system::has_lost_display() {
        // Dropping the event loop would talk to the server again.
        std::mem::forget(EVENT_LOOP.replace(Some(Err("the connection to the display was lost".into()))));
        return Err(display_lost("its server has gone"));
    }
    handler.outcome.unwrap_or(Ok(())).and(ran)
}

fn display_lost(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::NoDisplay, format!("the connection to the display was lost: {cause}"))
}

fn with_event_loop<R>(run: impl FnOnce(&mut EventLoop<()>) -> Result<R>) -> Result<R> {
    EVENT_LOOP.with(|kept| {
        let no_display = |cause: &str| {
            let message = format!("cannot open a window: {cause}. Set ENGINE_OFFSCREEN=1 to run without one");
            Error::new(ErrorKind::NoDisplay, message)
        };
        let mut kept = kept.try_borrow_mut().map_err(|_| no_display("another game is running in one"))?;
        run(kept.get_or_insert_with(create_event_loop).as_mut().map_err(|cause| no_display(cause))?)
    })
}

fn create_event_loop() -> Result<EventLoop<()>, String> {
    let mut builder = EventLoop::builder();
    system::prepare_event_loop(&mut builder)?;
    builder.build().map_err(|cause| match cause {
        EventLoopError::RecreationAttempt => "another thread, or a host program, has this process's event loop".into(),
        cause => {
            // Its text starts with the path of winit's source file, which is of no use to a player.
            log::debug!("{cause}");
            "the display does not answer; check DISPLAY and WAYLAND_DISPLAY".into()
        }
    })
}

struct Handler {
    app: Box<dyn App>,
    request: WindowRequest,
    termination: Termination,
    running: Option<(Windowed, system::Session)>,
    /// Set once the game is over.
    outcome: Option<Result>,
}

impl Handler {
    fn start(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let mut platform = Windowed::open(event_loop, &self.request)?;
        let session = system::Session::begin(platform.window());
        self.app.start(&mut platform)?;
        self.running = Some((platform, session));
        Ok(())
    }

    /// True if the frame has more steps to run.
    fn tick(&mut self, event_loop: &ActiveEventLoop) -> bool {
        let Some((platform, session)) = &mut self.running else { return false };
        if system::take_quit_request() || self.termination.take_close_request() {
            platform.request_close();
        }
        session.set_idle(false);
        let must_end = system::has_lost_display() || self.termination.must_end();
        let next = if must_end { Next::Exit } else { self.app.tick(platform) };
        session.set_idle(true);
        match next {
            Next::Frame(due) if due > platform.now() => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(platform.started + due));
            }
            Next::Step | Next::Frame(_) => event_loop.set_control_flow(ControlFlow::Poll),
            Next::Exit => {
                self.stop();
                event_loop.exit();
            }
        }
        next == Next::Step
    }

    fn stop(&mut self) {
        if let Some((mut platform, session)) = self.running.take() {
            self.outcome = Some(self.app.stop(&mut platform));
            session.end();
            if system::has_lost_display() {
                std::mem::forget(platform);
            }
        }
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.running.is_none()
            && self.outcome.is_none()
            && let Err(error) = self.start(event_loop)
        {
            self.outcome = Some(Err(error));
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some((platform, _)) = &mut self.running else { return };
        platform.window_event(id, &event, true);
        if system::HAS_MODAL_LOOPS && event == WindowEvent::RedrawRequested {
            while self.tick(event_loop) {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.running.iter_mut().for_each(|(platform, _)| platform.device_event(&event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.tick(event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stop();
    }
}
