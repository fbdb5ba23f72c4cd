//! A platform with no window: for offscreen games and for tests.

use super::{App, Next, Platform, PlatformEvent, Vsync, WindowSettings, offscreen_context};
use crate::{Result, graphics::gl::GlContext};
use glam::UVec2;
use std::{rc::Rc, time::Duration};
use web_time::Instant;

/// A platform with no window.
pub struct Headless {
    context: Option<Rc<dyn GlContext>>,
    size: UVec2,
    started: Instant,
    /// The time, when a test supplies it.
    pub scripted_time: Option<Duration>,
    /// What the game will take in next.
    pub events: Vec<PlatformEvent>,
    /// How many frames it has been given.
    pub frames_presented: u64,
}

impl Headless {
    /// With `draws`, it has an OpenGL context off the screen.
    ///
    /// # Errors
    ///
    /// If it draws, and no OpenGL context can be made.
    pub fn new(size: UVec2, draws: bool) -> Result<Self> {
        Ok(Self {
            context: draws.then(offscreen_context).transpose()?,
            size,
            started: Instant::now(),
            scripted_time: None,
            events: Vec::new(),
            frames_presented: 0,
        })
    }

    pub(crate) fn run(mut self, mut app: Box<dyn App>) -> Result {
        #[cfg(not(target_family = "wasm"))]
        let mut termination = super::desktop::Termination::watch();
        app.start(&mut self)?;
        loop {
            #[cfg(not(target_family = "wasm"))]
            if termination.must_end() {
                return app.stop(&mut self);
            } else if termination.take_close_request() {
                self.events.push(PlatformEvent::CloseRequested);
            }
            match app.tick(&mut self) {
                Next::Step => {}
                Next::Frame(due) => std::thread::sleep(due.saturating_sub(self.now())),
                Next::Exit => return app.stop(&mut self),
            }
        }
    }
}

impl Platform for Headless {
    fn now(&self) -> Duration {
        self.scripted_time.unwrap_or_else(|| self.started.elapsed())
    }

    fn take_events(&mut self, events: &mut Vec<PlatformEvent>) {
        events.append(&mut self.events);
    }

    fn gl_context(&self) -> Option<Rc<dyn GlContext>> {
        self.context.clone()
    }

    fn surface(&self) -> (UVec2, f32) {
        (self.size, 1.0)
    }

    fn configure(&mut self, settings: &WindowSettings, size: Option<UVec2>) {
        if let Some(size) = size {
            self.size = size.max(settings.min_size.unwrap_or_default());
            self.events.push(PlatformEvent::Resized(self.size, 1.0));
        }
    }

    fn present(&mut self) -> Result {
        self.frames_presented += 1;
        Ok(())
    }

    fn vsync(&self) -> Vsync {
        Vsync::NoDisplay
    }
}
