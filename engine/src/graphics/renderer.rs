//! A frame's way to the screen, and the service through which a game reaches the GPU outside `draw`.

use super::{
    Canvas, Color, Filter, Image, RenderTarget, Scaling, Shader, View,
    gl::{Device, Framebuffer, FramebufferSpec, Surface},
    image::unpremultiply,
    upload::drawn_framebuffer,
};
use crate::{Error, ErrorKind, Result};
use glam::UVec2;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

/// What the last finished frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Batches and meshes sent to the GPU.
    pub draw_calls: usize,
    /// Sprites, glyphs and pieces of shapes.
    pub quads: usize,
    /// How many of the quads were uploaded to the GPU in this frame. The rest were there already.
    pub uploaded_quads: usize,
    /// The memory of all textures, atlas pages and targets on the GPU.
    pub texture_bytes: usize,
    /// Textures, buffers, programs and other OpenGL objects that exist.
    pub gl_objects: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct ScreenSetup {
    /// Draw into a framebuffer in place of the window's.
    pub offscreen: bool,
    pub depth: bool,
    /// Copy each finished frame, because the window's is undefined once it is presented.
    pub keep_last_frame: bool,
    pub default_filter: Filter,
    /// Whether an OpenGL error ends the game, as it does in a test. Otherwise a debug build logs it.
    pub strict: bool,
}

pub(crate) struct Renderer {
    /// It is replaced when a lost context comes back.
    device: RefCell<Rc<Device>>,
    driver: String,
    setup: ScreenSetup,
    canvas: RefCell<Canvas>,
    screen: RefCell<(Surface, View)>,
    last_frame: RefCell<Option<Rc<Framebuffer>>>,
    stats: Cell<FrameStats>,
    #[cfg(target_family = "wasm")]
    backups: RefCell<super::backups::Backups>,
}

impl Renderer {
    pub fn new(device: Device, setup: ScreenSetup, view: View) -> Result<Self> {
        if cfg!(debug_assertions) || setup.strict {
            device.enable_debug_output()?;
        }
        let device = Rc::new(device);
        let renderer = Self {
            canvas: RefCell::new(Canvas::new(device.clone(), view, setup.default_filter)?),
            driver: device.description().into(),
            device: RefCell::new(device),
            setup,
            screen: RefCell::new((Surface::Window(view.pixels), view)),
            last_frame: RefCell::default(),
            stats: Cell::default(),
            #[cfg(target_family = "wasm")]
            backups: RefCell::default(),
        };
        renderer.begin_frame(view)?;
        Ok(renderer)
    }

    fn device(&self) -> Rc<Device> {
        self.device.borrow().clone()
    }

    /// Goes on with a context that has come back empty. Textures, meshes and shaders are sent again when they are used.
    #[cfg(target_family = "wasm")]
    pub fn reset(&self, device: Device) -> Result {
        let (device, view) = (Rc::new(device), self.screen.borrow().1);
        self.canvas.replace(Canvas::new(device.clone(), view, self.setup.default_filter)?);
        self.screen.replace((Surface::Window(view.pixels), view));
        self.last_frame.take();
        self.device.replace(device.clone());
        self.begin_frame(view)?;
        self.backups.borrow().restore(&device, &mut self.canvas.borrow_mut())
    }

    pub fn begin_frame(&self, view: View) -> Result {
        let screen = &mut *self.screen.borrow_mut();
        if !self.setup.offscreen {
            screen.0 = Surface::Window(view.pixels);
        } else if !matches!(&screen.0, Surface::Framebuffer(old) if old.spec().size == view.pixels) {
            let spec = FramebufferSpec { depth: self.setup.depth, ..FramebufferSpec::plain(view.pixels) };
            screen.0 = Surface::Framebuffer(Rc::new(self.device().create_framebuffer(spec)?));
        }
        screen.1 = view;
        self.canvas.borrow_mut().set_screen_view(view);
        Ok(())
    }

