//! A window's OpenGL surface and context.

use super::{
    gl_context::{self, no_opengl},
    system,
};
use crate::{Error, ErrorKind, Result, graphics::gl::GlContext};
use glam::UVec2;
use glutin::{
    config::{ColorBufferType, Config, ConfigTemplateBuilder},
    context::PossiblyCurrentContext,
    display::Display,
};
use std::ffi::{CStr, c_void};
use winit::event_loop::ActiveEventLoop;

use glutin::{
    display::GetGlDisplay,
    prelude::*,
    surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface},
};
use std::{num::NonZeroU32, sync::Arc};
use winit::{
    error::OsError,
    raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle},
    window::{Window, WindowAttributes},
};

/// The fields are dropped in this order, so the window outlives what draws on it.
pub(super) struct GlWindow<W = Arc<Window>> {
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: W,
}

impl GlWindow {
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes, depth: bool) -> Result<Self> {
        if system::NEEDS_WINDOW_BEFORE_CONFIG {
            return Self::adopt(Arc::new(event_loop.create_window(attributes).map_err(no_window)?), depth);
        }
        let config = choose_config(event_loop.display_handle().map_err(no_opengl)?.as_raw(), None, depth)?;
        let window = glutin_winit::finalize_window(event_loop, attributes, &config).map_err(no_window)?;
        Self::with_config(pixel_size(&window), Arc::new(window), &config)
    }

    pub fn adopt(window: Arc<Window>, depth: bool) -> Result<Self> {
        Self::on(pixel_size(&window), window, depth)
    }

    pub fn resize(&self, pixels: UVec2) -> Result {
        let [width, height] = non_zero(pixels);
        self.make_current().map(|()| self.surface.resize(&self.context, width, height))
    }

    pub fn is_wayland(&self) -> bool {
        matches!(self.window.display_handle().map(|handle| handle.as_raw()), Ok(RawDisplayHandle::Wayland(_)))
    }

    pub fn set_vsync(&self, vsync: bool) {
        // A Wayland swap that waits can block for as long as the window is hidden. The compositor never tears, and
        // it asks for each frame instead.
        let interval =
            if vsync && !self.is_wayland() { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if let Err(cause) =
            self.make_current().and_then(|()| Ok(self.surface.set_swap_interval(&self.context, interval)?))
        {
            log::debug!("the driver has no say over vsync: {cause}");
        }
    }

    pub fn present(&self) -> Result {
        self.make_current()?;
        skip_unless_lost(self.surface.swap_buffers(&self.context))
    }
}

impl<W: HasWindowHandle + HasDisplayHandle> GlWindow<W> {
    pub fn on(pixels: UVec2, window: W, depth: bool) -> Result<Self> {
        let (display, handle) =
            (window.display_handle().map_err(no_opengl)?, window.window_handle().map_err(no_opengl)?);
        let config = choose_config(display.as_raw(), Some(handle.as_raw()), depth)?;
        Self::with_config(pixels, window, &config)
    }

    fn with_config(pixels: UVec2, window: W, config: &Config) -> Result<Self> {
        let handle = window.window_handle().map_err(no_opengl)?.as_raw();
        let [width, height] = non_zero(pixels);
        // Colours are blended as they are stored, so the surface must not convert them.
        let attributes =
            SurfaceAttributesBuilder::<WindowSurface>::new().with_srgb(Some(false)).build(handle, width, height);
        // SAFETY: `Self` keeps the window for longer than the context and the surface.
        let (context, surface) = unsafe {
            let context = gl_context::create_context(config, Some(handle))?;
            (context, config.display().create_window_surface(config, &attributes).map_err(no_opengl)?)
        };
        Ok(Self { context: context.make_current(&surface).map_err(no_opengl)?, surface, window })
    }
}

// SAFETY: the functions are those of the display that made the context.
unsafe impl<W> GlContext for GlWindow<W> {
    fn make_current(&self) -> Result {
        if self.context.is_current() { Ok(()) } else { self.context.make_current(&self.surface).map_err(lost) }
    }

