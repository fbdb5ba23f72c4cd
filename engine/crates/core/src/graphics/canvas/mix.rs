//! The blend modes that OpenGL lacks. An effect works them out from a copy of what has been drawn.

use super::Canvas;
use crate::{
    Result,
    graphics::{
        Blend, Shader,
        gl::{FramebufferSpec, Program},
        sampling::Sampling,
        target_pool::Lease,
    },
};
use std::rc::Rc;

/// A blend mode of CSS that has to read the picture.
// `mix.glsl` has them in this order.
#[derive(Clone, Copy)]
pub enum Mix {
    /// Multiplies where the picture is dark, and screens where it is light.
    Overlay,
    /// The darker of the two.
    Darken,
    /// The lighter of the two.
    Lighten,
    /// Brightens the picture by what is drawn.
    ColorDodge,
    /// Darkens the picture by what is drawn.
    ColorBurn,
    /// Multiplies where what is drawn is dark, and screens where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The lighter less the darker.
    Difference,
    /// As `Difference`, with less contrast.
    Exclusion,
}

impl Canvas {
    pub(crate) fn mixed(&mut self, mix: Mix, draw: impl FnOnce(&mut Self)) {
        self.batch.flush_for_surface();
        self.batch.finish_reading();
        let shader = self.mixer.get_or_insert_with(|| Shader::named("blend modes", include_str!("mix.glsl"))).clone();
        let prepared = self.batch.device.while_current(|| self.prepare_mix(&shader, mix));
        // The copy must outlast the drawing.
        let Some((program, _copy)) = self.batch.report(prepared) else { return };
        self.scope(|canvas| {
            canvas.set_blend(Blend::Alpha);
            canvas.set_effect(Some(program));
            draw(canvas);
        });
    }

    fn prepare_mix(&self, shader: &Shader, mix: Mix) -> Result<(Rc<Program>, Lease)> {
        let device = &*self.batch.device;
        let surface = &self.batch.state().surface;
        let float = surface.spec().float;
        let copy =
            self.batch.targets.lease(device, FramebufferSpec { float, ..FramebufferSpec::plain(surface.size()) })?;
        device.resolve(surface)?;
        device.copy(surface, &copy.framebuffer)?;
        let program = shader.program_for(device, false)?;
        program.set_integer(device, "mode", mix as i32)?;
        program.set_texture("backdrop", (copy.framebuffer.texture().clone(), Sampling::default()))?;
        Ok((program, copy))
    }
}
