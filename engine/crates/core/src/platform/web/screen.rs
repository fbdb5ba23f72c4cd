//! Full screen, and the pointer's lock and shape. A browser grants the first two only just after the player has acted.

use super::{GESTURES, Listeners, document, inbox::Inbox, window};
use crate::platform::{CursorGrab, CursorIcon, Fullscreen, PlatformEvent, WindowSettings};
use js_sys::{Function, Promise, Reflect};
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlCanvasElement};

pub(super) struct Screen {
    canvas: HtmlCanvasElement,
    wants_fullscreen: Cell<bool>,
    wants_lock: Cell<bool>,
}

/// Calls a method that a browser may lack, or refuse at once or later. None of that is an error of the game's.
pub fn attempt(object: &JsValue, method: &str, arguments: &[JsValue]) {
    thread_local! {
        static IGNORE: Closure<dyn FnMut(JsValue)> = Closure::new(drop);
    }
    let function = Reflect::get(object, &method.into()).and_then(JsCast::dyn_into::<Function>);
    if let Ok(promise) =
        function.and_then(|it| it.apply(object, &arguments.iter().collect())).and_then(JsCast::dyn_into::<Promise>)
    {
        let _ = IGNORE.with(|ignore| promise.catch(ignore));
    }
}

impl Screen {
    pub fn new(canvas: &HtmlCanvasElement, listeners: &mut Listeners, inbox: &Inbox) -> Rc<Self> {
        let screen = Rc::new(Self { canvas: canvas.clone(), wants_fullscreen: false.into(), wants_lock: false.into() });
        for name in GESTURES {
            let screen = screen.clone();
            listeners.add(&window(), name, move |_: Event| screen.ask());
        }
        let (watched, inbox) = (screen.clone(), inbox.clone());
        listeners.add(&document(), "fullscreenchange", move |_: Event| {
            if document().fullscreen_element().is_none() && watched.wants_fullscreen.take() {
                inbox.push(PlatformEvent::FullscreenEnded);
            }
        });
        screen
    }

    pub fn configure(&self, settings: &WindowSettings) {
        self.wants_fullscreen.set(settings.fullscreen != Fullscreen::Off);
        self.wants_lock.set(settings.cursor_grab == CursorGrab::Locked);
        let cursor = if settings.cursor_visible { cursor_name(settings.cursor_icon) } else { "none" };
        let _ = self.canvas.style().set_property("cursor", cursor);
        self.let_go_of_unwanted();
        // Asking without it would only fill the console with warnings.
        let activation = Reflect::get(&window().navigator(), &"userActivation".into());
        if activation.and_then(|it| Reflect::get(&it, &"isActive".into())).is_ok_and(|it| it.is_truthy()) {
            self.ask();
        }
    }

    fn ask(&self) {
        if self.wants_lock.get() && document().pointer_lock_element().is_none() {
            attempt(&self.canvas, "requestPointerLock", &[]);
        }
        if self.wants_fullscreen.get() && document().fullscreen_element().is_none() {
            attempt(&self.canvas, "requestFullscreen", &[]);
        }
    }

    fn let_go_of_unwanted(&self) {
        let is_own = |element: Option<web_sys::Element>| element.as_ref() == Some(&self.canvas);
        if !self.wants_lock.get() && is_own(document().pointer_lock_element()) {
            attempt(&document(), "exitPointerLock", &[]);
        }
        if !self.wants_fullscreen.get() && is_own(document().fullscreen_element()) {
            attempt(&document(), "exitFullscreen", &[]);
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        (self.wants_fullscreen, self.wants_lock) = Default::default();
        self.let_go_of_unwanted();
    }
}

fn cursor_name(icon: CursorIcon) -> &'static str {
    match icon {
        CursorIcon::Arrow => "default",
        CursorIcon::Hand => "pointer",
        CursorIcon::Text => "text",
        CursorIcon::Crosshair => "crosshair",
        CursorIcon::Move => "move",
        CursorIcon::Grab => "grab",
        CursorIcon::Grabbing => "grabbing",
        CursorIcon::Wait => "wait",
        CursorIcon::NotAllowed => "not-allowed",
        CursorIcon::ResizeHorizontal => "ew-resize",
        CursorIcon::ResizeVertical => "ns-resize",
    }
}
