use crate::Result;
use std::{cell::RefCell, rc::Rc};

/// The service that copies and pastes text.
///
/// It uses the system's clipboard. Offscreen, or without the `clipboard` feature, the text stays inside the game.
///
/// ```
/// # use engine::prelude::*;
/// fn share(seed: u64, clipboard: &Clipboard) -> engine::Result {
///     clipboard.set_text(format!("Try the seed {seed}"))
/// }
/// ```
pub struct Clipboard {
    backend: Rc<RefCell<dyn ClipboardBackend>>,
    filter: Rc<ReadFilter>,
}

type ReadFilter = dyn Fn(&dyn Fn() -> Option<String>) -> Option<String>;

/// Where the text is kept.
pub(super) trait ClipboardBackend {
    fn get(&mut self) -> Option<String>;
    fn set(&mut self, text: String) -> Result;
}

/// Inside the game.
impl ClipboardBackend for Option<String> {
    fn get(&mut self) -> Option<String> {
        self.clone()
    }

    fn set(&mut self, text: String) -> Result {
        *self = Some(text);
        Ok(())
    }
}

impl Clipboard {
    pub(super) fn new(backend: impl ClipboardBackend + 'static) -> Self {
        Self { backend: Rc::new(RefCell::new(backend)), filter: Rc::new(|read| read()) }
    }

    pub(crate) fn private() -> Self {
        Self::new(None::<String>)
    }

    /// Lets `filter` say what each read gives.
    pub(crate) fn read_through(self, filter: impl Fn(&dyn Fn() -> Option<String>) -> Option<String> + 'static) -> Self {
        Self { filter: Rc::new(filter), ..self }
    }

    pub(crate) fn share(&self) -> Self {
        Self { backend: self.backend.clone(), filter: self.filter.clone() }
    }

    /// The text on the clipboard, if it holds any.
    pub fn text(&self) -> Option<String> {
        (self.filter)(&|| self.unrecorded_text())
    }

    pub(crate) fn unrecorded_text(&self) -> Option<String> {
        self.backend.borrow_mut().get().filter(|text| !text.is_empty())
    }

    /// Puts text on the clipboard.
    ///
    /// # Errors
    ///
    /// If the system's clipboard cannot be reached. In a browser, the page must be on https or localhost.
    pub fn set_text(&self, text: impl Into<String>) -> Result {
        let text = text.into();
        self.backend.borrow_mut().set(text)
    }
}

opaque_debug!(Clipboard);
