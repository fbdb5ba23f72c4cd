//! The service through which a game reaches the GPU outside `draw`.

use super::{FrameStats, Renderer, opaque};
use crate::{
    Error, ErrorKind, Result,
    graphics::{
        Canvas, Image, RenderTarget, Shader, View, gl::Surface, image::unpremultiply, upload::drawn_framebuffer,
    },
};
use std::rc::Rc;

/// The service that reaches the GPU outside the frame's passes.
///
/// ```
/// # use engine::prelude::*;
/// fn save_screenshot(graphics: &Graphics) -> engine::Result {
///     graphics.read_screen()?.save_png("screenshot.png")
/// }
/// ```
pub struct Graphics(pub(crate) Option<Rc<Renderer>>);

impl Graphics {
    pub(crate) fn share(&self) -> Self {
        Self(self.0.clone())
    }

    fn renderer(&self) -> Result<&Renderer> {
        self.0.as_deref().ok_or_else(|| Error::new(ErrorKind::Graphics, "this game runs without drawing"))
    }

    /// False in a test that runs the game's logic alone. Nothing can be drawn or read then.
    pub fn is_available(&self) -> bool {
        self.0.is_some()
    }

    /// The driver's name and OpenGL version, for bug reports.
    pub fn driver(&self) -> &str {
        self.0.as_ref().map_or("none", |renderer| &renderer.driver)
    }

    /// What the last finished frame cost.
    pub fn stats(&self) -> FrameStats {
        self.0.as_ref().map(|renderer| renderer.stats.get()).unwrap_or_default()
    }

    /// Compiles the shader now, so that a mistake in it can be handled and its first frame does not stall.
    ///
    /// # Errors
    ///
    /// If the shader does not compile or link. In a game that runs without drawing, it does nothing and succeeds.
    pub fn compile(&self, shader: &Shader) -> Result {
        self.0.as_ref().map_or(Ok(()), |renderer| shader.program(&renderer.device()).map(drop))
    }

    /// Draws into a target at once, over what it holds: for a picture that is made once and kept.
    ///
    /// # Errors
    ///
    /// If a pass is running, if the driver cannot make the target, or if drawing fails, as with a shader that does not
    /// compile.
    pub fn draw_into(&self, target: &RenderTarget, draw: impl FnOnce(&mut Canvas)) -> Result {
        #[cfg(target_family = "wasm")]
        self.0.iter().for_each(|renderer| renderer.backups.borrow_mut().note_painted(target));
        self.pass(Some(target), draw)
    }

    /// Draws over the finished frame, above every pass and screen effect. It is meant for `end_frame`.
    ///
    /// # Errors
    ///
    /// If a pass is running, or if drawing fails, as with a shader that does not compile.
    pub fn draw_overlay(&self, draw: impl FnOnce(&mut Canvas)) -> Result {
        self.pass(None, draw)
    }

    pub(crate) fn draw_over_window(&self, scale_factor: f32, draw: &mut dyn FnMut(&mut Canvas)) -> Result {
        let Some(renderer) = &self.0 else { return Ok(()) };
        let surface = renderer.screen.borrow().0.clone();
        let view = View::filling(surface.size(), surface.size().as_vec2() / scale_factor);
        renderer.pass_on(None, draw, |_| Ok((surface, view)))
    }

    fn pass(&self, target: Option<&RenderTarget>, draw: impl FnOnce(&mut Canvas)) -> Result {
        let mut draw = Some(draw);
        self.0.as_ref().map_or(Ok(()), |renderer| {
            renderer.pass(target, None, &mut |canvas| draw.take().map_or((), |draw| draw(canvas)))
        })
    }

    /// The pixels that finished passes left in a target. It waits for the GPU, so keep it out of every frame.
    ///
    /// # Errors
    ///
    /// If the game runs without drawing, if nothing has been drawn into the target yet, or if the driver cannot read
    /// it.
    pub fn read(&self, target: &RenderTarget) -> Result<Image> {
        let renderer = self.renderer()?;
        let drawn = drawn_framebuffer(target, &renderer.device()).ok_or_else(|| {
            Error::new(
                ErrorKind::Graphics,
                "nothing has been drawn into the target yet; read it in `end_frame` or later",
            )
        })?;
        renderer.read(&Surface::Framebuffer(drawn), unpremultiply)
    }

    /// The frame as far as it is drawn: a screenshot, when called in `end_frame`. It waits for the GPU.
    ///
    /// # Errors
    ///
    /// If the game runs without drawing, or if the driver cannot read the frame.
    pub fn read_screen(&self) -> Result<Image> {
        let renderer = self.renderer()?;
        renderer.read(&renderer.screen.borrow().0, opaque)
    }
}

opaque_debug!(Graphics);
