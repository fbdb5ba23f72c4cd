//! Drawing: the [`Canvas`], and the colours, textures, fonts, shaders and render targets that it draws with.
//!
//! ```
//! use engine::prelude::*;
//!
//! fn draw_hero(canvas: &mut Canvas, hero: &Texture, position: Vec2) {
//!     canvas.circle(position, 24.0, Color::ORANGE);
//!     canvas.sprite(hero, position).centered().scale(2.0);
//! }
//! ```

#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
mod atlas;
#[cfg(target_family = "wasm")]
mod backups;
mod batch;
mod camera;
pub(crate) mod canvas;
mod color;
mod color_text;
pub(crate) mod gl;
mod gradient;
mod image;
pub(crate) mod image_file;
mod lighting;
mod mesh;
pub(crate) mod packing;
mod quad;
mod rect;
pub(crate) mod regions;
pub(crate) mod renderer;
pub(crate) mod retained;
mod sampling;
mod shader;
#[cfg(feature = "storage")]
pub(crate) mod stored;
#[cfg(feature = "serde")]
pub(crate) mod stored_color;
mod target;
mod target_pool;
#[cfg(feature = "text")]
pub(crate) mod text;
mod texture;
mod turned_clip;
mod uniform;
mod upload;
pub(crate) mod view;

pub(crate) use batch::groups::{MAX_GROUP_DEPTH, nested_too_deeply};
pub use camera::Camera;
#[cfg(feature = "text")]
pub use canvas::DrawText;
pub(crate) use canvas::{CameraView, CanvasState, Form};
pub use canvas::{
    Canvas, DrawArc, DrawGroup, DrawLight, DrawLine, DrawMesh, DrawNineSlice, DrawPerspective, DrawPolygon,
    DrawPolyline, DrawRibbon, DrawShape, DrawSprite, ShaderUniforms,
};
pub use color::Color;
pub use engine_macros::Vertex;
pub(crate) use gl::RetainedBuffer;
pub use gradient::Gradient;
pub use image::Image;
pub use mesh::{Mesh, Vertex, VertexAttribute};
pub use quad::Blend;
pub use rect::Rect;
pub use renderer::{FrameStats, Graphics};
pub(crate) use renderer::{Renderer, ScreenSetup};
pub(crate) use retained::{Particle, ParticleFrame, RetainedSprite, RetainedSprites};
pub use sampling::{Filter, Wrap};
pub use shader::Shader;
pub use target::RenderTarget;
#[cfg(feature = "text")]
pub use text::{Align, Font, PlacedCharacter, PlacedText, RichText, SpanStyle, TextEffect, TextFormat, TextStyles};
pub use texture::Texture;
pub use uniform::{Floats, UniformValue};
pub use view::Scaling;
pub(crate) use view::View;
