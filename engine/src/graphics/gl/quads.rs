//! Draws a batch of quads with one instanced call.

use super::{Device, DrawState, GpuTexture, Program, llvmpipe, object::Owned};
use crate::{
    Error, ErrorKind, Result,
    graphics::{
        Filter,
        quad::{BATCH_CAPACITY, Quad, mode},
        sampling::Sampling,
    },
};
use bytemuck::cast_slice;
use glow::{ARRAY_BUFFER, HasContext};
use std::mem::offset_of;

/// The viewport reaches this far past each edge. A driver with no guard band clips what leaves it, which is slow, and
/// moves edges enough to open seams between tiles.
const VIEWPORT_MARGIN: i32 = 1024;

/// The forms of the canvas's shader, cheapest first.
#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Plain,
    Tinted,
    Shapes,
    General,
}

impl Variant {
    fn covering(modes: u32) -> Self {
        let both_filters = modes & mode::NEAREST != 0 && modes & mode::LINEAR != 0;
        if modes & mode::TEXTURED == 0 {
            Self::Shapes
        } else if modes & (mode::SHAPES | mode::CLAMPED | mode::CUT) != 0 || both_filters {
            Self::General
        } else if modes & mode::TINTED != 0 {
            Self::Tinted
        } else {
            Self::Plain
        }
    }

    fn defines(self) -> &'static [&'static str] {
        &["TINT", "SHAPES", "GENERAL"][..self as usize]
    }
}

pub(crate) struct QuadPipeline {
    /// By [`Variant`], each compiled when it is first needed.
    programs: [Option<Program>; 4],
    /// For batches that are not full, and for those that are. A driver recycles storage whose size stays the same.
    streams: [Stream; 2],
    vertices: Vec<[Quad; 4]>,
}

struct Stream {
    vertex_array: Owned<glow::VertexArray>,
    instances: Owned<glow::Buffer>,
    _indices: Owned<glow::Buffer>,
}

impl Stream {
    fn new(device: &Device) -> Result<Self> {
        let (gl, stride) = (device.gl()?, size_of::<Quad>() as i32);
        let is_instanced = !device.is_llvmpipe;
        let quads = 0..if is_instanced { 1 } else { BATCH_CAPACITY as u16 };
        let corners = Vec::from_iter(quads.flat_map(|quad| [0, 1, 2, 2, 3, 0].map(|corner| quad * 4 + corner)));
        // SAFETY: see the module. The attributes lie inside a `Quad`.
        unsafe {
            let vertex_array = device.tracker.adopt(gl.create_vertex_array(), 0)?;
            let instances = device.tracker.adopt(gl.create_buffer(), 0)?;
            let indices = device.tracker.adopt(gl.create_buffer(), 0)?;
            gl.bind_vertex_array(Some(vertex_array.raw));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices.raw));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, cast_slice(&corners), glow::STATIC_DRAW);
            gl.bind_buffer(ARRAY_BUFFER, Some(instances.raw));
            gl.vertex_attrib_pointer_f32(0, 2, glow::FLOAT, false, stride, offset_of!(Quad, origin) as i32);
            gl.vertex_attrib_pointer_f32(1, 4, glow::UNSIGNED_BYTE, true, stride, offset_of!(Quad, color) as i32);
            gl.vertex_attrib_pointer_i32(2, 1, glow::UNSIGNED_INT, stride, offset_of!(Quad, mode) as i32);
            gl.vertex_attrib_pointer_f32(3, 4, glow::FLOAT, false, stride, offset_of!(Quad, across) as i32);
            gl.vertex_attrib_pointer_f32(4, 4, glow::FLOAT, false, stride, offset_of!(Quad, data) as i32);
            for location in 0..5 {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, is_instanced.into());
            }
            Ok(Self { vertex_array, instances, _indices: indices })
        }
    }
}

impl QuadPipeline {
    pub fn new(device: &Device) -> Result<Self> {
        let streams = [Stream::new(device)?, Stream::new(device)?];
        Ok(Self { programs: Default::default(), streams, vertices: Vec::new() })
    }

    /// A texture without a sampling of its own is a page of the atlas.
    pub fn draw(
        &mut self,
        device: &Device,
        state: &DrawState,
        quads: &[Quad],
        modes: u32,
        texture: Option<(&GpuTexture, Option<Sampling>)>,
        effect: Option<&Program>,
    ) -> Result {
        let variant = if effect.is_some() { Variant::General } else { Variant::covering(modes) };
        let program = match (effect, &mut self.programs[variant as usize]) {
            (Some(program), _) => program,
            (None, Some(program)) => program,
            (None, empty) => empty.insert(compile(device, variant)?),
        };
        program.activate(device)?;
        device.apply(state)?;
        let size = state.surface.size().as_ivec2();
        let room = (device.max_side as i32 - size.max_element()).max(0) / 2;
        let margin = VIEWPORT_MARGIN.min(room);
        device.set_viewport([-margin, -margin, size.x + 2 * margin, size.y + 2 * margin])?;
        let mut texels = [1.0, 1.0, 0.0];
        if let Some((texture, own_sampling)) = texture {
            let linear = variant == Variant::General || modes & mode::LINEAR != 0;
            let filter = if linear { Filter::Linear } else { Filter::Nearest };
            device.bind_texture(0, texture, own_sampling.unwrap_or(Sampling { filter, ..Sampling::default() }))?;
            texels = [texture.size().x as f32, texture.size().y as f32, f32::from(own_sampling.is_none())];
        }
        let (gl, scale) = (device.gl()?, 2.0 / (size + 2 * margin).as_vec2());
        let corner = scale * size.as_vec2() / 2.0;
        const { assert!(size_of::<Quad>() == 12 * 4) };
        let stream = &self.streams[usize::from(quads.len() == BATCH_CAPACITY)];
        // SAFETY: see the module. The buffer holds as many quads as are drawn.
        // Giving the buffer new storage each time means never waiting for a draw call in flight.
        unsafe {
            gl.uniform_4_f32(program.projection.as_ref(), scale.x, -scale.y, -corner.x, corner.y);
            gl.uniform_3_f32_slice(program.texels.as_ref(), &texels);
            gl.bind_vertex_array(Some(stream.vertex_array.raw));
            gl.bind_buffer(ARRAY_BUFFER, Some(stream.instances.raw));
            if device.is_llvmpipe {
                // There are indices for no more at once.
                quads.chunks(BATCH_CAPACITY).for_each(|quads| llvmpipe::draw_quads(gl, quads, &mut self.vertices));
            } else {
                gl.buffer_data_u8_slice(ARRAY_BUFFER, cast_slice(quads), glow::STREAM_DRAW);
                gl.draw_elements_instanced(glow::TRIANGLES, 6, glow::UNSIGNED_SHORT, 0, quads.len() as i32);
            }
        }
        device.count_draw(quads.len());
        Ok(())
    }
}

fn compile(device: &Device, variant: Variant) -> Result<Program> {
    device.link("of the canvas", &device.quad_source(variant.defines()), false)?.map_err(|log| {
        let message = format!("the driver ({}) refuses the canvas's shader; update it: {log}", device.description());
        Error::new(ErrorKind::Graphics, message)
    })
}
