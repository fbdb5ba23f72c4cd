//! A canvas in a web page. `cargo engine web` writes the page, and the script that `loader` talks to.

#[cfg(feature = "clipboard")]
mod clipboard;
mod focus;
mod frames;
mod inbox;
mod keys;
pub(crate) mod listeners;
mod loader;
mod page;
mod pointer;
pub(crate) mod screen;
mod text_box;

pub(crate) use frames::run_in_window;
pub(crate) use listeners::{GESTURES, Listeners};
pub(crate) use loader::{show_error, variable};

use crate::{Error, ErrorKind, Result, graphics::gl::GlContext};
use std::rc::Rc;

/// The browser's window.
pub fn window() -> web_sys::Window {
    web_sys::window().expect("a game runs on a page's own thread")
}

/// The page that the game is in.
pub fn document() -> web_sys::Document {
    window().document().expect("a window has a document")
}

pub(super) fn offscreen_context() -> Result<Rc<dyn GlContext>> {
    Err(Error::new(ErrorKind::InvalidOption, "a browser cannot draw offscreen; leave that option out"))
}
