//! Ctrl+C, a closed console, logging off and shutting down.
//!
//! After all but the first, Windows ends the process once the handler returns. So the handlers block while the game closes.

use super::{Verdict, request};
use std::{
    io,
    ptr::{null, null_mut},
    thread,
};
use windows_sys::{
    Win32::{
        Foundation::{HWND, LPARAM, LRESULT, WPARAM},
        System::{
            Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler},
            LibraryLoader::GetModuleHandleW,
        },
        UI::WindowsAndMessaging::{
            CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MSG, RegisterClassW, WM_ENDSESSION,
            WNDCLASSW,
        },
    },
    core::{BOOL, w},
};

pub(super) fn listen() -> io::Result<()> {
    // SAFETY: the handler is a function, so it lives as long as the process.
    if unsafe { SetConsoleCtrlHandler(Some(on_console_event), true.into()) } == 0 {
        return Err(io::Error::last_os_error());
    }
    thread::Builder::new().name("session".into()).spawn(watch_session)?;
    Ok(())
}

/// Windows calls it on a new thread, and goes on to end the process if it returns false.
extern "system" fn on_console_event(event: u32) -> BOOL {
    let is_keystroke = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    matches!(request(is_keystroke), Verdict::LeaveToGame).into()
}

/// Only top-level windows hear of a logoff, and winit does not pass it on. This hidden one has a thread that can block.
fn watch_session() {
    // SAFETY: the class's name is static, its procedure is a function, and all other pointers may be null.
    unsafe {
        let module = GetModuleHandleW(null());
        let name = w!("engine session");
        let class =
            WNDCLASSW { lpfnWndProc: Some(on_message), hInstance: module, lpszClassName: name, ..Default::default() };
        RegisterClassW(&class);
        let window = CreateWindowExW(0, name, null(), 0, 0, 0, 0, 0, null_mut(), null_mut(), module, null());
        let mut message = MSG::default();
        while !window.is_null() && GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

unsafe extern "system" fn on_message(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    let is_session_ending = message == WM_ENDSESSION && first != 0;
    if is_session_ending {
        request(false);
        return 0;
    }
    // SAFETY: these are the arguments that Windows passed.
    unsafe { DefWindowProcW(window, message, first, second) }
}
