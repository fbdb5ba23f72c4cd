use crate::{Error, Result};
use std::{cell::RefCell, rc::Rc, sync::Arc};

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
    backend: Rc<RefCell<Backend>>,
    filter: Rc<ReadFilter>,
}

type ReadFilter = dyn Fn(&dyn Fn() -> Option<String>) -> Option<String>;

enum Backend {
    Private(Option<String>),
    /// Connecting starts a thread, so it waits for the first use. The window keeps the display open meanwhile.
    #[cfg(feature = "clipboard")]
    System {
        provider: Option<Box<dyn copypasta::ClipboardProvider>>,
        window: Arc<winit::window::Window>,
    },
}

impl Clipboard {
    fn new(backend: Backend) -> Self {
        Self { backend: Rc::new(RefCell::new(backend)), filter: Rc::new(|read| read()) }
    }

    pub(crate) fn private() -> Self {
        Self::new(Backend::Private(None))
    }

    /// Lets `filter` say what each read gives.
    pub(crate) fn read_through(self, filter: impl Fn(&dyn Fn() -> Option<String>) -> Option<String> + 'static) -> Self {
        Self { filter: Rc::new(filter), ..self }
    }

    pub(super) fn beside(window: Arc<winit::window::Window>) -> Self {
        cfg_select! {
            feature = "clipboard" => Self::new(Backend::System { provider: None, window }),
            _ => {
                drop(window);
                Self::private()
            }
        }
    }

    #[cfg(feature = "imgui")]
    pub(crate) fn share(&self) -> Self {
        Self { backend: self.backend.clone(), filter: self.filter.clone() }
    }

    /// The text on the clipboard, if it holds any.
    pub fn text(&self) -> Option<String> {
        (self.filter)(&|| self.read())
    }

    fn read(&self) -> Option<String> {
        match &mut *self.backend.borrow_mut() {
            Backend::Private(text) => text.clone(),
            #[cfg(feature = "clipboard")]
            Backend::System { provider, window } => connect(provider, window).ok()?.get_contents().ok(),
        }
        .filter(|text| !text.is_empty())
    }

    /// Puts text on the clipboard.
    pub fn set_text(&self, text: impl Into<String>) -> Result {
        let stored: Result<(), Box<dyn std::error::Error + Send + Sync>> = match &mut *self.backend.borrow_mut() {
            Backend::Private(stored) => {
                *stored = Some(text.into());
                Ok(())
            }
            #[cfg(feature = "clipboard")]
            Backend::System { provider, window } => {
                connect(provider, window).and_then(|provider| provider.set_contents(text.into()))
            }
        };
        stored.map_err(|cause| Error::msg(format!("cannot use the clipboard: {cause}")))
    }
}

#[cfg(feature = "clipboard")]
fn connect<'a>(
    provider: &'a mut Option<Box<dyn copypasta::ClipboardProvider>>,
    window: &winit::window::Window,
) -> Result<&'a mut dyn copypasta::ClipboardProvider, Box<dyn std::error::Error + Send + Sync>> {
    use winit::raw_window_handle::HasDisplayHandle;
    let connected = match (provider.take(), window.display_handle()?.as_raw()) {
        (Some(connected), _) => connected,
        #[cfg(all(feature = "wayland", unix, not(target_vendor = "apple")))]
        (None, winit::raw_window_handle::RawDisplayHandle::Wayland(handle)) => {
            // SAFETY: the display is winit's, and the window that keeps it open is dropped after the provider.
            Box::new(
                unsafe { copypasta::wayland_clipboard::create_clipboards_from_external(handle.display.as_ptr()) }.1,
            )
        }
        (None, _) => Box::new(copypasta::ClipboardContext::new()?),
    };
    Ok(&mut **provider.insert(connected))
}

opaque_debug!(Clipboard);
