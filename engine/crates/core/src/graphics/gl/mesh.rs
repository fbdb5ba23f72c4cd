use super::{Device, DrawState, Program, object::Owned};
use crate::{Error, ErrorKind, Result, graphics::VertexAttribute};
use bytemuck::cast_slice;
use glow::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, HasContext};
use std::cell::Cell;

pub struct GpuMesh {
    vertex_array: Owned<glow::VertexArray>,
    vertices: Owned<glow::Buffer>,
    indices: Owned<glow::Buffer>,
    attributes: Cell<&'static [VertexAttribute]>,
    index_count: Cell<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct MeshOptions {
    pub(crate) depth_test: bool,
    pub(crate) cull_back_faces: bool,
}

impl GpuMesh {
    pub(crate) fn is_on(&self, device: &Device) -> bool {
        self.vertices.is_in(&device.tracker)
    }
}

impl Device {
    pub(crate) fn create_mesh(&self) -> Result<GpuMesh> {
        // SAFETY: see the module.
        unsafe {
            Ok(GpuMesh {
                vertex_array: self.tracker.adopt(self.gl()?.create_vertex_array(), 0)?,
                vertices: self.tracker.adopt(self.gl()?.create_buffer(), 0)?,
                indices: self.tracker.adopt(self.gl()?.create_buffer(), 0)?,
                attributes: Cell::default(),
                index_count: Cell::default(),
            })
        }
    }

    pub(crate) fn write_mesh(
        &self,
        mesh: &GpuMesh,
        attributes: &'static [VertexAttribute],
        floats: &[f32],
        indices: &[u32],
    ) -> Result {
        let gl = self.gl()?;
        mesh.attributes.set(attributes);
        mesh.index_count.set(indices.len());
        // SAFETY: see the module.
        unsafe {
            gl.bind_vertex_array(Some(mesh.vertex_array.raw));
            gl.bind_buffer(ARRAY_BUFFER, Some(mesh.vertices.raw));
            gl.bind_buffer(ELEMENT_ARRAY_BUFFER, Some(mesh.indices.raw));
        }
        self.fill_buffer(ARRAY_BUFFER, cast_slice(floats), glow::DYNAMIC_DRAW)?;
        self.fill_buffer(ELEMENT_ARRAY_BUFFER, cast_slice(indices), glow::DYNAMIC_DRAW)
    }

    pub(crate) fn draw_mesh(
        &self,
        state: &DrawState,
        mesh: &GpuMesh,
        program: &Program,
        options: MeshOptions,
    ) -> Result {
        let (gl, fields) = (self.gl()?, mesh.attributes.get());
        let bytes = |fields: &[VertexAttribute]| fields.iter().map(|field| field.floats as i32 * 4).sum::<i32>();
        let field_for = |input: &str| fields.iter().position(|field| field.name == input);
        if let Some((input, _)) = program.inputs.iter().find(|(input, _)| field_for(input).is_none()) {
            let names: Vec<_> = fields.iter().map(|field| field.name).collect();
            let message = format!(
                "the shader {} reads `in {input}`, but the mesh's vertices have only {names:?}; use the same names",
                program.name
            );
            return Err(Error::new(ErrorKind::Shader, message));
        }
        program.activate(self)?;
        self.apply(state)?;
        self.set_viewport(state.to_gl_rect(state.viewport))?;
        self.switch(glow::DEPTH_TEST, options.depth_test)?;
        self.switch(glow::CULL_FACE, options.cull_back_faces)?;
        // SAFETY: see the module. `Mesh::update` checked that every index names a whole vertex in the buffer.
        unsafe {
            gl.bind_vertex_array(Some(mesh.vertex_array.raw));
            gl.bind_buffer(ARRAY_BUFFER, Some(mesh.vertices.raw));
            for (index, location) in program.inputs.iter().filter_map(|(name, at)| Some((field_for(name)?, *at))) {
                let (floats, offset) = (fields[index].floats as i32, bytes(&fields[..index]));
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, floats, glow::FLOAT, false, bytes(fields), offset);
            }
            gl.draw_elements(glow::TRIANGLES, mesh.index_count.get() as i32, glow::UNSIGNED_INT, 0);
            program.inputs.iter().for_each(|(_, location)| gl.disable_vertex_attrib_array(*location));
        }
        self.switch(glow::DEPTH_TEST, false)?;
        self.switch(glow::CULL_FACE, false)?;
        self.count_draw(0, 0);
        Ok(())
    }
}
