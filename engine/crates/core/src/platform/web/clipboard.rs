//! The clipboard. A page may read it only when the player pastes, so it has what was last pasted or set.

use super::{Listeners, screen::attempt, window};
use crate::{Result, platform::clipboard::ClipboardBackend};
use js_sys::Reflect;
use std::{cell::RefCell, rc::Rc};
use web_sys::ClipboardEvent;

pub(super) struct PageClipboard {
    text: Rc<RefCell<Option<String>>>,
    _listeners: Listeners,
}

impl PageClipboard {
    pub fn new() -> Self {
        let (text, mut listeners) = (Rc::new(RefCell::default()), Listeners::default());
        let pasted = text.clone();
        listeners.add(&window(), "paste", move |event: ClipboardEvent| {
            pasted.replace(event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()));
        });
        Self { text, _listeners: listeners }
    }
}

impl ClipboardBackend for PageClipboard {
    fn get(&mut self) -> Option<String> {
        self.text.borrow().clone()
    }

    fn set(&mut self, text: String) -> Result {
        let clipboard = Reflect::get(&window().navigator(), &"clipboard".into()).ok().filter(|it| it.is_object());
        let clipboard =
            clipboard.ok_or_else(|| crate::Error::msg("only a page on https or localhost can use the clipboard"))?;
        attempt(&clipboard, "writeText", &[text.as_str().into()]);
        self.text.replace(Some(text));
        Ok(())
    }
}
