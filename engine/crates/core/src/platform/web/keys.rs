//! From a page's key events to the engine's, and which keys the browser keeps.

use super::{Listeners, document, focus, inbox::Inbox, loader, text_box::is_text_box, window};
use crate::input::{InputEvent, Key, LayoutWatcher, is_key_in_use, with_keys};
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

/// The code of a key that an input method has taken.
const COMPOSING_KEY: u32 = 229;

struct Keys {
    inbox: Inbox,
    layout: LayoutWatcher,
    /// The keys that are down, but for modifiers.
    held: Vec<Key>,
    /// Tab then leaves the game, even one that has a use for it.
    was_escape_last: bool,
}

pub(super) fn listen(listeners: &mut Listeners, inbox: &Inbox) {
    let keys =
        Keys { inbox: inbox.clone(), layout: LayoutWatcher::default(), held: Vec::new(), was_escape_last: false };
    let keys = Rc::new(RefCell::new(keys));
    for (name, handle) in [("keydown", Keys::press as fn(&mut Keys, &KeyboardEvent)), ("keyup", Keys::release)] {
        let keys = keys.clone();
        listeners.add(&window(), name, move |event: KeyboardEvent| {
            // Filling in a form sends plain events of these names.
            if event.is_instance_of::<KeyboardEvent>() {
                handle(&mut keys.borrow_mut(), &event);
            }
        });
    }
}

impl Keys {
    fn press(&mut self, event: &KeyboardEvent) {
        // The engine's own text box reports what is typed in it, and an input method keeps its keys.
        let is_typing = document().active_element().as_ref().is_some_and(is_text_box);
        if focus::is_with_the_page() || is_typing && (event.is_composing() || event.key_code() == COMPOSING_KEY) {
            return;
        }
        let character = event.key().parse::<char>().ok();
        // The page hears of the clipboard only if the browser gets to paste.
        let is_paste = event.shift_key() && event.key() == "Insert";
        let is_shortcut = is_paste || (event.ctrl_key() || event.meta_key()) && !event.get_modifier_state("AltGraph");
        if let Some(key) = key_of(event) {
            let is_leaving = key == Key::Tab && self.was_escape_last;
            if !is_modifier(key) {
                self.was_escape_last = key == Key::Escape;
            }
            if is_leaving {
                return;
            }
            self.report_press(key, event);
            // Reloading, the browser's tools and leaving by Tab go on working, unless the game has a use for that key.
            let is_the_browsers = (key == Key::Tab && !is_typing || key.is_function_key()) && !is_key_in_use(key);
            let is_for_the_box = is_typing && (character.is_some() || event.key() == "Dead");
            if !is_shortcut && !event.alt_key() && !is_for_the_box && !is_the_browsers {
                event.prevent_default();
                if key == Key::Tab {
                    loader::explain_tab();
                }
            }
        }
        if let Some(character) = character.filter(|_| !is_shortcut && !is_typing) {
            self.inbox.input(InputEvent::Text(character));
        }
    }

    /// While Command is down, a Mac reports the release of no key but the modifiers. So a key that is pressed then is let
    /// go at once, and those from before are let go with Command.
    fn report_press(&mut self, key: Key, event: &KeyboardEvent) {
        if let Some(meaning) = self.layout.event_for(key, &event.key()) {
            self.inbox.input(meaning);
        }
        if event.meta_key() && !is_modifier(key) {
            return self.inbox.tap(key);
        }
        self.inbox.input(if event.repeat() { InputEvent::KeyRepeated(key) } else { InputEvent::KeyPressed(key) });
        if !is_modifier(key) && !self.held.contains(&key) {
            self.held.push(key);
        }
    }

    fn release(&mut self, event: &KeyboardEvent) {
        let Some(key) = key_of(event) else { return };
        for other in self.held.extract_if(.., |other| *other == key || is_command(key)) {
            if other != key {
                self.inbox.input(InputEvent::KeyReleased(other));
            }
        }
        self.inbox.input(InputEvent::KeyReleased(key));
    }
}

fn is_command(key: Key) -> bool {
    matches!(key, Key::SuperLeft | Key::SuperRight)
}

fn is_modifier(key: Key) -> bool {
    use Key::*;
    is_command(key) || matches!(key, ShiftLeft | ShiftRight | ControlLeft | ControlRight | AltLeft | AltRight)
}

/// A phone's keyboard has no places for its keys, so Enter and Backspace come only by name.
fn key_of(event: &KeyboardEvent) -> Option<Key> {
    key_named(&event.code()).or_else(|| key_named(&event.key()))
}

/// winit has its names from the web, but for two.
fn key_named(code: &str) -> Option<Key> {
    macro_rules! matching {
        ($($name:ident = $code:ident,)*) => {
            match &*code.replace("Meta", "Super") {
                $(stringify!($code) => Some(Key::$name),)*
                _ => None,
            }
        };
    }
    with_keys!(matching)
}
