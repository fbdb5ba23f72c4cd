use super::object::{ObjectTracker, Owned};
use crate::{
    Error, ErrorKind, Result,
    graphics::{FrameStats, sampling::Sampling},
};
use glow::HasContext;
use std::{
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

/// An OpenGL context, as a platform has it.
///
/// # Safety
///
/// Once `make_current` has succeeded, the functions that `function` gave must act on this context, on this thread.
pub unsafe trait GlContext {
    /// It must be cheap if the context is current already.
    fn make_current(&self) -> Result;

    #[cfg(not(target_family = "wasm"))]
    fn function(&self, name: &std::ffi::CStr) -> *const std::ffi::c_void;

    #[cfg(target_family = "wasm")]
    fn webgl(&self) -> web_sys::WebGl2RenderingContext;
}

/// One OpenGL context, and what it can do.
pub struct Device {
    /// Private, so that every call goes through [`Device::gl`].
    gl: Rc<glow::Context>,
    /// The platform owns it, so a `Graphics` that is kept too long does not keep the window open.
    context: Weak<dyn GlContext>,
    /// Set inside `while_current`.
    is_known_current: Cell<bool>,
    pub(super) tracker: Rc<ObjectTracker>,
    pub(super) samplers: RefCell<Vec<(Sampling, Owned<glow::Sampler>)>>,
    pub(super) is_es: bool,
    pub(super) is_llvmpipe: bool,
    pub(super) has_float_targets: bool,
    pub(super) max_side: u32,
    pub(super) max_samples: u32,
    description: String,
    drawn: Cell<FrameStats>,
    /// What this frame last drew on, where the inner `None` is the window.
    last_surface: Cell<Option<Option<glow::Framebuffer>>>,
    pub(super) kept_error: Cell<Option<u32>>,
}

impl Device {
    /// Starts to use a context.
    ///
    /// # Errors
    ///
    /// If the driver lacks something that the engine needs.
    pub fn new(context: &Rc<dyn GlContext>) -> Result<Self> {
        context.make_current()?;

        let too_old = |found: &str| {
            let message = format!("OpenGL 3.3 or OpenGL ES 3.0 is needed, but {found}; update the graphics driver");
            Error::new(ErrorKind::Graphics, message)
        };
        #[cfg(not(target_family = "wasm"))]
        if context.function(c"glGetString").is_null() {
            return Err(too_old("the driver has no OpenGL functions"));
        }
        // SAFETY: the context is current.
        unsafe {
            let gl = cfg_select! {
            target_family = "wasm" => glow::Context::from_webgl2_context(context.webgl()),
            _ => glow::Context::from_loader_function_cstr(|name| context.function(name)),
            };
            let renderer = gl.get_parameter_string(glow::RENDERER);
            let description = format!("{renderer}, {}", gl.get_parameter_string(glow::VERSION));
            let (is_es, version) = (gl.version().is_embedded, (gl.version().major, gl.version().minor));
            if version < if is_es { (3, 0) } else { (3, 3) } {
                return Err(too_old(&format!("the driver is {description}")));
            }
            let limit = |name| gl.get_parameter_i32(name).max(1) as u32;
            Ok(Self {
                is_es,
                is_llvmpipe: super::llvmpipe::is_driver_of(&gl, &renderer),
                has_float_targets: !is_es
                    || gl.supported_extensions().iter().any(|it| it.ends_with("EXT_color_buffer_float")),
                max_side: limit(glow::MAX_TEXTURE_SIZE).min(limit(glow::MAX_RENDERBUFFER_SIZE)),
                max_samples: limit(glow::MAX_SAMPLES),
                description,
                gl: Rc::new(gl),
                context: Rc::downgrade(context),
                is_known_current: Cell::new(false),
                tracker: Rc::default(),
                samplers: RefCell::default(),
                drawn: Cell::default(),
                last_surface: Cell::default(),
                kept_error: Cell::default(),
            })
        }
    }

    pub(crate) fn description(&self) -> &str {
        &self.description
    }

    /// Whether a browser has taken the context away. All calls do nothing then.
    pub(crate) fn is_lost(&self) -> bool {
        cfg_select! {
        target_family = "wasm" => self.context.upgrade().is_some_and(|context| context.webgl().is_context_lost()),
        _ => false,
        }
    }

    /// Makes the context current. It stays alive for as long as the result is held.
    pub(crate) fn activate(&self) -> Result<Rc<dyn GlContext>> {
        let ended =
            || Error::new(ErrorKind::Graphics, "the game that this belongs to has ended, and its OpenGL with it");
        let context = self.context.upgrade().ok_or_else(ended)?;
        context.make_current().map(|()| context)
    }

    /// Asks the system only once, which on Linux is a system call. `work` must run no code of the game's.
    pub(crate) fn while_current<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        struct Reset<'a>(&'a Cell<bool>, bool);
        impl Drop for Reset<'_> {
            fn drop(&mut self) {
                self.0.set(self.1);
            }
        }
        let _context = (!self.is_known_current.get()).then(|| self.activate()).transpose()?;
        let _reset = Reset(&self.is_known_current, self.is_known_current.replace(true));
        work()
    }

    /// The functions, with their context current. Ask again after running any code of the game's.
    pub(super) fn gl(&self) -> Result<&Rc<glow::Context>> {
        if self.is_known_current.get() { Ok(&self.gl) } else { self.activate().map(|_| &self.gl) }
    }

    /// Of a texture.
    pub(crate) fn max_side(&self) -> u32 {
        self.max_side
    }

    pub(crate) fn draws_instances_well(&self) -> bool {
        !self.is_llvmpipe
    }

    pub(super) fn count_draw(&self, quads: usize, uploaded: usize) {
        self.drawn.update(|drawn| FrameStats {
            draw_calls: drawn.draw_calls + 1,
            quads: drawn.quads + quads,
            uploaded_quads: drawn.uploaded_quads + uploaded,
            ..drawn
        });
    }

    pub(super) fn count_upload(&self) {
        self.drawn.update(|drawn| FrameStats { uploads: drawn.uploads + 1, ..drawn });
    }

    pub(super) fn note_drawing_on(&self, surface: Option<glow::Framebuffer>) {
        if self.last_surface.replace(Some(surface)) != Some(surface) {
            self.drawn.update(|drawn| FrameStats { surface_changes: drawn.surface_changes + 1, ..drawn });
        }
    }

    /// Gives the bound buffer new storage, which means never waiting for a draw call in flight.
    pub(super) fn fill_buffer(&self, target: u32, bytes: &[u8], usage: u32) -> Result {
        // SAFETY: see the module.
        unsafe { self.gl()?.buffer_data_u8_slice(target, bytes, usage) };
        self.count_upload();
        Ok(())
    }

    pub(crate) fn delete_dropped(&self) -> Result {
        self.gl().map(|gl| self.tracker.delete_dropped(gl))
    }

    pub(crate) fn end_frame(&self) -> Result<FrameStats> {
        let gl = self.gl()?;
        self.tracker.delete_dropped(gl);
        // SAFETY: see the module. Without a swap, nothing else tells an offscreen driver to start on the frame.
        unsafe { gl.flush() };
        self.last_surface.take();
        Ok(FrameStats {
            texture_bytes: self.tracker.bytes.get(),
            gl_objects: self.tracker.objects.get(),
            ..self.drawn.take()
        })
    }
}
