//! Full screen, the pointer's lock and shape, and a phone's orientation. A browser grants the first two only just after the player has acted.

use super::{GESTURES, Listeners, document, inbox::Inbox, loader, window};
use crate::platform::{CursorGrab, CursorIcon, Fullscreen, Orientation, PlatformEvent, WindowSettings};
use js_sys::{Function, Promise, Reflect};
use std::{cell::Cell, rc::Rc};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlCanvasElement};

/// It is the whole page that goes to full screen, since Chromium makes all else inert, the text box and the notices too.
/// The script's style then spreads the canvas that has this attribute over it.
const FULLSCREEN_MARK: &str = "data-engine-fullscreen";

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
            if document().fullscreen_element().is_some() {
                return;
            }
            let _ = watched.canvas.remove_attribute(FULLSCREEN_MARK);
            if watched.wants_fullscreen.take() {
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
        loader::want_orientation(match settings.orientation {
            Orientation::Any => "",
            Orientation::Landscape => "landscape",
            Orientation::Portrait => "portrait",
        });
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
        if self.wants_fullscreen.get()
            && document().fullscreen_element().is_none()
            && let Some(page) = document().document_element()
        {
            let _ = self.canvas.set_attribute(FULLSCREEN_MARK, "");
            attempt(&page, "requestFullscreen", &[]);
        }
    }

    fn let_go_of_unwanted(&self) {
        if !self.wants_lock.get() && document().pointer_lock_element().as_ref() == Some(&self.canvas) {
            attempt(&document(), "exitPointerLock", &[]);
        }
        let is_fullscreen = document().fullscreen_element().is_some() && self.canvas.has_attribute(FULLSCREEN_MARK);
        if !self.wants_fullscreen.get() && is_fullscreen {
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
