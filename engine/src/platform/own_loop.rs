//! Runs a game in a window of its own, on winit's event loop.

use super::{App, Next, Platform, WindowSettings, Windowed};
use crate::{Error, ErrorKind, Result};
use glam::UVec2;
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

pub(crate) fn run_in_window(
    app: &mut dyn App,
    settings: &WindowSettings,
    size: UVec2,
    depth: bool,
    id: &str,
) -> Result {
    let open = |event_loop: &ActiveEventLoop| Windowed::open(event_loop, settings, size, depth, id);
    let mut driver = Driver { app, open: &open, platform: None, display: None, outcome: None };
    // winit panics at some of the requests that a lost connection fails.
    let ran = Error::catching(|| {
        with_event_loop(|event_loop| event_loop.run_app_on_demand(&mut driver).map_err(display_lost))
    });

    driver.stop();
    let outcome = driver.outcome.take().unwrap_or(Ok(()));
    if has_lost_display() {
        abandon_event_loop();
        return Err(display_lost("its server has gone"));
    }
    outcome.and(ran)
}

fn display_lost(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::NoDisplay, format!("the connection to the display was lost: {cause}"))
}

fn has_lost_display() -> bool {
    cfg_select! { all(unix, not(target_vendor = "apple")) => super::x11_loss::is_lost(), _ => false, }
}

/// Dropping it would talk to the server again.
fn abandon_event_loop() {
    std::mem::forget(EVENT_LOOP.replace(Some(Err("the connection to the display was lost".into()))));
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
#[expect(deprecated, reason = "the window is never shown, so it needs no running loop")]
pub(super) fn hidden_window() -> Result<Windowed> {
    let attributes = winit::window::Window::default_attributes().with_visible(false);
    let window =
        with_event_loop(|event_loop| event_loop.create_window(attributes).map_err(super::gl_window::no_window))?;
    Windowed::adopt(window.into(), false)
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
    cfg_select! {
        windows => {
            winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
        }
        target_vendor = "apple" => {
            if std::thread::current().name() != Some("main") {
                return Err("on macOS only the main thread can".into());
            }
        }
        _ => {
            check_display_server()?;
            winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
        }
    }
    builder.build().map_err(|cause| match cause {
        EventLoopError::RecreationAttempt => "another thread, or a host program, has this process's event loop".into(),
        // winit puts the path of its own source file in front of the cause.
        cause => {
            let text = cause.to_string();
            let cause = text.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*text, |it| it.1);
            format!("the display does not answer ({cause}); check DISPLAY and WAYLAND_DISPLAY")
        }
    })
}

#[cfg(all(unix, not(target_vendor = "apple")))]
fn check_display_server() -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let on_wayland = cfg!(feature = "wayland") && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"));
    if !on_wayland && !is_set("DISPLAY") {
        return Err("there is no display, as neither DISPLAY nor WAYLAND_DISPLAY names one".into());
    }
    // winit would panic without these.
    if xkbcommon_dl::xkbcommon_option().is_none()
        || (!on_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none())
    {
        return Err("a keyboard library is missing; install it (on Debian: libxkbcommon-x11-0)".into());
    }
    Ok(())
}

struct Driver<'a> {
    app: &'a mut dyn App,
    open: &'a dyn Fn(&ActiveEventLoop) -> Result<Windowed>,
    platform: Option<Windowed>,
    /// That of the event loop, which outlives this.
    #[cfg_attr(not(all(unix, not(target_vendor = "apple"))), allow(dead_code, reason = "only Xlib needs it"))]
    display: Option<winit::raw_window_handle::RawDisplayHandle>,
    /// Set once the game is over.
    outcome: Option<Result>,
}

impl Driver<'_> {
    fn tick(&mut self, event_loop: &ActiveEventLoop) {
        let Some(platform) = &mut self.platform else { return };
        match if has_lost_display() { Next::Exit } else { self.app.tick(platform) } {
            Next::Frame(due) if due > platform.now() => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(platform.started + due));
            }
            Next::Step | Next::Frame(_) => event_loop.set_control_flow(ControlFlow::Poll),
            Next::Exit => {
                self.stop();
                event_loop.exit();
            }
        }
    }

    fn stop(&mut self) {
        if let Some(mut platform) = self.platform.take() {
            self.outcome = Some(self.app.stop(&mut platform));
            #[cfg(all(unix, not(target_vendor = "apple")))]
            self.display.and_then(super::x11_loss::probe);
            if has_lost_display() {
                std::mem::forget(platform);
            }
        }
    }
}

impl ApplicationHandler for Driver<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.platform.is_some() || self.outcome.is_some() {
            return;
        }
        self.display =
            winit::raw_window_handle::HasDisplayHandle::display_handle(event_loop).ok().map(|it| it.as_raw());
        #[cfg(all(unix, not(target_vendor = "apple")))]
        self.display.and_then(super::x11_loss::survive);
        match (self.open)(event_loop).and_then(|mut platform| self.app.start(&mut platform).map(|()| platform)) {
            Ok(platform) => self.platform = Some(platform),
            Err(error) => {
                self.outcome = Some(Err(error));
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(platform) = &mut self.platform else { return };
        platform.window_event(id, &event, true);
        // While a window is being resized, Windows and macOS ask for frames only in this way.
        if cfg!(any(windows, target_vendor = "apple")) && event == WindowEvent::RedrawRequested {
            self.tick(event_loop);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.platform.iter_mut().for_each(|platform| platform.device_event(&event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.tick(event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stop();
    }
}
