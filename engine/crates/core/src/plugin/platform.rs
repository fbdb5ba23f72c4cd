//! The window system or the page that a game runs on.

#[cfg(all(feature = "accessibility", not(target_family = "wasm")))]
pub use crate::platform::ScreenDescription;
#[cfg(not(target_family = "wasm"))]
pub use crate::platform::desktop::{monitors::refresh_period, translate::Translator, windowed::Windowed};
#[cfg(target_family = "wasm")]
pub use crate::platform::web::{
    document,
    listeners::{GESTURES, Listeners, guarded},
    screen::attempt,
    window,
};
pub use crate::platform::{
    App, Margins, Next, Platform, PlatformEvent, Vsync,
    headless::Headless,
    settings::{TouchedField, WindowRequest, WindowSettings},
};
#[cfg(not(target_family = "wasm"))]
#[doc(no_inline)]
pub use winit;

use super::graphics::View;
use crate::{__private::forward, Clipboard, Window};
use glam::UVec2;

/// What the [`Window`] has been asked for, and how the picture lies in it.
#[forward(Window)]
pub trait WindowState {
    /// How the game's units map to its pixels.
    fn view(&self) -> View;

    /// What the game has asked of it.
    fn settings(&self) -> &WindowSettings;

    /// The size that was asked for, until the system has answered.
    fn awaited_size(&self) -> Option<UVec2>;

    /// Keeps the picture out of these margins from the next input on, to make room for controls.
    fn keep_clear(&mut self, margins: Margins);

    /// The margins that the picture keeps out of now.
    fn margins(&self) -> Margins;

    /// Sets them at once and with no event, for a tool that returns to an earlier moment.
    fn put_margins_back(&mut self, margins: Margins);

    /// Whether the system has a keyboard for fingers, which [`set_touched_field`](Self::set_touched_field) brings up.
    fn has_touch_keyboard(&self) -> bool;

    /// Says which text field a finger is on or has opened, in the canvas's units.
    fn set_touched_field(&mut self, field: Option<TouchedField>);
}

/// Reaches the [`Clipboard`] from a tool that replays do not see.
#[forward(Clipboard)]
pub trait SystemClipboard {
    /// A second handle to the same clipboard.
    fn share(&self) -> Self;

    /// Its text, which is neither recorded nor replayed.
    fn unrecorded_text(&self) -> Option<String>;
}