    fn function(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }
}

impl<W> Drop for GlWindow<W> {
    fn drop(&mut self) {
        // A current context is not freed, and would keep a later EGL one off this thread.
        if self.context.is_current() {
            let _ = self.context.make_not_current_in_place();
        }
    }
}

pub(super) fn pixel_size(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}

fn non_zero(pixels: UVec2) -> [NonZeroU32; 2] {
    pixels.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
}

fn no_window(cause: OsError) -> Error {
    Error::new(
        ErrorKind::NoDisplay,
        format!("cannot open a window ({cause}); set ENGINE_OFFSCREEN=1 to run without one"),
    )
}

/// Windows refuses a swap now and then, as while the screen is locked or its mode changes. That costs only the frame.
fn skip_unless_lost(swap: glutin::error::Result<()>) -> Result {
    use glutin::error::ErrorKind::{BadContext, BadDisplay, BadNativeWindow, BadSurface, ContextLost};
    let Err(cause) = swap else { return Ok(()) };
    if matches!(cause.error_kind(), BadContext | BadDisplay | BadNativeWindow | BadSurface | ContextLost) {
        return Err(lost(cause));
    }
    log::debug!("a frame was not shown: {cause}");
    Ok(())
}

fn lost(cause: glutin::error::Error) -> Error {
    Error::new(ErrorKind::Graphics, format!("the window or its OpenGL context is gone: {cause}"))
}

fn choose_config(display: RawDisplayHandle, window: Option<RawWindowHandle>, depth: bool) -> Result<Config> {
    let preference = system::display_api(window);
    let mut template = ConfigTemplateBuilder::new().with_alpha_size(0).with_stencil_size(0);
    template = template.with_depth_size(if depth { 24 } else { 0 });
    if let Some(window) = window {
        template = template.compatible_with_native_window(window);
    }
    // SAFETY: the handles are winit's, and the window that the configuration ends up with keeps its display open.
    let configs =
        unsafe { gl_context::find_configs(&Display::new(display, preference).map_err(no_opengl)?, template)? };
    let best = configs.into_iter().min_by_key(|config| Drawbacks {
        is_not_accelerated: !config.hardware_accelerated(),
        is_not_eight_bits: config.color_buffer_type() != Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 }),
        is_see_through: config.supports_transparency() == Some(true),
        samples: config.num_samples(),
        depth_bits: config.depth_size(),
        stencil_bits: config.stencil_size(),
    });
    best.ok_or_else(|| no_opengl("the driver has no configuration for a window"))
}

/// What counts against a pixel format, worst first. Even an unused depth buffer halves a software rasteriser's speed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Drawbacks {
    /// Windows lists its own OpenGL 1.1 renderer's formats beside the driver's, and they are the plainest.
    is_not_accelerated: bool,
    is_not_eight_bits: bool,
    is_see_through: bool,
    samples: u8,
    depth_bits: u8,
    stencil_bits: u8,
}

#[cfg(test)]
mod tests {
    use super::{Drawbacks, skip_unless_lost};
    use glutin::error::ErrorKind;

    /// glutin gives every failure of WGL's swap as an error of the kind `Misc`.
    #[test]
    fn a_failed_swap_ends_the_game_only_if_the_window_or_the_context_is_gone() {
        for kind in [ErrorKind::Misc, ErrorKind::BadAccess, ErrorKind::OutOfMemory] {
            assert!(skip_unless_lost(Err(kind.into())).is_ok(), "{kind}");
        }
        for kind in [ErrorKind::ContextLost, ErrorKind::BadNativeWindow] {
            assert!(skip_unless_lost(Err(kind.into())).is_err(), "{kind}");
        }
    }

    #[test]
    fn any_accelerated_format_beats_the_plainest_one_that_is_not() {
        let heavy =
            Drawbacks { is_see_through: true, samples: 4, depth_bits: 24, stencil_bits: 8, ..Drawbacks::default() };
        assert!(Drawbacks::default() < heavy && heavy < Drawbacks { is_not_accelerated: true, ..Drawbacks::default() });
    }
}
