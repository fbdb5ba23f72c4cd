//! An OpenGL context on a window that is never shown. It is not winit's, because winit gives a process one event loop
//! and tests run on many threads.

use crate::{
    Result,
    graphics::gl::GlContext,
    platform::desktop::{gl_context::no_opengl, gl_window::GlWindow},
};
use glam::UVec2;
use std::{
    num::NonZeroIsize,
    ptr::{null, null_mut},
    rc::Rc,
    sync::{Mutex, PoisonError},
};
use windows_sys::{
    Win32::{
        System::LibraryLoader::GetModuleHandleW,
        UI::WindowsAndMessaging::{
            CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW, WS_POPUP,
        },
    },
    w,
};
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, Win32WindowHandle, WindowHandle,
};

struct HiddenWindow(Win32WindowHandle);

pub(in crate::platform) fn offscreen_context() -> Result<Rc<dyn GlContext>> {
    // Drivers load themselves while the first pixel format is chosen, which not all of them can do on two threads at once.
    static CREATING: Mutex<()> = Mutex::new(());
    let _turn = CREATING.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(Rc::new(GlWindow::on(UVec2::ONE, HiddenWindow::new()?, false)?))
}

impl HiddenWindow {
    fn new() -> Result<Self> {
        let name = w!("engine offscreen");
        // SAFETY: the class has a procedure and a name that lasts for ever. Registering it a second time fails harmlessly.
        let (module, window) = unsafe {
            let module = GetModuleHandleW(null());
            RegisterClassW(&WNDCLASSW {
                style: CS_OWNDC,
                lpfnWndProc: Some(DefWindowProcW),
                hInstance: module,
                lpszClassName: name,
                ..WNDCLASSW::default()
            });
            (module, CreateWindowExW(0, name, name, WS_POPUP, 0, 0, 1, 1, null_mut(), null_mut(), module, null()))
        };
        let window = NonZeroIsize::new(window as isize).ok_or_else(|| no_opengl(std::io::Error::last_os_error()))?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(module as isize);
        Ok(Self(handle))
    }
}

impl HasWindowHandle for HiddenWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the window lasts until this is dropped.
        Ok(unsafe { WindowHandle::borrow_raw(self.0.into()) })
    }
}

impl HasDisplayHandle for HiddenWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::windows())
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: it is inside an `Rc`, so this is the thread that made the window.
        unsafe { DestroyWindow(self.0.hwnd.get() as _) };
    }
}
