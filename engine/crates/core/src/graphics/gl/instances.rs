//! A buffer whose every item the vertex shader makes a quad of.

use super::{Device, object::Owned};
use crate::{Result, graphics::quad::Quad};
use bytemuck::cast_slice;
use glow::{ARRAY_BUFFER, HasContext};
use std::mem::offset_of;

#[derive(Clone, Copy)]
pub(crate) enum Attribute {
    Floats(i32),
    Color,
    Bits,
}

pub(crate) trait Instance: bytemuck::Pod {
    /// It is defined in the shader.
    const NAME: &str;
    /// Declares the attributes, and `Quad read_quad()`.
    const SHADER: &str;
    /// With their offsets, by location.
    const ATTRIBUTES: &[(Attribute, usize)];
}

impl Instance for Quad {
    const NAME: &str = "STREAMED";
    const SHADER: &str = include_str!("glsl/streamed.vert");
    const ATTRIBUTES: &[(Attribute, usize)] = &[
        (Attribute::Floats(2), offset_of!(Self, origin)),
        (Attribute::Color, offset_of!(Self, color)),
        (Attribute::Bits, offset_of!(Self, mode)),
        (Attribute::Floats(4), offset_of!(Self, across)),
        (Attribute::Floats(4), offset_of!(Self, data)),
    ];
}

pub(super) struct InstanceBuffer {
    vertex_array: Owned<glow::VertexArray>,
    instances: Owned<glow::Buffer>,
    _indices: Owned<glow::Buffer>,
}

impl InstanceBuffer {
    /// With `repeated`, nothing is instanced: there are indices for that many quads, each of which is given four times.
    pub fn new<T: Instance>(device: &Device, repeated: Option<u16>) -> Result<Self> {
        let (gl, quads) = (device.gl()?, 0..repeated.unwrap_or(1));
        let corners = Vec::from_iter(quads.flat_map(|quad| [0, 1, 2, 2, 3, 0].map(|corner| quad * 4 + corner)));
        // SAFETY: see the module.
        unsafe {
            let vertex_array = device.tracker.adopt(gl.create_vertex_array(), 0)?;
            let instances = device.tracker.adopt(gl.create_buffer(), 0)?;
            let indices = device.tracker.adopt(gl.create_buffer(), 0)?;
            gl.bind_vertex_array(Some(vertex_array.raw));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices.raw));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, cast_slice(&corners), glow::STATIC_DRAW);
            for location in 0..T::ATTRIBUTES.len() as u32 {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, repeated.is_none().into());
            }
            let buffer = Self { vertex_array, instances, _indices: indices };
            buffer.bind(device)?;
            start_at::<T>(device, 0).map(|()| buffer)
        }
    }

    pub fn is_on(&self, device: &Device) -> bool {
        self.instances.is_in(&device.tracker)
    }

    pub fn bind(&self, device: &Device) -> Result {
        // SAFETY: see the module.
        unsafe {
            device.gl()?.bind_vertex_array(Some(self.vertex_array.raw));
            device.gl()?.bind_buffer(ARRAY_BUFFER, Some(self.instances.raw));
        }
        Ok(())
    }
}

/// Makes the bound buffer skip some instances. OpenGL 3.3 has no draw call for that.
pub(super) fn start_at<T: Instance>(device: &Device, first: usize) -> Result {
    let (gl, stride) = (device.gl()?, size_of::<T>() as i32);
    for (location, &(attribute, offset)) in (0..).zip(T::ATTRIBUTES) {
        let offset = first as i32 * stride + offset as i32;
        // SAFETY: see the module. The attributes lie inside a `T`.
        unsafe {
            match attribute {
                Attribute::Floats(count) => {
                    gl.vertex_attrib_pointer_f32(location, count, glow::FLOAT, false, stride, offset)
                }
                Attribute::Color => {
                    gl.vertex_attrib_pointer_f32(location, 4, glow::UNSIGNED_BYTE, true, stride, offset)
                }
                Attribute::Bits => gl.vertex_attrib_pointer_i32(location, 1, glow::UNSIGNED_INT, stride, offset),
            }
        }
    }
    Ok(())
}
