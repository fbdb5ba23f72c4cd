use super::VideoMode;
use crate::graphics::{Color, Image, Rect, Scaling};
use glam::{IVec2, UVec2};

/// Whether the window covers its monitor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Fullscreen {
    /// An ordinary window.
    #[default]
    Off,
    /// A window without a frame, at the desktop's resolution. It is quick to enter and leave.
    Borderless,
    /// The monitor changes to its closest mode. Where it cannot, as on Wayland, this is borderless.
    Exclusive(VideoMode),
}

impl From<bool> for Fullscreen {
    /// `true` is borderless.
    fn from(on: bool) -> Self {
        if on { Self::Borderless } else { Self::Off }
    }
}

/// How the pointer is held by the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CursorGrab {
    /// It is not.
    #[default]
    Free,
    /// It cannot leave the window.
    Confined,
    /// It stays in place, or is confined where the system cannot do that. Read `mouse.motion()`.
    Locked,
}

/// The shape of the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum CursorIcon {
    /// The usual arrow.
    #[default]
    Arrow,
    /// A pointing hand.
    Hand,
    /// The bar for editing text.
    Text,
    /// A cross, for aiming.
    Crosshair,
    /// Arrows in four directions.
    Move,
    /// An open hand.
    Grab,
    /// A closed hand.
    Grabbing,
    /// A clock or spinner.
    Wait,
    /// A barred circle.
    NotAllowed,
    /// Arrows to the left and right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
}

/// Which way a game wants a phone to be held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Orientation {
    /// As the player likes.
    #[default]
    Any,
    /// On its side.
    Landscape,
    /// Upright.
    Portrait,
}

/// A text field that a finger is on, or has opened. A page shows the phone's keyboard for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchedField {
    /// Where it is.
    pub area: Rect,
    /// Whether it holds a password, which the keyboard must not learn.
    pub is_secret: bool,
    /// False until the finger lifts. An iPhone shows its keyboard only at that very moment, so a page has to know before.
    pub is_open: bool,
}

/// What the game wants of its window.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowSettings {
    /// The window's title.
    pub title: String,
    /// The window's icon.
    pub icon: Option<Image>,
    /// How small the player can make it.
    pub min_size: Option<UVec2>,
    /// Whether the player can change its size.
    pub resizable: bool,
    /// Whether and how it fills a monitor.
    pub fullscreen: Fullscreen,
    /// The number of the monitor that it should be on.
    pub monitor: Option<usize>,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// The most frames in a second.
    pub frame_cap: Option<u32>,
    /// Whether it is shown.
    pub visible: bool,
    /// Whether the pointer is shown over it.
    pub cursor_visible: bool,
    /// How the pointer is held.
    pub cursor_grab: CursorGrab,
    /// The pointer's picture.
    pub cursor_icon: CursorIcon,
    /// The virtual resolution.
    pub resolution: Option<UVec2>,
    /// How the virtual resolution is fitted in.
    pub scaling: Scaling,
    /// The colour that each frame starts with.
    pub clear_color: Color,
    /// Whether the player is typing text.
    pub text_input: bool,
    /// The caret of the text field that has the keys, in pixels. Input methods work only while there is one.
    pub caret: Option<Rect>,
    /// The text field that a finger wants the system's keyboard for. Its area is in pixels.
    pub touched_field: Option<TouchedField>,
    /// Which way a phone should be held.
    pub orientation: Orientation,
}

impl WindowSettings {
    /// For the window that shows a replay, which takes neither the screen nor the pointer and keeps its own pace.
    pub(crate) fn for_replay(&self) -> Self {
        let (fullscreen, cursor_grab) = (Fullscreen::Off, CursorGrab::Free);
        Self { fullscreen, cursor_grab, cursor_visible: true, visible: true, vsync: false, ..self.clone() }
    }
}

/// All that it takes to open a window.
pub struct WindowRequest {
    pub(crate) settings: WindowSettings,
    /// The size of its inside.
    pub size: UVec2,
    pub(crate) depth: bool,
    /// The game's.
    pub(crate) id: String,
    /// The folder that a page loads before the game starts.
    #[cfg(target_family = "wasm")]
    pub(crate) save_folder: std::path::PathBuf,
    /// Of its top left corner on the desktop, in pixels. Wayland does not let a program choose.
    pub position: Option<IVec2>,
}
