//! A window's OpenGL surface and context.

use super::gl_context::{self, no_opengl};
use crate::{Error, ErrorKind, Result};
use glam::UVec2;
use glutin::{
    config::{ColorBufferType, Config, ConfigTemplateBuilder},
    context::PossiblyCurrentContext,
    display::{Display, DisplayApiPreference, GetGlDisplay},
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
pub(super) struct GlWindow {
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: Arc<Window>,
}

impl GlWindow {
    pub fn open(
        event_loop: &winit::event_loop::ActiveEventLoop,
        attributes: WindowAttributes,
        depth: bool,
    ) -> Result<Self> {
        // WGL needs the window first. Elsewhere the window is made to suit the configuration.
        if cfg!(windows) {
            return Self::adopt(Arc::new(event_loop.create_window(attributes).map_err(no_window)?), depth);
        }
        let config = choose_config(event_loop.display_handle().map_err(no_opengl)?.as_raw(), None, depth)?;
        let window = glutin_winit::finalize_window(event_loop, attributes, &config).map_err(no_window)?;
        Self::with_config(Arc::new(window), &config)
    }

    pub fn adopt(window: Arc<Window>, depth: bool) -> Result<Self> {
        let (display, handle) =
            (window.display_handle().map_err(no_opengl)?, window.window_handle().map_err(no_opengl)?);
        let config = choose_config(display.as_raw(), Some(handle.as_raw()), depth)?;
        Self::with_config(window, &config)
    }

    fn with_config(window: Arc<Window>, config: &Config) -> Result<Self> {
        let handle = window.window_handle().map_err(no_opengl)?.as_raw();
        let [width, height] = non_zero(pixel_size(&window));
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

    pub fn display(&self) -> Display {
        self.context.display()
    }

    pub fn activate(&self) -> Result {
        if self.context.is_current() { Ok(()) } else { self.context.make_current(&self.surface).map_err(lost) }
    }

    pub fn resize(&self, pixels: UVec2) {
        let [width, height] = non_zero(pixels);
        self.surface.resize(&self.context, width, height);
    }

    pub fn is_wayland(&self) -> bool {
        matches!(self.window.display_handle().map(|handle| handle.as_raw()), Ok(RawDisplayHandle::Wayland(_)))
    }

    pub fn set_vsync(&self, vsync: bool) {
        // A Wayland swap that waits can block for as long as the window is hidden. The compositor never tears, and
        // the loop's limiter keeps the pace.
        let interval =
            if vsync && !self.is_wayland() { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if let Err(cause) = self.surface.set_swap_interval(&self.context, interval) {
            log::debug!("the driver has no say over vsync: {cause}");
        }
    }

    pub fn present(&self) -> Result {
        self.surface.swap_buffers(&self.context).map_err(lost)
    }
}

impl Drop for GlWindow {
    fn drop(&mut self) {
        // A current context is not freed, and would keep a later EGL one off this thread.
        let _ = self.context.make_not_current_in_place();
    }
}

pub(super) fn pixel_size(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}

fn non_zero(pixels: UVec2) -> [NonZeroU32; 2] {
    pixels.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN))
}

pub(super) fn no_window(cause: OsError) -> Error {
    Error::new(
        ErrorKind::NoDisplay,
        format!("cannot open a window ({cause}); set ENGINE_OFFSCREEN=1 to run without one"),
    )
}

fn lost(cause: glutin::error::Error) -> Error {
    Error::new(ErrorKind::Graphics, format!("the window or its OpenGL context is gone: {cause}"))
}

fn choose_config(display: RawDisplayHandle, window: Option<RawWindowHandle>, depth: bool) -> Result<Config> {
    let preference = cfg_select! {
        windows => DisplayApiPreference::WglThenEgl(window),
        target_vendor = "apple" => DisplayApiPreference::Cgl,
        _ => DisplayApiPreference::GlxThenEgl(Box::new(winit::platform::x11::register_xlib_error_hook)),
    };
    let mut template = ConfigTemplateBuilder::new().with_alpha_size(0).with_stencil_size(0);
    template = template.with_depth_size(if depth { 24 } else { 0 });
    if let Some(window) = window {
        template = template.compatible_with_native_window(window);
    }
    // SAFETY: the handles are winit's, and the window that the configuration ends up with keeps its display open.
    let configs: Vec<_> = unsafe {
        Display::new(display, preference)
            .map_err(no_opengl)?
            .find_configs(template.build())
            .map_err(no_opengl)?
            .collect()
    };
    // The plainest one: even an unused depth buffer halves a software rasteriser's speed.
    let eight_bits = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
    let extras = |config: &Config| {
        let see_through = config.supports_transparency() == Some(true);
        (
            config.color_buffer_type() != eight_bits,
            see_through,
            config.num_samples(),
            config.depth_size(),
            config.stencil_size(),
        )
    };
    configs.into_iter().min_by_key(extras).ok_or_else(|| no_opengl("the driver has no configuration for a window"))
}
