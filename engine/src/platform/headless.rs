use super::{App, Next, Platform, PlatformEvent, WindowSettings, offscreen::OffscreenContext};
use crate::{Result, graphics::gl::Device};
use glam::UVec2;
use std::time::{Duration, Instant};

/// The platform of offscreen games and of tests.
pub(crate) struct Headless {
    context: Option<OffscreenContext>,
    size: UVec2,
    started: Instant,
    /// The time, when a test supplies it.
    pub scripted_time: Option<Duration>,
    pub events: Vec<PlatformEvent>,
    pub frames_presented: u64,
}

impl Headless {
    pub fn new(size: UVec2, draws: bool) -> Result<Self> {
        Ok(Self {
            context: draws.then(OffscreenContext::new).transpose()?,
            size,
            started: Instant::now(),
            scripted_time: None,
            events: Vec::new(),
            frames_presented: 0,
        })
    }

    pub fn run(&mut self, app: &mut dyn App) -> Result {
        app.start(self)?;
        loop {
            match app.tick(self) {
                Next::Step => {}
                Next::Frame(due) => std::thread::sleep(due.saturating_sub(self.now())),
                Next::Exit => return app.stop(self),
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

    fn activate(&self) -> Result {
        self.context.as_ref().map_or(Ok(()), OffscreenContext::activate)
    }

    fn create_device(&self) -> Result<Option<Device>> {
        self.context.as_ref().map(OffscreenContext::create_device).transpose()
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

    fn refresh_period(&self) -> Option<Duration> {
        None
    }
}
