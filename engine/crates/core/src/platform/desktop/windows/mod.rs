//! Windows. The Linux folder says what each item is for.

mod offscreen;

pub(in crate::platform) use offscreen::offscreen_context;

use glutin::display::DisplayApiPreference;
use std::ptr::{null, null_mut};
use windows_sys::Win32::{
    Foundation::HWND,
    Graphics::Gdi::{RDW_INTERNALPAINT, RedrawWindow},
    UI::WindowsAndMessaging::{KillTimer, MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW, SetTimer, USER_TIMER_MINIMUM},
};
use winit::{
    event_loop::EventLoopBuilder,
    platform::windows::EventLoopBuilderExtWindows,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{Window, WindowAttributes},
};

pub(super) const NEEDS_WINDOW_BEFORE_CONFIG: bool = true;
pub(super) const HAS_MODAL_LOOPS: bool = true;
pub(super) const COMPOSES_BY_IME: bool = false;
pub(super) const FIXED_SIZE_BLOCKS_FULLSCREEN: bool = false;

/// A timer that asks for frames. While the window is dragged, resized or shows its menu, Windows runs a loop of its own,
/// which delivers timers and paints but never lets winit's loop turn.
pub(super) struct Session(Option<HWND>);

impl Session {
    const TIMER: usize = 1;

    pub fn begin(window: &Window) -> Self {
        match window.window_handle().map(|it| it.as_raw()) {
            Ok(RawWindowHandle::Win32(handle)) => Self(Some(handle.hwnd.get() as HWND)),
            _ => Self(None),
        }
    }

    /// The timer runs only between ticks. One that came due during a frame would start the next before any input is read.
    pub fn set_idle(&self, is_idle: bool) {
        unsafe extern "system" fn request_redraw(window: HWND, _message: u32, _timer: usize, _time: u32) {
            // SAFETY: Windows passes the window that the timer belongs to.
            unsafe { RedrawWindow(window, null(), null_mut(), RDW_INTERNALPAINT) };
        }
        let Some(window) = self.0 else { return };
        // SAFETY: the window belongs to this thread, and outlives the session.
        unsafe {
            match is_idle {
                true => _ = SetTimer(window, Self::TIMER, USER_TIMER_MINIMUM, Some(request_redraw)),
                false => _ = KillTimer(window, Self::TIMER),
            }
        }
    }

    pub fn end(self) {
        self.set_idle(false);
    }
}

pub(super) fn prepare_event_loop(builder: &mut EventLoopBuilder<()>) -> Result<(), String> {
    builder.with_any_thread(true);
    Ok(())
}

pub(super) fn name_window(attributes: WindowAttributes, _: &str) -> WindowAttributes {
    attributes
}

pub(super) fn display_api(window: Option<RawWindowHandle>) -> DisplayApiPreference {
    DisplayApiPreference::WglThenEgl(window)
}

pub(super) fn has_lost_display() -> bool {
    false
}

pub(super) fn take_quit_request() -> bool {
    false
}

pub(crate) fn show_error(title: &str, message: &str) {
    let [title, message] =
        [title, message].map(|text| Vec::from_iter(text.replace('\0', " ").encode_utf16().chain([0])));
    // On a thread of its own, because the game's may still hold messages for the window that has gone.
    let shown = std::thread::spawn(move || {
        // SAFETY: both texts end in a NUL.
        unsafe { MessageBoxW(null_mut(), message.as_ptr(), title.as_ptr(), MB_ICONERROR | MB_SETFOREGROUND) }
    });
    let _ = shown.join();
}
