//! An OpenGL context straight from CGL. glutin's would need the main thread, on which no test runs.

use crate::{Result, graphics::gl::GlContext, platform::desktop::gl_context::no_opengl};
use libloading::Library;
use std::{
    ffi::{CStr, c_int, c_void},
    ptr::{null, null_mut},
    rc::Rc,
};

const FRAMEWORK: &str = "/System/Library/Frameworks/OpenGL.framework/OpenGL";
/// From CGLTypes.h. Asking for the 3.2 core profile gives the newest that the machine has.
const PROFILE: c_int = 99;
const CORE_PROFILE: c_int = 0x3200;
const ALLOW_OFFLINE_RENDERERS: c_int = 96;

#[link(name = "OpenGL", kind = "framework")]
unsafe extern "C" {
    fn CGLChoosePixelFormat(attributes: *const c_int, format: *mut *mut c_void, count: *mut c_int) -> c_int;
    fn CGLReleasePixelFormat(format: *mut c_void);
    fn CGLCreateContext(format: *mut c_void, share: *mut c_void, context: *mut *mut c_void) -> c_int;
    fn CGLReleaseContext(context: *mut c_void);
    fn CGLSetCurrentContext(context: *mut c_void) -> c_int;
    fn CGLGetCurrentContext() -> *mut c_void;
}

struct CglContext {
    raw: *mut c_void,
    framework: Library,
}

fn check(code: c_int) -> Result {
    if code == 0 { Ok(()) } else { Err(no_opengl(format_args!("CGL error {code}"))) }
}

pub(in crate::platform) fn offscreen_context() -> Result<Rc<dyn GlContext>> {
    let (mut format, mut count, mut raw) = (null_mut(), 0, null_mut());
    // SAFETY: the framework is the system's, the attributes end in 0, and the format is released after its only use.
    unsafe {
        let framework = Library::new(FRAMEWORK).map_err(no_opengl)?;
        check(CGLChoosePixelFormat(
            [PROFILE, CORE_PROFILE, ALLOW_OFFLINE_RENDERERS, 0].as_ptr(),
            &mut format,
            &mut count,
        ))?;
        let created = CGLCreateContext(format, null_mut(), &mut raw);
        CGLReleasePixelFormat(format);
        check(created)?;
        Ok(Rc::new(CglContext { raw, framework }))
    }
}

// SAFETY: the framework's functions act on the thread's current context.
unsafe impl GlContext for CglContext {
    fn make_current(&self) -> Result {
        // SAFETY: the context lasts until this is dropped.
        unsafe { if CGLGetCurrentContext() == self.raw { Ok(()) } else { check(CGLSetCurrentContext(self.raw)) } }
    }

    fn function(&self, name: &CStr) -> *const c_void {
        // SAFETY: only the address is taken.
        unsafe { self.framework.get::<*const c_void>(name.to_bytes_with_nul()).map_or(null(), |symbol| *symbol) }
    }
}

impl Drop for CglContext {
    fn drop(&mut self) {
        // SAFETY: the context is not used again.
        unsafe {
            if CGLGetCurrentContext() == self.raw {
                CGLSetCurrentContext(null_mut());
            }
            CGLReleaseContext(self.raw);
        }
    }
}
