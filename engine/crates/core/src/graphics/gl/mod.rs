//! The only code that calls OpenGL.
//!
//! Every `unsafe` block here rests on two things. The functions can only be had from `Device::gl`, which makes their
//! context current or fails. And objects reach only the device that made them, which their holders
//! check with `owns` and `is_on`. What a block needs besides is said at the block.

mod clearing;
pub(crate) mod device;
mod errors;
mod framebuffer;
mod instances;
mod llvmpipe;
mod mesh;
mod object;
mod program;
mod quads;
pub(crate) mod retained;
mod source;
mod state;
mod texture;

pub(crate) use device::{Device, GlContext};
pub(super) use framebuffer::{Framebuffer, FramebufferSpec, Surface};
pub(super) use instances::{Attribute, Instance};
pub(super) use mesh::{GpuMesh, MeshOptions};
pub(super) use program::Program;
pub(super) use quads::{Needs, QuadPipeline};
pub(crate) use retained::RetainedBuffer;
pub(super) use state::{BlendShare, DrawState, Masking};
pub(super) use texture::{Binding, GpuTexture};
