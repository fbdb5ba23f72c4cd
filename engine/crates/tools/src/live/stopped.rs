//! The window of a game that has failed. None of the game's code runs any more.

use super::notice::{ERROR, Notice};
use engine::{
    CursorGrab, Error, Result,
    graphics::{Color, Scaling},
    plugin::{
        graphics::{Device, Renderer, ScreenSetup, View},
        platform::{Next, Platform, PlatformEvent, WindowSettings},
    },
};
use std::time::Duration;

const FRAME_TIME: Duration = Duration::from_millis(30);
const HEADING: &str = "The game has stopped. It goes on with the next good build.";

pub(super) struct Stopped {
    message: String,
    renderer: Renderer,
}

fn view_of(platform: &dyn Platform) -> View {
    let (pixels, scale) = platform.surface();
    View::of_window(pixels, scale, None, Scaling::default())
}

impl Stopped {
    pub fn new(
        message: String,
        screen: ScreenSetup,
        window: &WindowSettings,
        platform: &mut dyn Platform,
    ) -> Result<Self> {
        // The game may have held the pointer.
        let window =
            WindowSettings { cursor_grab: CursorGrab::Free, cursor_visible: true, visible: true, ..window.clone() };
        platform.configure(&window, None);
        let context = platform.gl_context().ok_or_else(|| Error::msg(&message))?;
        Ok(Self { message, renderer: Renderer::new(Device::new(&context)?, screen, view_of(platform))? })
    }

    pub fn tick(&self, notice: &Notice, platform: &mut dyn Platform) -> Result<Next> {
        let (mut events, view) = (Vec::new(), view_of(platform));
        platform.take_events(&mut events);
        if events.contains(&PlatformEvent::CloseRequested) {
            return Ok(Next::Exit);
        }
        self.renderer.begin_frame(view)?;
        self.renderer.pass(None, Some(Color::BLACK), &mut |canvas| {
            let bottom = notice.paint(canvas, (HEADING, ERROR), &self.message, view.size.x, 0.0);
            notice.paint_all(canvas, view.size.x, bottom);
        })?;
        self.renderer.end_frame()?;
        platform.present()?;
        Ok(Next::Frame(platform.now() + FRAME_TIME))
    }
}
