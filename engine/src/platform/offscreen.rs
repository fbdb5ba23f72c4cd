//! An OpenGL context with no window to show.

use super::gl_context;
use crate::{Result, graphics::gl::Device};

cfg_select! {
    all(unix, not(target_vendor = "apple")) => {
        use gl_context::no_opengl;
        use glutin::{
            api::egl,
            config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
            context::NotCurrentContext,
            display::Display,
            prelude::*,
        };

        /// Made by EGL on a device, which needs no display server.
        pub(super) struct OffscreenContext(egl::context::PossiblyCurrentContext, Display);

        impl OffscreenContext {
            pub fn new() -> Result<Self> {
                let mut outcome = Err(no_opengl("EGL lists no device"));
                for device in egl::device::Device::query_devices().map_err(no_opengl)? {
                    outcome = Self::on(&device);
                    if outcome.is_ok() {
                        break;
                    }
                }
                outcome
            }

            fn on(device: &egl::device::Device) -> Result<Self> {
                let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
                // SAFETY: no native display or window is involved, so there is nothing to outlive.
                let (display, context) = unsafe {
                    let display = Display::Egl(egl::display::Display::with_device(device, None).map_err(no_opengl)?);
                    let config = display.find_configs(template).map_err(no_opengl)?.next();
                    let config = config.ok_or_else(|| no_opengl("EGL has no configuration"))?;
                    (display, gl_context::create_context(&config, None)?)
                };
                let NotCurrentContext::Egl(context) = context else { unreachable!("the display is EGL's") };
                Ok(Self(context.make_current_surfaceless().map_err(no_opengl)?, display))
            }

            pub fn activate(&self) -> Result {
                if self.0.is_current() { Ok(()) } else { self.0.make_current_surfaceless().map_err(no_opengl) }
            }

            pub fn create_device(&self) -> Result<Device> {
                gl_context::create_device(&self.1)
            }
        }

        impl Drop for OffscreenContext {
            fn drop(&mut self) {
                // A current context is not freed, and would keep a later GLX one off this thread.
                let _ = self.0.make_not_current_in_place();
            }
        }
    }
    _ => {
        use super::{Platform, Windowed};

        /// These systems have no EGL, so it belongs to a window that is never shown.
        pub(super) struct OffscreenContext(Windowed);

        impl OffscreenContext {
            pub fn new() -> Result<Self> {
                super::own_loop::hidden_window().map(Self)
            }

            pub fn activate(&self) -> Result {
                self.0.activate()
            }

            pub fn create_device(&self) -> Result<Device> {
                gl_context::create_device(&self.0.display())
            }
        }
    }
}
