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
    App, Next, Platform, PlatformEvent,
    headless::Headless,
    settings::{WindowRequest, WindowSettings},
};
#[cfg(not(target_family = "wasm"))]
pub use winit;
