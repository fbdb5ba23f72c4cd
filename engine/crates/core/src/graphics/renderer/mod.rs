//! A frame's way to the screen.

mod service;

pub use service::Graphics;

use super::{
    Canvas, Color, Filter, Image, RenderTarget, Scaling, View,
    gl::{Device, Framebuffer, FramebufferSpec, Surface},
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
    /// Calls that sent quads, meshes or pixels to the GPU.
    pub uploads: usize,
    /// How often drawing began or went on on another surface: 1 for a frame that only draws on the screen. A phone's GPU
    /// stores and reloads a whole picture at each.
    pub surface_changes: usize,
    /// The memory of all textures, atlas pages and targets on the GPU.
    pub texture_bytes: usize,
    /// Textures, buffers, programs and other OpenGL objects that exist.
    pub gl_objects: usize,
}

/// How the screen is drawn to.
#[derive(Clone, Copy)]
pub struct ScreenSetup {
    /// Draw into a framebuffer in place of the window's.
    pub(crate) offscreen: bool,
    /// Whether it has a depth buffer.
    pub depth: bool,
    /// Copy each finished frame, because the window's is undefined once it is presented.
    pub(crate) keep_last_frame: bool,
    pub(crate) default_filter: Filter,
    /// In a test, an OpenGL error ends the game, where a debug build logs it, and text is always drawn exactly.
    pub(crate) strict: bool,
}

/// Draws frames with OpenGL.
pub struct Renderer {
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
    /// Makes the shaders and buffers that every frame needs.
    ///
    /// # Errors
    ///
    /// If a shader or a buffer cannot be made.
    pub fn new(device: Device, setup: ScreenSetup, view: View) -> Result<Self> {
        if cfg!(debug_assertions) || setup.strict {
            device.enable_debug_output()?;
        }
        let device = Rc::new(device);
        let renderer = Self {
            canvas: RefCell::new(Canvas::new(device.clone(), view, setup)?),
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
    pub(crate) fn reset(&self, device: Device) -> Result {
        let (device, view) = (Rc::new(device), self.screen.borrow().1);
        self.canvas.replace(Canvas::new(device.clone(), view, self.setup)?);
        self.screen.replace((Surface::Window(view.pixels), view));
        self.last_frame.take();
        self.device.replace(device.clone());
        self.begin_frame(view)?;
        self.backups.borrow().restore(&device, &mut self.canvas.borrow_mut())
    }

    /// Starts a frame.
    ///
    /// # Errors
    ///
    /// If the screen's framebuffer cannot be made.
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
    pub(crate) fn blank_screen(&self) -> Result {
        self.device().while_current(|| self.device().blank(&self.screen.borrow().0))
    }

    /// Runs `draw` on a target, or on the screen.
    ///
    /// # Errors
    ///
    /// If the pass cannot be drawn.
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
    pub(crate) fn mirror(&self, window_pixels: UVec2) -> Result {
        let (surface, view) = &*self.screen.borrow();
        let fitted = View::of_window(window_pixels, 1.0, Some(view.pixels), Scaling::Letterbox);
        self.device().blank(&Surface::Window(fitted.pixels))?;
        self.device().show(surface, fitted.viewport)
    }

    /// Finishes the frame, so that it can be presented.
    ///
    /// # Errors
    ///
    /// If the frame cannot be finished.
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
    pub(crate) fn idle(&self) -> Result {
        self.device().delete_dropped()
    }

    pub(crate) fn last_frame(&self) -> Result<Option<Image>> {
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
