//! Windows on Linux, Windows and macOS, through winit and glutin.
//!
//! What differs between them is in a folder for each. All three have the same items, and `system` names the right one.

#[cfg(feature = "clipboard")]
mod clipboard;
mod event_loop;
mod gl_context;
mod gl_window;
pub(crate) mod monitors;
mod pointer;
#[cfg(feature = "accessibility")]
mod screen_reader;
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(target_vendor = "apple", path = "macos/mod.rs")]
#[cfg_attr(not(any(windows, target_vendor = "apple")), path = "linux/mod.rs")]
mod system;
mod termination;
pub(crate) mod translate;
pub(crate) mod windowed;

pub(crate) use event_loop::run_in_window;
pub(super) use system::offscreen_context;
pub(crate) use system::show_error;
pub(super) use termination::Termination;
pub(crate) use translate::Translator;
pub(crate) use windowed::Windowed;
