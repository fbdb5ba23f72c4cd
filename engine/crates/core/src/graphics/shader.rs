use super::gl::{Device, Program};
use crate::{Error, ErrorKind, Result};
use std::{cell::RefCell, fmt, rc::Rc};

/// GLSL of your own, without a `#version` line: the engine adds the one that the driver needs. Clones share it.
///
/// Source that sets `gl_Position` is a *mesh shader*, for [`Canvas::mesh`](super::Canvas::mesh). It holds both stages,
/// under `#ifdef VERTEX` and `#ifdef FRAGMENT`. Any other is an *effect*, for
/// [`Canvas::set_shader`](super::Canvas::set_shader), and defines one function:
///
/// ```glsl
/// vec4 effect(vec2 uv, vec4 tint) {
///     return source(uv) * tint;
/// }
/// ```
///
/// `uv` runs from (0, 0) at the sprite's bottom left to (1, 1), `source(uv)` reads the sprite, and `source_size` is
/// its size in texels. Colours are premultiplied.
///
/// A shader is compiled when it is first used, or by [`Graphics::compile`](super::Graphics::compile).
///
/// ```
/// # use engine::prelude::*;
/// fn draw_ghost(canvas: &mut Canvas, ghost: &Texture, fade: &Shader) {
///     canvas.scope(|canvas| {
///         canvas.set_shader(fade).uniform("amount", 0.5);
///         canvas.sprite(ghost, Vec2::ZERO);
///     });
/// }
/// ```
#[derive(Clone)]
pub struct Shader(Rc<RefCell<ShaderState>>);

struct ShaderState {
    name: String,
    source: String,
    compiled: Option<Rc<Program>>,
}

impl Shader {
    /// A shader whose errors name the place of this call.
    #[track_caller]
    pub fn new(source: impl Into<String>) -> Self {
        let place = std::panic::Location::caller();
        Self::named(format!("made at {}:{}", place.file(), place.line()), source)
    }

    /// A shader whose errors use the given name, such as that of its file.
    pub fn named(name: impl Into<String>, source: impl Into<String>) -> Self {
        Self(Rc::new(RefCell::new(ShaderState { name: name.into(), source: source.into(), compiled: None })))
    }

    #[cfg(feature = "storage")]
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    #[cfg(feature = "storage")]
    pub(crate) fn name_and_source(&self) -> (String, String) {
        let state = self.0.borrow();
        (state.name.clone(), state.source.clone())
    }

    pub(crate) fn has_clones(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    /// Makes every clone the other shader.
    pub(crate) fn replace_with(&self, fresh: &Self) {
        self.0.swap(&fresh.0);
    }

    pub(super) fn is_for_meshes(&self) -> bool {
        self.0
            .borrow()
            .source
            .lines()
            .any(|line| line.split("//").next().is_some_and(|code| code.contains("gl_Position")))
    }

    pub(super) fn program(&self, device: &Device) -> Result<Rc<Program>> {
        if let Some(program) = self.0.borrow().compiled.as_ref().filter(|program| program.is_on(device)) {
            return Ok(program.clone());
        }
        let for_meshes = self.is_for_meshes();
        let state = &mut *self.0.borrow_mut();
        let program = device.compile_user_shader(&state.name, &state.source, for_meshes)?;
        Ok(state.compiled.insert(Rc::new(program)).clone())
    }

    /// As `program`, for a caller that can use only one kind.
    pub(super) fn program_for(&self, device: &Device, meshes: bool) -> Result<Rc<Program>> {
        let program = self.program(device)?;
        let fault = match (program.is_for_meshes(), meshes) {
            (true, false) => "sets `gl_Position`, so it is for `canvas.mesh`; `set_shader` takes an effect",
            (false, true) => "does not set `gl_Position`, so it is an effect; `canvas.mesh` takes a mesh shader",
            _ => return Ok(program),
        };
        Err(Error::new(ErrorKind::Shader, format!("the shader {} {fault}", self.0.borrow().name)))
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shader({})", self.0.borrow().name)
    }
}
