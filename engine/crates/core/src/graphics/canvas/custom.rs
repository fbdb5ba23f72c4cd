//! Drawing with shaders, meshes and OpenGL calls of the game's own.

use super::Canvas;
use crate::graphics::{
    Mesh, Shader, UniformValue,
    gl::{MeshOptions, Program},
    sampling::Sampling,
    uniform::UniformData,
};
use std::rc::Rc;

impl Canvas {
    /// Draws sprites, shapes and text through an effect from here on. A shader that does not compile ends the game
    /// with an error.
    ///
    /// A uniform keeps its value until it is given another, so call this again to change one between sprites.
    pub fn set_shader(&mut self, shader: &Shader) -> ShaderUniforms<'_> {
        let program = shader.program_for(&self.batch.device, false);
        let program = self.batch.report(program);
        self.set_effect(program.clone());
        ShaderUniforms { canvas: self, program }
    }

    /// Draws without an effect again.
    pub fn reset_shader(&mut self) {
        self.set_effect(None);
    }

    pub(super) fn set_effect(&mut self, effect: Option<Rc<Program>>) {
        self.batch.set_effect(effect.clone());
        (self.state.effect, self.changed) = (effect, true);
    }

    /// Draws a mesh with a mesh shader. The clip and blend mode apply; the shader alone places the vertices.
    pub fn mesh<'a>(&'a mut self, mesh: &'a Mesh, shader: &Shader) -> DrawMesh<'a> {
        self.batch.flush_for_surface();
        let program = shader.program_for(&self.batch.device, true);
        let program = self.batch.report(program);
        DrawMesh { uniforms: ShaderUniforms { canvas: self, program }, mesh, options: MeshOptions::default() }
    }

    /// The escape hatch: lends the OpenGL context, with this pass's surface, viewport, clip and blend mode set.
    ///
    /// The canvas works afterwards, whatever was bound or enabled. Do not delete objects that you did not make.
    ///
    /// # Panics
    ///
    /// If the driver has lost the context.
    pub fn with_gl<R>(&mut self, calls: impl FnOnce(&Rc<glow::Context>) -> R) -> R {
        self.batch.flush_for_surface();
        self.batch.device.lend(self.batch.state(), calls).unwrap_or_else(|error| panic!("{error}"))
    }

    /// A texture's OpenGL name, for use in [`with_gl`](Self::with_gl) during this frame. It holds premultiplied
    /// colours, bottom row first.
    ///
    /// # Errors
    ///
    /// If the texture cannot be put on the GPU, as when it is too large for the driver, if it is the target being drawn
    /// into, or if this is called inside the texture's own [`update`](crate::graphics::Texture::update).
    pub fn gl_texture(&mut self, texture: &crate::graphics::Texture) -> crate::Result<glow::Texture> {
        self.batch.standalone(texture).map(|(texture, _)| texture.raw())
    }
}

/// Sets the uniforms of the shader given to [`Canvas::set_shader`].
pub struct ShaderUniforms<'a> {
    canvas: &'a mut Canvas,
    program: Option<Rc<Program>>,
}

impl ShaderUniforms<'_> {
    /// Sets a uniform by name. A value of the wrong type ends the game with an error; a name that the shader does not
    /// use is a warning.
    pub fn uniform(mut self, name: &str, value: impl UniformValue) -> Self {
        self.set(name, &value);
        self
    }

    /// Gives a `sampler2D` uniform a copy of all that has been drawn so far. `engine_here(sampler)` is the place in it of
    /// the pixel that is being drawn.
    ///
    /// ```glsl
    /// uniform sampler2D scene;
    ///
    /// vec4 effect(vec2 uv, vec4 tint) {
    ///     return texture(scene, engine_here(scene) + vec2(sin(uv.y * 40.0) * 0.004, 0.0));
    /// }
    /// ```
    pub fn behind(self, name: &str) -> Self {
        let batch = &mut self.canvas.batch;
        if let Some(program) = self.program.as_ref().filter(|_| !batch.spoils_recording()) {
            let copy = batch.with_groups(|groups, batch| groups.behind(batch));
            let set = copy.and_then(|copy| program.set_texture(name, (copy, Sampling::default())));
            batch.report(set);
        }
        self
    }

    pub(super) fn set(&mut self, name: &str, value: &dyn UniformValue) {
        let Some(program) = &self.program else { return };
        let Canvas { batch, floats, .. } = &mut *self.canvas;
        floats.clear();
        let set = match value.data(floats) {
            UniformData::Floats { each } => program.set_floats(&batch.device, name, each, floats),
            UniformData::Integer(value) => program.set_integer(&batch.device, name, value),
            UniformData::Texture(texture) => {
                batch.standalone(texture).and_then(|found| program.set_texture(name, found))
            }
        };
        batch.report(set);
    }
}

/// The options of [`Canvas::mesh`]. The mesh is drawn when this is dropped.
pub struct DrawMesh<'a> {
    uniforms: ShaderUniforms<'a>,
    mesh: &'a Mesh,
    options: MeshOptions,
}

impl DrawMesh<'_> {
    /// Sets a uniform by name, as [`ShaderUniforms::uniform`] does.
    pub fn uniform(mut self, name: &str, value: impl UniformValue) -> Self {
        self.uniforms.set(name, &value);
        self
    }

    /// Hides what lies behind earlier meshes. It needs the game's `depth` option, or a target with depth.
    pub fn depth_test(mut self) -> Self {
        self.options.depth_test = true;
        self
    }

    /// Leaves out the triangles that face away.
    pub fn cull_back_faces(mut self) -> Self {
        self.options.cull_back_faces = true;
        self
    }
}

impl Drop for DrawMesh<'_> {
    fn drop(&mut self) {
        let ShaderUniforms { canvas: Canvas { batch, .. }, program: Some(program) } = &mut self.uniforms else {
            return;
        };
        let on_gpu = self.mesh.on_gpu(&batch.device);
        let drawn = on_gpu.and_then(|mesh| batch.device.draw_mesh(batch.state(), &mesh, program, self.options));
        batch.report(drawn);
    }
}

opaque_debug!(DrawMesh<'a>, ShaderUniforms<'a>);
