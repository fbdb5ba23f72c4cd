//! A buffer whose every item the vertex shader makes a quad of.

use super::{Device, object::Owned};
use crate::{
    Result,
    graphics::quad::{Extra, Quad},
};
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

/// They follow those of a quad.
const EXTRA_ATTRIBUTES: &[(Attribute, usize)] = &[
    (Attribute::Color, offset_of!(Extra, flash)),
    (Attribute::Floats(3), offset_of!(Extra, brightness)),
    (Attribute::Floats(4), offset_of!(Extra, values)),
];

pub(super) struct InstanceBuffer {
    vertex_array: Owned<glow::VertexArray>,
    instances: Owned<glow::Buffer>,
    _indices: Owned<glow::Buffer>,
    /// It is made when a batch first has extras.
    extras: Option<Owned<glow::Buffer>>,
    reads_extras: bool,
    divisor: u32,
}

impl InstanceBuffer {
    /// With `repeated`, nothing is instanced: there are indices for that many quads, each of which is given four times.
    pub fn new<T: Instance>(device: &Device, repeated: Option<u16>) -> Result<Self> {
        let (gl, quads) = (device.gl()?, 0..repeated.unwrap_or(1));
        let divisor = repeated.is_none().into();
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
                gl.vertex_attrib_divisor(location, divisor);
            }
            let buffer =
                Self { vertex_array, instances, _indices: indices, extras: None, reads_extras: false, divisor };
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

    /// Binds it, and replaces its quads. There are as many extras, or none.
    pub fn fill(&mut self, device: &Device, quads: &[u8], extras: &[u8]) -> Result {
        let (gl, has_extras, first) = (device.gl()?, !extras.is_empty(), Quad::ATTRIBUTES.len() as u32);
        self.bind(device)?;
        device.fill_buffer(ARRAY_BUFFER, quads, glow::STREAM_DRAW)?;
        // SAFETY: see the module. The attributes of extras are read only while there is one for each quad.
        unsafe {
            if has_extras {
                let buffer = match &mut self.extras {
                    Some(buffer) => buffer,
                    none => none.insert(device.tracker.adopt(gl.create_buffer(), 0)?),
                };
                gl.bind_buffer(ARRAY_BUFFER, Some(buffer.raw));
                device.fill_buffer(ARRAY_BUFFER, extras, glow::STREAM_DRAW)?;
                point_at(device, first, EXTRA_ATTRIBUTES, size_of::<Extra>(), 0)?;
            }
            if std::mem::replace(&mut self.reads_extras, has_extras) != has_extras {
                for location in (first..).take(EXTRA_ATTRIBUTES.len()) {
                    gl.vertex_attrib_divisor(location, self.divisor);
                    match has_extras {
                        true => gl.enable_vertex_attrib_array(location),
                        false => gl.disable_vertex_attrib_array(location),
                    }
                }
            }
        }
        Ok(())
    }
}

/// Makes the bound buffer skip some instances. OpenGL 3.3 has no draw call for that.
pub(super) fn start_at<T: Instance>(device: &Device, first: usize) -> Result {
    point_at(device, 0, T::ATTRIBUTES, size_of::<T>(), first)
}

/// Makes the attributes from a location on read the bound buffer, from the item `first` on.
fn point_at(device: &Device, location: u32, attributes: &[(Attribute, usize)], stride: usize, first: usize) -> Result {
    let (gl, stride) = (device.gl()?, stride as i32);
    for (location, &(attribute, offset)) in (location..).zip(attributes) {
        let offset = first as i32 * stride + offset as i32;
        // SAFETY: see the module. The attributes lie inside an item.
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
