//! X11 and Wayland, on Linux and the BSDs.

mod offscreen;
mod x11_loss;

pub(in crate::platform) use offscreen::offscreen_context;
pub(super) use x11_loss::{Session, has_lost_display};

use glutin::display::DisplayApiPreference;
use std::process::{Command, Stdio};
use winit::{
    event_loop::EventLoopBuilder,
    platform::x11::{EventLoopBuilderExtX11, WindowAttributesExtX11, register_xlib_error_hook},
    raw_window_handle::RawWindowHandle,
    window::WindowAttributes,
};

/// Whether a pixel format can only be chosen for a window that exists.
pub(super) const NEEDS_WINDOW_BEFORE_CONFIG: bool = false;
/// Whether the system sometimes runs a loop of its own, from which only `RedrawRequested` comes.
pub(super) const HAS_MODAL_LOOPS: bool = false;
/// Whether dead keys work only through the input method.
pub(super) const COMPOSES_BY_IME: bool = false;
/// Whether a window that cannot be resized keeps its size in full screen too.
pub(super) const FIXED_SIZE_BLOCKS_FULLSCREEN: bool = true;

pub(super) fn prepare_event_loop(builder: &mut EventLoopBuilder<()>) -> Result<(), String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let on_wayland = cfg!(feature = "wayland") && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"));
    if !on_wayland && !is_set("DISPLAY") {
        return Err("there is no display, as neither DISPLAY nor WAYLAND_DISPLAY names one".into());
    }
    // winit would panic without these.
    if xkbcommon_dl::xkbcommon_option().is_none()
        || (!on_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none())
    {
        return Err("a keyboard library is missing; install it (on Debian: libxkbcommon-x11-0)".into());
    }
    builder.with_any_thread(true);
    Ok(())
}

/// Desktops match a window to its desktop entry by this name. Wayland reads the same field.
pub(super) fn name_window(attributes: WindowAttributes, id: &str) -> WindowAttributes {
    attributes.with_name(id, id)
}

pub(super) fn display_api(_: Option<RawWindowHandle>) -> DisplayApiPreference {
    DisplayApiPreference::GlxThenEgl(Box::new(register_xlib_error_hook))
}

/// Whether the player has asked the whole program to quit, rather than closed its window.
pub(super) fn take_quit_request() -> bool {
    false
}

/// With the first of the desktops' programs that is installed. It stays open after the game has gone.
pub(crate) fn show_error(title: &str, message: &str) {
    // kdialog shows whatever looks like HTML as that.
    let html = message.replace('&', "&amp;").replace('<', "&lt;").replace('\\', "&#92;").replace('\n', "<br>");
    let dialogs = [
        (
            "zenity",
            vec!["--error".into(), "--no-markup".into(), format!("--title={title}"), format!("--text={message}")],
        ),
        ("kdialog", vec![format!("--title={title}"), format!("--error=<qt>{html}</qt>")]),
        // The space keeps the text from being taken for an option.
        ("xmessage", vec!["-center".into(), "-title".into(), title.into(), format!(" {message}")]),
    ];
    dialogs.into_iter().any(|(program, arguments)| {
        Command::new(program)
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .is_ok()
    });
}
