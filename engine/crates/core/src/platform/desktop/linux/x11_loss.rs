//! Xlib ends the process when its server goes away. This makes it return instead, so that the game can shut down.

use libloading::Library;
use std::{
    ffi::{c_int, c_void},
    ptr::NonNull,
    sync::atomic::{AtomicBool, Ordering},
};
use winit::{
    raw_window_handle::{HasDisplayHandle, RawDisplayHandle},
    window::Window,
};

/// A process has one event loop, and so one display.
static IS_LOST: AtomicBool = AtomicBool::new(false);

type Handler = extern "C" fn(*mut c_void) -> c_int;
type ExitHandler = extern "C" fn(*mut c_void, *mut c_void);

type XSync = unsafe extern "C" fn(*mut c_void, c_int) -> c_int;

pub(in crate::platform) fn has_lost_display() -> bool {
    IS_LOST.load(Ordering::Relaxed)
}

/// Lasts while a game runs in a window. It holds nothing on Wayland, or with an Xlib before 1.7.
pub(in crate::platform) struct Session(Option<(Library, NonNull<c_void>)>);

impl Session {
    pub fn begin(window: &Window) -> Self {
        Self(survive_loss(window))
    }

    /// Told before and after each tick.
    pub fn set_idle(&self, _: bool) {}

    /// winit may meet the loss first, through XCB. Xlib must know of it before the window is dropped, or it crashes there.
    pub fn end(self) {
        let Some((xlib, display)) = self.0.filter(|_| !has_lost_display()) else { return };
        // SAFETY: the type is that of Xlib.h, and the window still keeps the display open.
        let _ = unsafe { xlib.get::<XSync>(b"XSync").map(|sync| sync(display.as_ptr(), 0)) };
    }
}

fn survive_loss(window: &Window) -> Option<(Library, NonNull<c_void>)> {
    extern "C" fn note_loss(_display: *mut c_void) -> c_int {
        IS_LOST.store(true, Ordering::Relaxed);
        0
    }
    extern "C" fn stay(_display: *mut c_void, _data: *mut c_void) {}

    let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else { return None };
    // SAFETY: the types are those of Xlib.h, the display is open, and winit keeps the library loaded.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        let set_exit =
            xlib.get::<unsafe extern "C" fn(*mut c_void, ExitHandler, *mut c_void)>(b"XSetIOErrorExitHandler").ok()?;
        xlib.get::<unsafe extern "C" fn(Handler) -> *mut c_void>(b"XSetIOErrorHandler").ok()?(note_loss);
        set_exit(handle.display?.as_ptr(), stay, std::ptr::null_mut());
        Some((xlib, handle.display?))
    }
}