    /// Paints the whole screen black, bars included.
    pub fn blank_screen(&self) -> Result {
        self.device().while_current(|| self.device().blank(&self.screen.borrow().0))
    }

    /// Runs `draw` on a target, or on the screen.
    pub fn pass(
        &self,
        target: Option<&RenderTarget>,
        clear: Option<Color>,
        draw: &mut dyn FnMut(&mut Canvas),
    ) -> Result {
        self.pass_on(clear, draw, |canvas| match target {
            Some(target) => canvas.surface_of(target),
            None => Ok(self.screen.borrow().clone()),
        })
    }

    fn pass_on(
        &self,
        clear: Option<Color>,
        draw: &mut dyn FnMut(&mut Canvas),
        surface: impl FnOnce(&mut Canvas) -> Result<(Surface, View)>,
    ) -> Result {
        let _context = self.device().activate()?;
        let busy = |_| Error::new(ErrorKind::FrameGraph, "a pass is running; use the canvas that it was given");
        let canvas = &mut *self.canvas.try_borrow_mut().map_err(busy)?;
        let drawn = surface(canvas).and_then(|(surface, view)| {
            canvas.begin(surface, view, clear);
            draw(canvas);
            canvas.finish()
        });
        // The platform waits for it to come back.
        drawn.or_else(|error| if self.device().is_lost() { Ok(()) } else { Err(error) })
    }

    /// Shows an offscreen frame in a window of any size.
    pub fn mirror(&self, window_pixels: UVec2) -> Result {
        let (surface, view) = &*self.screen.borrow();
        let fitted = View::of_window(window_pixels, 1.0, Some(view.pixels), Scaling::Letterbox);
        self.device().blank(&Surface::Window(fitted.pixels))?;
        self.device().show(surface, fitted.viewport)
    }

    pub fn end_frame(&self) -> Result {
        self.canvas.borrow_mut().end_frame();
        if self.setup.keep_last_frame {
            let (surface, view) = &*self.screen.borrow();
            let spec = FramebufferSpec::plain(view.pixels);
            let copy = match self.last_frame.take() {
                Some(copy) if copy.spec() == spec => copy,
                _ => Rc::new(self.device().create_framebuffer(spec)?),
            };
            self.device().copy(surface, &copy)?;
            self.last_frame.replace(Some(copy));
        }
        #[cfg(target_family = "wasm")]
        self.backups.borrow_mut().end_frame(&self.device())?;
        self.stats.set(self.device().end_frame()?);
        match (cfg!(debug_assertions) || self.setup.strict).then(|| self.device().take_errors()).transpose()?.flatten()
        {
            Some(errors) if self.setup.strict => return Err(Error::new(ErrorKind::Graphics, errors)),
            Some(errors) => log::error!("{errors}"),
            None => {}
        }
        Ok(())
    }

    /// Frees what was dropped, in a frame that draws nothing.
    pub fn idle(&self) -> Result {
        self.device().delete_dropped()
    }

    pub fn last_frame(&self) -> Result<Option<Image>> {
        let copy = self.last_frame.borrow().clone();
        copy.map(|copy| self.read(&Surface::Framebuffer(copy), opaque)).transpose()
    }

    fn read(&self, surface: &Surface, convert: fn([u8; 4]) -> [u8; 4]) -> Result<Image> {
        let (size, pixels) = (surface.size(), self.device().read(surface)?);
        let rows = pixels.chunks_exact(size.x as usize).rev();
        Image::from_rgba(size, rows.flatten().map(|&pixel| convert(pixel)).collect::<Vec<_>>().into_flattened())
    }
}

fn opaque([r, g, b, _]: [u8; 4]) -> [u8; 4] {
    [r, g, b, 255]
}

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
    /// A second handle. Once the game has ended, all that it does fails.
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

    /// As `draw_overlay`, in the window's own units and over the bars of a virtual resolution too.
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
