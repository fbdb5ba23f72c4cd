//! What most games need: `use engine::prelude::*;`

#[cfg(feature = "text")]
pub use crate::graphics::{Align, Font};
pub use crate::{
    AnyHandle, Clipboard, CloseRequested, Component, Context, CursorGrab, CursorIcon, FileDropped, FocusChanged,
    FrameGraph, Fullscreen, Game, GameThread, GameTime, Handle, Options, Random, Service, Services, This, Window,
    WindowResized,
    bindings::{Actions, Binding, Bindings},
    graphics::{
        Blend, Camera, Canvas, Color, Filter, Graphics, Image, Mesh, Rect, RenderTarget, Scaling, Shader, Texture,
        Vertex, Wrap,
    },
    input::{Gamepad, GamepadButton, Gamepads, Key, Keyboard, Mouse, MouseButton, Stick},
};
pub use engine_macros::{component, event, game, hooks, service, startup};
pub use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use log;
