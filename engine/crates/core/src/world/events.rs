//! The events that the engine raises.

use crate::input::InputEvent;
use glam::Vec2;
use std::{cell::Cell, path::PathBuf};

/// The event that opens each step, once the keyboard, mouse and gamepads have advanced and before any other.
///
/// What its handlers emit still reaches this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputAdvanced;

/// The event that a step is about to begin. A component that is added for it is updated in that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BeforeStep;

/// The event that the world is about to go to a snapshot file. It is the last chance to finish work that cannot be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BeforeSave;

/// It follows [`BeforeSave`], once the components that were added up to then get events too.
#[cfg(feature = "storage")]
pub struct ReadyToSave;

/// The event, for services, that the game's startup is about to count as complete. Until then, no `unload_content` runs.
///
/// A service holds it back while work that the game's `initialize` gave it is still to be done, as `Scenes` does for the
/// first scene. It is then raised again before each step's input and each frame's drawing.
#[derive(Debug)]
pub struct StartupEnding {
    held: Cell<bool>,
}

impl StartupEnding {
    pub(crate) fn new() -> Self {
        Self { held: Cell::new(false) }
    }

    /// Says that the game is not wholly set up yet.
    pub fn hold(&self) {
        self.held.set(true);
    }

    pub(crate) fn is_held(&self) -> bool {
        self.held.get()
    }
}

/// What the person who watches a replay does. It is for tools, and never reaches the game.
pub struct ViewerInput(pub InputEvent);

/// The phase between the updates and the late updates, in which a physics plugin moves things. Only services get it.
pub struct PhysicsPhase;

/// The first phase of a step, for services. The devices have its input, and a UI may hide what it takes.
pub struct InputOffered {
    /// Whether the step will run `paused_update` in place of the others.
    pub is_paused: bool,
}

/// The last hook of the game has run. Services that have started get it, also after an error.
pub struct GameEnding;

/// The last phase of a step, for services.
pub struct StepEnding {
    /// Whether the step ran `paused_update` in place of the others.
    pub is_paused: bool,
}

/// The event that a key, the mouse or a gamepad has done something, before the game sees it.
///
/// This is how tools, UI and plugins take input: handle it, and [`consume`](Self::consume) what was meant for you.
/// Handlers run in the [order](crate::order) of their services. Unlike other events it is raised at once, so it also
/// comes while time stands still.
#[derive(Debug)]
pub struct InputArrived {
    pub(crate) event: InputEvent,
    pub(crate) consumed: Cell<bool>,
}

impl InputArrived {
    /// What the player did.
    pub fn event(&self) -> &InputEvent {
        &self.event
    }

    /// Keeps it from the game. Let releases through, or the game's keys stay down. The release of a key whose press
    /// was consumed never reaches the game.
    pub fn consume(&self) {
        self.consumed.set(true);
    }

    /// Whether a handler has kept it from the game.
    pub fn is_consumed(&self) -> bool {
        self.consumed.get()
    }
}

/// The event that the window's size or scale factor has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowResized {
    /// What `window.size()` became. With a virtual resolution, it stays the same.
    pub size: Vec2,
}

/// The event that the window has gained or lost the keyboard's focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FocusChanged {
    /// Whether it has it now.
    pub focused: bool,
}

/// The event that a browser took the graphics context away and has given it back empty. It is raised at once.
///
/// The engine sends its own textures, meshes and shaders again, and puts back what `Graphics::draw_into` painted. Make
/// anew what you made with raw OpenGL, and paint again what a pass had left in a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphicsReset;

/// The event that a file was dropped on the window. Wayland does not report it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileDropped {
    /// Where the file is.
    pub path: PathBuf,
}

/// The event that the player wants to close the window. The game exits after it, unless a handler holds it back.
///
/// A signal such as SIGTERM raises it too, and so does leaving the game's page. A second signal, a logoff on Windows and a
/// page that is left cannot be held back.
#[derive(Debug)]
pub struct CloseRequested {
    held: Cell<bool>,
}

impl CloseRequested {
    pub(crate) fn new() -> Self {
        Self { held: Cell::new(false) }
    }

    /// Keeps the game running, to ask about saving, say. Call `cx.exit()` when it may end.
    pub fn hold(&self) {
        self.held.set(true);
    }

    /// Whether a handler has held it back.
    pub fn is_held(&self) -> bool {
        self.held.get()
    }
}

/// A screen reader wants to know what is on the screen.
#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
#[derive(Default)]
pub struct DescribeScreen(pub std::cell::RefCell<crate::platform::ScreenDescription>);
