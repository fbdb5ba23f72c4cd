//! macOS. The Linux folder says what each item is for.

mod offscreen;

pub(in crate::platform) use offscreen::offscreen_context;

use glutin::display::DisplayApiPreference;
use std::{
    ffi::{c_char, c_void},
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
};
use winit::{
    event_loop::EventLoopBuilder,
    raw_window_handle::RawWindowHandle,
    window::{Window, WindowAttributes},
};

pub(super) const NEEDS_WINDOW_BEFORE_CONFIG: bool = false;
pub(super) const HAS_MODAL_LOOPS: bool = true;
pub(super) const COMPOSES_BY_IME: bool = true;
pub(super) const FIXED_SIZE_BLOCKS_FULLSCREEN: bool = false;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);
static WANTS_TO_QUIT: AtomicBool = AtomicBool::new(false);

type ShouldTerminate = extern "C" fn(*mut c_void, *const c_void, *mut c_void) -> usize;

#[link(name = "objc")]
unsafe extern "C" {
    fn objc_getClass(name: *const c_char) -> *mut c_void;
    fn sel_registerName(name: *const c_char) -> *const c_void;
    fn class_addMethod(class: *mut c_void, name: *const c_void, method: ShouldTerminate, types: *const c_char) -> i8;
}

/// While it lasts, Cmd+Q and the Dock's Quit become a request that the game can hold back. Left alone, AppKit would end
/// the process at once.
pub(super) struct Session;

impl Session {
    pub fn begin(_: &Window) -> Self {
        extern "C" fn should_terminate(_delegate: *mut c_void, _name: *const c_void, _app: *mut c_void) -> usize {
            let (cancel, terminate_now) = (0, 1);
            WANTS_TO_QUIT.store(true, Ordering::Relaxed);
            if IS_RUNNING.load(Ordering::Relaxed) { cancel } else { terminate_now }
        }
        WANTS_TO_QUIT.store(false, Ordering::Relaxed);
        IS_RUNNING.store(true, Ordering::Relaxed);
        // SAFETY: the types are those of objc/runtime.h and of NSApplicationDelegate. Adding to a class that is null, or
        // that has the method, does nothing.
        unsafe {
            let (class, name) = (objc_getClass(c"WinitApplicationDelegate".as_ptr()), c"applicationShouldTerminate:");
            class_addMethod(class, sel_registerName(name.as_ptr()), should_terminate, c"Q@:@".as_ptr());
        }
        Self
    }

    pub fn set_idle(&self, _: bool) {}

    pub fn end(self) {}
}

impl Drop for Session {
    fn drop(&mut self) {
        IS_RUNNING.store(false, Ordering::Relaxed);
    }
}

pub(super) fn prepare_event_loop(_: &mut EventLoopBuilder<()>) -> Result<(), String> {
    if std::thread::current().name() == Some("main") { Ok(()) } else { Err("on macOS only the main thread can".into()) }
}

pub(super) fn name_window(attributes: WindowAttributes, _: &str) -> WindowAttributes {
    attributes
}

pub(super) fn display_api(_: Option<RawWindowHandle>) -> DisplayApiPreference {
    DisplayApiPreference::Cgl
}

pub(super) fn has_lost_display() -> bool {
    false
}

pub(super) fn take_quit_request() -> bool {
    WANTS_TO_QUIT.swap(false, Ordering::Relaxed)
}

pub(crate) fn show_error(title: &str, message: &str) {
    // The texts are arguments of the script, so that they stay text.
    let script = "on run texts\ndisplay alert (item 1 of texts) message (item 2 of texts) as critical\nend run";
    let _ = Command::new("osascript").args(["-e", script, "--", title, message]).spawn();
}
