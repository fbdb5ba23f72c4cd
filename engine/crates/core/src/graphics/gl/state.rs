//! The fixed-function state. All of it is set before each draw call, so nothing depends on what came before.

use super::{Device, Surface};
use crate::{
    Result,
    graphics::{Blend, view::PixelRect},
};
use glow::{HasContext, ONE, ONE_MINUS_SRC_ALPHA, ZERO};

#[derive(Clone)]
pub struct DrawState {
    pub(crate) surface: Surface,
    /// What a mesh's clip space covers. Quads are placed on the whole surface.
    pub(crate) viewport: PixelRect,
    pub(crate) clip: PixelRect,
    pub(crate) blend: Blend,
    /// Makes `Blend::Multiply` take half as unchanged, so that it can brighten too.
    pub(crate) multiplies_twice: bool,
    pub(crate) share: BlendShare,
    /// It takes the place of the blend mode.
    pub(crate) masking: Option<Masking>,
}

/// What becomes of the picture under what is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Masking {
    /// It stays as far as that is opaque.
    Keep,
    /// It goes as far as that is opaque.
    Cut,
}

/// Which part of a blend a draw call does, when the picture is spread over surfaces that will be laid over each other.
#[derive(Clone, Copy, PartialEq)]
pub enum BlendShare {
    Whole,
    Top,
    Beneath,
}

impl DrawState {
    pub(crate) fn new(surface: Surface, viewport: PixelRect) -> Self {
        Self {
            surface,
            viewport,
            clip: viewport,
            blend: Blend::Alpha,
            multiplies_twice: false,
            share: BlendShare::Whole,
            masking: None,
        }
    }

    /// As OpenGL takes a rectangle: x, y from the bottom, width, height.
    pub(super) fn to_gl_rect(&self, rect: PixelRect) -> [i32; 4] {
        let size = rect.max - rect.min;
        [rect.min.x, self.surface.size().y as i32 - rect.max.y, size.x, size.y]
    }
}

impl Device {
    pub(super) fn apply(&self, state: &DrawState) -> Result {
        let (gl, [x, y, width, height]) = (self.gl()?, state.to_gl_rect(state.clip));
        let over = [ONE, ONE_MINUS_SRC_ALPHA];
        let (color, alpha) = match state.blend {
            _ if state.masking == Some(Masking::Keep) => ([ZERO, glow::SRC_ALPHA], [ZERO, glow::SRC_ALPHA]),
            _ if state.masking == Some(Masking::Cut) => ([ZERO, ONE_MINUS_SRC_ALPHA], [ZERO, ONE_MINUS_SRC_ALPHA]),
            Blend::Alpha => (over, over),
            Blend::Add | Blend::Subtract => ([ONE, ONE], [ZERO, ONE]),
            Blend::Multiply if state.multiplies_twice => ([glow::DST_COLOR, glow::SRC_COLOR], [ZERO, ONE]),
            Blend::Multiply => ([glow::DST_COLOR, ONE_MINUS_SRC_ALPHA], [ZERO, ONE]),
            Blend::Screen => match state.share {
                BlendShare::Whole => ([ONE, glow::ONE_MINUS_SRC_COLOR], over),
                BlendShare::Top => ([ONE, glow::ONE_MINUS_SRC_COLOR], [ZERO, ONE]),
                BlendShare::Beneath => ([ZERO, glow::ONE_MINUS_SRC_COLOR], [ZERO, ONE]),
            },
            Blend::Replace => ([ONE, ZERO], [ONE, ZERO]),
        };
        let equation = if state.blend == Blend::Subtract { glow::FUNC_REVERSE_SUBTRACT } else { glow::FUNC_ADD };
        self.note_drawing_on(state.surface.written());
        self.switch(glow::SCISSOR_TEST, state.clip != PixelRect::whole(state.surface.size()))?;
        self.switch(glow::BLEND, state.blend != Blend::Replace)?;
        // SAFETY: see the module.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, state.surface.written());
            gl.scissor(x, y, width, height);
            gl.blend_equation_separate(equation, glow::FUNC_ADD);
            gl.blend_func_separate(color[0], color[1], alpha[0], alpha[1]);
        }
        Ok(())
    }

    pub(super) fn set_viewport(&self, [x, y, width, height]: [i32; 4]) -> Result {
        // SAFETY: see the module.
        unsafe { self.gl()?.viewport(x, y, width, height) };
        Ok(())
    }

    pub(super) fn switch(&self, capability: u32, on: bool) -> Result {
        // SAFETY: see the module.
        unsafe { if on { self.gl()?.enable(capability) } else { self.gl()?.disable(capability) } };
        Ok(())
    }

    /// Lends the context to other code, with the state's surface bound, and then undoes what the engine does not set
    /// before each draw call.
    pub(crate) fn lend<R>(
        &self,
        state: &DrawState,
        borrower: impl FnOnce(&std::rc::Rc<glow::Context>) -> R,
    ) -> Result<R> {
        let gl = self.gl()?;
        self.apply(state)?;
        self.set_viewport(state.to_gl_rect(state.viewport))?;
        // SAFETY: see the module. Samplers would override the filters of the borrower's textures, and a bound vertex
        // array would take in its buffers.
        unsafe {
            (0..super::program::TEXTURE_UNITS).for_each(|unit| gl.bind_sampler(unit, None));
            gl.active_texture(glow::TEXTURE0);
            gl.bind_vertex_array(None);
        }
        let result = borrower(gl);
        let gl = self.gl()?;
        let off = [
            glow::CULL_FACE,
            glow::DEPTH_TEST,
            glow::STENCIL_TEST,
            glow::RASTERIZER_DISCARD,
            glow::POLYGON_OFFSET_FILL,
            glow::SAMPLE_ALPHA_TO_COVERAGE,
            glow::SAMPLE_COVERAGE,
        ];
        off.into_iter().try_for_each(|capability| self.switch(capability, false))?;
        // SAFETY: see the module. Uploads and reads rely on the pixel settings that are restored here.
        unsafe {
            gl.color_mask(true, true, true, true);
            gl.depth_mask(true);
            gl.depth_func(glow::LESS);
            gl.clear_depth(1.0);
            gl.cull_face(glow::BACK);
            gl.front_face(glow::CCW);
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            for name in [glow::PACK_ALIGNMENT, glow::UNPACK_ALIGNMENT] {
                gl.pixel_store_i32(name, 4);
            }
            let unpack = [glow::UNPACK_ROW_LENGTH, glow::UNPACK_SKIP_ROWS, glow::UNPACK_SKIP_PIXELS];
            let pack = [glow::PACK_ROW_LENGTH, glow::PACK_SKIP_ROWS, glow::PACK_SKIP_PIXELS];
            unpack.into_iter().chain(pack).for_each(|name| gl.pixel_store_i32(name, 0));
            if !self.is_es {
                [glow::FRAMEBUFFER_SRGB, glow::PRIMITIVE_RESTART].into_iter().for_each(|name| gl.disable(name));
                gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
            }
        }
        Ok(result)
    }
}
