use super::loader;
use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Event, EventTarget};

/// The events in which a browser lets a page start sound, or take the screen or the pointer.
pub const GESTURES: [&str; 3] = ["keydown", "mousedown", "touchend"];

/// Listeners for a page's events, which go when this is dropped.
#[derive(Default)]
pub struct Listeners(Vec<Listener>);

struct Listener(EventTarget, &'static str, Closure<dyn FnMut(Event)>);

/// A callback for the browser, which does nothing after a panic.
pub fn guarded<A: wasm_bindgen::convert::FromWasmAbi + 'static>(
    mut callback: impl FnMut(A) + 'static,
) -> Closure<dyn FnMut(A)> {
    Closure::new(move |argument| {
        if !loader::has_panicked() {
            callback(argument);
        }
    })
}

impl Listeners {
    /// Calls the handler for each event of this name, until this is dropped.
    pub fn add<E: JsCast>(&mut self, target: &EventTarget, name: &'static str, mut handle: impl FnMut(E) + 'static) {
        let (closure, options) =
            (guarded(move |event: Event| handle(event.unchecked_into())), AddEventListenerOptions::new());
        // Or it could not keep the page from scrolling.
        options.set_passive(false);
        let function = closure.as_ref().unchecked_ref();
        let _ = target.add_event_listener_with_callback_and_add_event_listener_options(name, function, &options);
        self.0.push(Listener(target.clone(), name, closure));
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.0.remove_event_listener_with_callback(self.1, self.2.as_ref().unchecked_ref());
    }
}
