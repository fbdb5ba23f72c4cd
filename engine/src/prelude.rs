//! What most games need: `use engine::prelude::*;`

#[cfg(feature = "audio")]
pub use crate::audio::{Audio, Music, Sound, Voice};
#[cfg(feature = "storage")]
pub use crate::storage::{Storage, stored};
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
#[cfg(feature = "text")]
pub use crate::{
    graphics::{Align, Font},
    kit::menu::{Menu, MenuEvent, MenuInput, MenuStyle},
};
pub use engine_macros::{component, event, game, hooks, service, startup};
pub use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use log;
