//! The names that most games need, to import all at once. The rest of an area, such as
//! [`scene`](crate::scene) or [`snapshots`](crate::snapshots), is imported beside it.
//!
//! ```
//! use engine::prelude::*;
//!
//! fn draw_cursor(canvas: &mut Canvas, mouse: &Mouse) {
//!     canvas.circle(mouse.position(), 8.0, Color::WHITE);
//! }
//! ```

#[cfg(feature = "audio")]
pub use crate::audio::{Audio, Music, Sound, Voice};
#[cfg(feature = "netplay")]
pub use crate::netplay::AddPlayers as _;
#[cfg(feature = "paths")]
pub use crate::paths::DrawPaths as _;
#[cfg(feature = "storage")]
pub use crate::storage::{Storage, stored};
#[cfg(feature = "tilemap")]
pub use crate::tilemap::TileMap;
#[cfg(feature = "ui")]
pub use crate::ui::Ui;
pub use crate::{
    Added, AnyHandle, Clipboard, CloseRequested, Component, Context, CursorGrab, CursorIcon, FileDropped, FocusChanged,
    FrameGraph, Fullscreen, Game, GameThread, GameTime, Handle, Options, Orientation, Random, Removed, Service,
    Services, This, Window, WindowResized,
    bindings::{Actions, Binding, Bindings},
    content::Content,
    glam::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2, vec2},
    graphics::{
        Blend, Camera, Canvas, Color, Filter, Gradient, Graphics, Image, Mesh, Rect, RenderTarget, Scaling, Shader,
        Texture, Vertex, Wrap,
    },
    input::{Gamepad, GamepadButton, Gamepads, Key, Keyboard, Mouse, MouseButton, Stick, Touches},
    kit::{Ease, Lerp, Particles, Scenes, Timer, Tween},
    log,
    scene::{CameraRig, Transform},
    sheets::{Animation, Animator, SpriteSheet},
    snapshots::Timeline,
};
#[cfg(feature = "text")]
pub use crate::{
    graphics::{Align, Font},
    kit::menu::{Menu, MenuEvent, MenuInput, MenuStyle},
};
pub use engine_macros::{component, event, game, hooks, service, startup};
