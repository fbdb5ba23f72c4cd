//! Xlib ends the process when its server goes away. This makes it return instead, so that the game can shut down.

use libloading::Library;
use std::{
    ffi::{c_int, c_void},
    sync::atomic::{AtomicBool, Ordering},
};
use winit::raw_window_handle::RawDisplayHandle;

/// A process has one event loop, and so one display.
static IS_LOST: AtomicBool = AtomicBool::new(false);

type Handler = extern "C" fn(*mut c_void) -> c_int;
type ExitHandler = extern "C" fn(*mut c_void, *mut c_void);

pub(super) fn is_lost() -> bool {
    IS_LOST.load(Ordering::Relaxed)
}

/// winit may meet the loss first, through XCB. Xlib must know of it before the window is dropped, or it crashes there.
pub(super) fn probe(display: RawDisplayHandle) -> Option<()> {
    let (RawDisplayHandle::Xlib(handle), false) = (display, is_lost()) else { return None };
    // SAFETY: the type is that of Xlib.h, the display is open, and winit keeps the library loaded.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        xlib.get::<unsafe extern "C" fn(*mut c_void, c_int) -> c_int>(b"XSync").ok()?(handle.display?.as_ptr(), 0);
    }
    Some(())
}

/// It does nothing on Wayland, or with an Xlib before 1.7.
pub(super) fn survive(display: RawDisplayHandle) -> Option<()> {
    extern "C" fn note_loss(_display: *mut c_void) -> c_int {
        IS_LOST.store(true, Ordering::Relaxed);
        0
    }
    extern "C" fn stay(_display: *mut c_void, _data: *mut c_void) {}

    let RawDisplayHandle::Xlib(handle) = display else { return None };
    // SAFETY: the types are those of Xlib.h, the display is open, and winit keeps the library loaded.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        let set_exit =
            xlib.get::<unsafe extern "C" fn(*mut c_void, ExitHandler, *mut c_void)>(b"XSetIOErrorExitHandler").ok()?;
        xlib.get::<unsafe extern "C" fn(Handler) -> *mut c_void>(b"XSetIOErrorHandler").ok()?(note_loss);
        set_exit(handle.display?.as_ptr(), stay, std::ptr::null_mut());
    }
    Some(())
}
