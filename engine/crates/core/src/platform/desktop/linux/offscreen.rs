//! An OpenGL context that EGL makes on a device, which needs no display server.

use crate::{
    Result,
    graphics::gl::GlContext,
    platform::desktop::gl_context::{create_context, find_configs, no_opengl},
};
use glutin::{
    api::egl,
    config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
    context::NotCurrentContext,
    display::{Display, GetGlDisplay},
    prelude::*,
};
use std::{
    ffi::{CStr, c_void},
    rc::Rc,
};

struct Surfaceless(egl::context::PossiblyCurrentContext);

pub(in crate::platform) fn offscreen_context() -> Result<Rc<dyn GlContext>> {
    let mut failure = no_opengl("EGL lists no device");
    for device in egl::device::Device::query_devices().map_err(no_opengl)? {
        match Surfaceless::on(&device) {
            Ok(context) => return Ok(Rc::new(context)),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

impl Surfaceless {
    fn on(device: &egl::device::Device) -> Result<Self> {
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
        // SAFETY: no native display or window is involved, so there is nothing to outlive.
        let context = unsafe {
            let display = Display::Egl(egl::display::Display::with_device(device, None).map_err(no_opengl)?);
            let config = find_configs(&display, template)?.into_iter().next();
            create_context(&config.ok_or_else(|| no_opengl("EGL has no configuration"))?, None)?
        };
        let NotCurrentContext::Egl(context) = context else { unreachable!("the display is EGL's") };
        context.make_current_surfaceless().map(Self).map_err(no_opengl)
    }
}

// SAFETY: the functions are those of the display that made the context.
unsafe impl GlContext for Surfaceless {
    fn make_current(&self) -> Result {
        if self.0.is_current() { Ok(()) } else { self.0.make_current_surfaceless().map_err(no_opengl) }
    }

    fn function(&self, name: &CStr) -> *const c_void {
        self.0.display().get_proc_address(name)
    }
}

impl Drop for Surfaceless {
    fn drop(&mut self) {
        // A current context is not freed, and would keep a later GLX one off this thread.
        if self.0.is_current() {
            let _ = self.0.make_not_current_in_place();
        }
    }
}
