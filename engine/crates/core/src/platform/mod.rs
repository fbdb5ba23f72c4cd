//! Where a game runs. Each kind of place has a folder, and only `desktop` names winit and glutin.

mod clipboard;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
pub(crate) mod headless;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod install;
#[cfg(target_family = "wasm")]
#[path = "web/install.rs"]
pub(crate) mod install;
mod memory;
mod monitor;
pub(crate) mod settings;
#[cfg(target_family = "wasm")]
pub(crate) mod web;
mod window;

pub use clipboard::Clipboard;
#[cfg(not(target_family = "wasm"))]
use desktop::offscreen_context;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::{run_in_window, show_error};
pub(crate) use headless::Headless;
pub(crate) use memory::memory_in_use;
pub use monitor::{Monitor, VideoMode};
pub use settings::{CursorGrab, CursorIcon, Fullscreen, Orientation};
pub(crate) use settings::{WindowRequest, WindowSettings};
#[cfg(target_family = "wasm")]
use web::offscreen_context;
#[cfg(target_family = "wasm")]
pub(crate) use web::run_in_window;
pub(crate) use window::WindowShape;
pub use window::{Margins, Window};

use crate::{
    Result,
    graphics::gl::GlContext,
    input::{InputEvent, TouchId, TouchPhase},
};
use glam::{IVec2, UVec2, Vec2};
use std::{path::PathBuf, rc::Rc, time::Duration};

/// What the loop needs of its surroundings.
pub trait Platform {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Moves the events that have come in to the end of `events`.
    fn take_events(&mut self, events: &mut Vec<PlatformEvent>);

    /// `None` where nothing is drawn.
    fn gl_context(&self) -> Option<Rc<dyn GlContext>>;

    /// Makes the context current, for a game that calls OpenGL itself outside a pass. The engine's own calls see to that.
    ///
    /// # Errors
    ///
    /// If the context is lost.
    fn activate(&self) -> Result {
        self.gl_context().map_or(Ok(()), |context| context.make_current())
    }

    /// The size in pixels, and the pixels to a unit.
    fn surface(&self) -> (UVec2, f32);

    /// Brings the window in line with the settings, and asks for a new size if one is given.
    fn configure(&mut self, settings: &WindowSettings, size: Option<UVec2>);

    /// Shows the frame that has been drawn.
    ///
    /// # Errors
    ///
    /// If the driver cannot show it.
    fn present(&mut self) -> Result;

    /// How it keeps frames in step with the display.
    fn vsync(&self) -> Vsync;

    /// Whether the display has asked for a frame since the last call. See [`Vsync::Signal`].
    fn take_frame_signal(&mut self) -> bool {
        false
    }

    /// As [`WindowRequest::position`].
    fn position(&self) -> Option<IVec2> {
        None
    }

    /// The monitors that are connected.
    fn monitors(&self) -> Vec<Monitor> {
        Vec::new()
    }

    /// Once, after a browser has taken the context away and given it back.
    #[cfg(target_family = "wasm")]
    fn take_restored_context(&mut self) -> Option<Rc<dyn GlContext>> {
        None
    }

    /// `describe` is called only while a screen reader is running.
    #[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
    fn tell_screen_reader(&mut self, _describe: &dyn Fn() -> ScreenDescription) {}

    /// The clipboard that the game gets.
    fn clipboard(&self) -> Clipboard {
        Clipboard::private()
    }
}

/// How a platform keeps frames in step with its display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vsync {
    /// There is no display to wait for.
    NoDisplay,
    /// Presenting waits for the display, unless the driver ignores that. The system says that pictures are this far apart.
    Swap(Duration),
    /// Presenting never waits, and the display asks for each frame.
    Signal,
}

/// Something that a platform tells the game.
#[derive(Clone, Debug, PartialEq)]
pub enum PlatformEvent {
    /// Input that needs no conversion.
    Input(InputEvent),
    /// In pixels.
    PointerMoved(Vec2),
    /// In pixels.
    Touched(TouchId, TouchPhase, Vec2),
    /// The size in pixels, and the pixels to a unit.
    Resized(UVec2, f32),
    /// The monitors have changed.
    Monitors(Vec<Monitor>),
    /// The window has gained or lost the focus.
    Focused(bool),
    /// The window has been hidden, or shown again.
    Hidden(bool),
    /// The player has left full screen by the browser's own means.
    FullscreenEnded,
    /// A file has been dropped on the window.
    FileDropped(PathBuf),
    /// The player wants to close the window.
    CloseRequested,
}

/// What a platform's event loop owns and drives.
pub trait App {
    /// Starts up, once the platform exists.
    ///
    /// # Errors
    ///
    /// If it cannot start.
    fn start(&mut self, platform: &mut dyn Platform) -> Result;

    /// Runs a frame as far as it can without fresh events.
    fn tick(&mut self, platform: &mut dyn Platform) -> Next;

    /// Shuts down, while the platform still exists.
    ///
    /// # Errors
    ///
    /// With the error that ended it.
    fn stop(&mut self, platform: &mut dyn Platform) -> Result;
}

/// When an [`App`] wants its next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// At once: the frame is not over.
    Step,
    /// At this time on the platform's clock, which may have passed.
    Frame(Duration),
    /// Never: it has ended.
    Exit,
}

/// What is on the screen, for a screen reader.
#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
#[derive(Default)]
pub struct ScreenDescription {
    /// Every node, with its id.
    pub nodes: Vec<(accesskit::NodeId, accesskit::Node)>,
    /// The nodes that have no parent.
    pub roots: Vec<accesskit::NodeId>,
    /// The node that has the focus.
    pub focus: Option<accesskit::NodeId>,
}
