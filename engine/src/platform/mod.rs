//! Where a game runs: a window, a host's window, or offscreen. Only this folder names winit and glutin.

mod clipboard;
mod gl_context;
mod gl_window;
mod headless;
mod monitor;
mod offscreen;
mod own_loop;
mod settings;
mod translate;
mod window;
mod windowed;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11_loss;

pub use clipboard::Clipboard;
pub(crate) use headless::Headless;
pub use monitor::{Monitor, VideoMode};
pub(crate) use own_loop::run_in_window;
pub(crate) use settings::WindowSettings;
pub use settings::{CursorGrab, CursorIcon, Fullscreen};
pub(crate) use translate::translate;
pub use window::Window;
pub(crate) use windowed::{Windowed, refresh_period};
pub use winit;

use crate::{Result, graphics::gl::Device, input::InputEvent};
use glam::{UVec2, Vec2};
use std::{path::PathBuf, time::Duration};

/// What the loop needs of its surroundings.
pub(crate) trait Platform {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Moves the events that have come in to the end of `events`.
    fn take_events(&mut self, events: &mut Vec<PlatformEvent>);

    /// Makes this platform's OpenGL context the thread's current one.
    fn activate(&self) -> Result;

    /// `None` where nothing is drawn. The device may be used only after `activate`, with no other platform's between.
    fn create_device(&self) -> Result<Option<Device>>;

    /// The size in pixels, and the pixels to a unit.
    fn surface(&self) -> (UVec2, f32);

    /// Brings the window in line with the settings, and asks for a new size if one is given.
    fn configure(&mut self, settings: &WindowSettings, size: Option<UVec2>);

    fn present(&mut self) -> Result;

    /// The time between two pictures of the display, or `None` without one.
    fn refresh_period(&self) -> Option<Duration>;

    fn monitors(&self) -> Vec<Monitor> {
        Vec::new()
    }

    fn clipboard(&self) -> Clipboard {
        Clipboard::private()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PlatformEvent {
    Input(InputEvent),
    /// In pixels.
    PointerMoved(Vec2),
    /// The size in pixels, and the pixels to a unit.
    Resized(UVec2, f32),
    Monitors(Vec<Monitor>),
    Focused(bool),
    Hidden(bool),
    FileDropped(PathBuf),
    CloseRequested,
}

/// What a platform's event loop drives.
pub(crate) trait App {
    fn start(&mut self, platform: &mut dyn Platform) -> Result;

    /// Runs a frame as far as it can without fresh events.
    fn tick(&mut self, platform: &mut dyn Platform) -> Next;

    /// Shuts down, while the platform still exists.
    fn stop(&mut self, platform: &mut dyn Platform) -> Result;
}

/// When an [`App`] wants its next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    /// At once: the frame is not over.
    Step,
    /// At this time on the platform's clock, which may have passed.
    Frame(Duration),
    Exit,
}
