//! The names that most games need, to import all at once. Areas such as [`scene`](crate::scene) and
//! [`snapshots`](crate::snapshots) are imported beside it.
//!
//! ```
//! use engine::prelude::*;
//!
//! fn draw_cursor(canvas: &mut Canvas, mouse: &Mouse) {
//!     canvas.circle(mouse.position(), 8.0, Color::WHITE);
//! }
//! ```

#[cfg(feature = "audio")]
pub use crate::audio::Audio;
#[cfg(feature = "audio")]
pub use crate::audio::Music;
#[cfg(feature = "audio")]
pub use crate::audio::Sound;
#[cfg(feature = "audio")]
pub use crate::audio::Voice;
pub use crate::glam::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2, vec2};
#[cfg(feature = "text")]
pub use crate::graphics::Align;
#[cfg(feature = "text")]
pub use crate::graphics::Font;
#[cfg(feature = "text")]
pub use crate::kit::menu::Menu;
#[cfg(feature = "text")]
pub use crate::kit::menu::MenuEvent;
#[cfg(feature = "text")]
pub use crate::kit::menu::MenuInput;
#[cfg(feature = "text")]
pub use crate::kit::menu::MenuStyle;
pub use crate::log;
#[cfg(feature = "netplay")]
pub use crate::netplay::AddPlayers as _;
#[cfg(feature = "storage")]
pub use crate::storage::Storage;
#[cfg(feature = "storage")]
pub use crate::storage::stored;
#[cfg(feature = "tilemap")]
pub use crate::tilemap::TileMap;
pub use crate::{
    AnyHandle, Clipboard, CloseRequested, Component, Context, CursorGrab, CursorIcon, FileDropped, FocusChanged,
    FrameGraph, Fullscreen, Game, GameThread, GameTime, Handle, Options, Random, Service, Services, This, Window,
    WindowResized,
    bindings::{Actions, Binding, Bindings},
    content::Content,
    graphics::{
        Blend, Camera, Canvas, Color, Filter, Graphics, Image, Mesh, Rect, RenderTarget, Scaling, Shader, Texture,
        Vertex, Wrap,
    },
    input::{Gamepad, GamepadButton, Gamepads, Key, Keyboard, Mouse, MouseButton, Stick},
    kit::{Ease, Lerp, Particles, Scenes, Timer, Tween},
    sheets::{Animation, Animator, SpriteSheet},
};
pub use crate::{component, event, game, hooks, service, startup};
