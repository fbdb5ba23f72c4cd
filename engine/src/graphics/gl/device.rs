use super::object::{Ledger, Owned};
use crate::{
    Error, ErrorKind, Result,
    graphics::{FrameStats, sampling::Sampling},
};
use glow::HasContext;
use std::{
    cell::{Cell, RefCell},
    ffi::{CStr, c_void},
    rc::Rc,
};

/// One OpenGL context, and what it can do.
pub(crate) struct Device {
    pub(super) gl: Rc<glow::Context>,
    pub(super) ledger: Rc<Ledger>,
    pub(super) samplers: RefCell<Vec<(Sampling, Owned<glow::Sampler>)>>,
    pub(super) is_es: bool,
    pub(super) is_llvmpipe: bool,
    pub(super) max_side: u32,
    pub(super) max_samples: u32,
    description: String,
    drawn: Cell<FrameStats>,
    pub(super) kept_error: Cell<Option<u32>>,
}

impl Device {
    /// # Safety
    ///
    /// `load` must give the functions of a context that is current now, and whenever the device or anything made
    /// with it is used. Dropping them needs no context.
    pub unsafe fn new(mut load: impl FnMut(&CStr) -> *const c_void) -> Result<Self> {
        let too_old = |found: &str| {
            let message = format!("OpenGL 3.3 or OpenGL ES 3.0 is needed, but {found}; update the graphics driver");
            Error::new(ErrorKind::Graphics, message)
        };
        if load(c"glGetString").is_null() {
            return Err(too_old("the driver has no OpenGL functions"));
        }
        // SAFETY: the context is current, as the caller promises.
        unsafe {
            let gl = glow::Context::from_loader_function_cstr(load);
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
                max_side: limit(glow::MAX_TEXTURE_SIZE).min(limit(glow::MAX_RENDERBUFFER_SIZE)),
                max_samples: limit(glow::MAX_SAMPLES),
                description,
                gl: Rc::new(gl),
                ledger: Rc::default(),
                samplers: RefCell::default(),
                drawn: Cell::default(),
                kept_error: Cell::default(),
            })
        }
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    pub(in crate::graphics) fn raw(&self) -> &Rc<glow::Context> {
        &self.gl
    }

    pub(super) fn count_draw(&self, quads: usize) {
        self.drawn.update(|drawn| FrameStats { draw_calls: drawn.draw_calls + 1, quads: drawn.quads + quads, ..drawn });
    }

    pub fn empty_trash(&self) {
        self.ledger.delete_dropped(&self.gl);
    }

    pub fn end_frame(&self) -> FrameStats {
        self.empty_trash();
        // SAFETY: see the module. Without a swap, nothing else tells an offscreen driver to start on the frame.
        unsafe { self.gl.flush() };
        FrameStats {
            texture_bytes: self.ledger.bytes.get(),
            gl_objects: self.ledger.objects.get(),
            ..self.drawn.take()
        }
    }
}

/// The bytes of plain numbers.
///
/// # Safety
///
/// `T` must have no padding.
pub(super) unsafe fn bytes_of<T: Copy>(values: &[T]) -> &[u8] {
    // SAFETY: the range is that of the slice, and every byte is initialised where there is no padding.
    unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
}
