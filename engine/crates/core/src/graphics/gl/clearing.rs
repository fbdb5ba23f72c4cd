//! Fills a surface with one colour.

use super::{Device, DrawState, Framebuffer, Surface};
use crate::{
    Result,
    graphics::{Color, view::PixelRect},
};
use glow::HasContext;
use std::rc::Rc;

impl Device {
    /// Fills what the state's clip lets through, and resets the depth there.
    pub(crate) fn clear(&self, state: &DrawState, color: Color) -> Result {
        let Color { r, g, b, a } = color.premultiplied();
        self.while_current(|| self.apply(state))?;
        let gl = self.gl()?;
        // SAFETY: see the module.
        unsafe {
            gl.clear_color(r, g, b, a);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        Ok(())
    }

    pub(crate) fn clear_depth(&self, state: &DrawState) -> Result {
        self.while_current(|| self.apply(state))?;
        // SAFETY: see the module.
        unsafe { self.gl()?.clear(glow::DEPTH_BUFFER_BIT) };
        Ok(())
    }

    pub(crate) fn blank(&self, surface: &Surface) -> Result {
        self.clear(&DrawState::new(surface.clone(), PixelRect::whole(surface.size())), Color::BLACK)
    }

    /// Makes a framebuffer as transparent as a new target promises to be.
    pub(crate) fn wipe(&self, framebuffer: &Rc<Framebuffer>) -> Result {
        let surface = Surface::Framebuffer(framebuffer.clone());
        self.clear(&DrawState::new(surface.clone(), PixelRect::whole(surface.size())), Color::TRANSPARENT)?;
        self.resolve(&surface)
    }
}
