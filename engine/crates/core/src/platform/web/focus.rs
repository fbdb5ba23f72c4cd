//! Whether the keys come to the game, and not to another window, another frame or a field of the page's own.

use super::{Listeners, document, inbox::Inbox, loader, text_box::is_text_box, window};
use crate::platform::PlatformEvent;
use std::{cell::Cell, rc::Rc};
use web_sys::{Event, HtmlCanvasElement};

#[derive(Clone)]
pub(super) struct Focus {
    has_keys: Rc<Cell<bool>>,
    inbox: Inbox,
}

/// Whether an element that has a use for keys has the focus.
pub(super) fn is_with_the_page() -> bool {
    const TAKES_KEYS: &str = "input, textarea, select, button, a[href], summary, dialog, iframe, [contenteditable]";
    document().active_element().is_some_and(|it| !is_text_box(&it) && it.matches(TAKES_KEYS).unwrap_or(false))
}

impl Focus {
    /// A game that starts without the focus runs until it has had it, as one in a frame on a long page should.
    pub fn watch(listeners: &mut Listeners, canvas: &HtmlCanvasElement, inbox: &Inbox) -> Self {
        let focus = Self { has_keys: Rc::new(Cell::new(true)), inbox: inbox.clone() };
        for name in ["focus", "focusin"] {
            let focus = focus.clone();
            listeners.add(&window(), name, move |_: Event| focus.look());
        }
        let blurred = focus.clone();
        listeners.add(&window(), "blur", move |_: Event| blurred.set(false));
        // Whatever a phone says of the focus, a player who touches the game is playing it.
        let pressed = focus.clone();
        listeners.add(canvas, "pointerdown", move |_: Event| pressed.set(true));
        focus
    }

    pub fn look(&self) {
        self.set(!document().hidden() && document().has_focus().unwrap_or(true) && !is_with_the_page());
    }

    /// No event comes when the element that has the focus is removed or left for the page's background.
    pub fn look_if_lost(&self) {
        if !self.has_keys.get() {
            self.look();
        }
    }

    fn set(&self, has_keys: bool) {
        if self.has_keys.replace(has_keys) != has_keys {
            self.inbox.push(PlatformEvent::Focused(has_keys));
            loader::show_focus(has_keys);
        }
    }
}
