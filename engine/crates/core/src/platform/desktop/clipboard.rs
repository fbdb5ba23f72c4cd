//! The system's clipboard.

use crate::{Error, Result, platform::clipboard::ClipboardBackend};
use copypasta::ClipboardProvider;
use std::sync::Arc;
use winit::{raw_window_handle::HasDisplayHandle, window::Window};

type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(super) struct SystemClipboard {
    /// Connecting starts a thread, so it waits for the first use.
    provider: Option<Box<dyn ClipboardProvider>>,
    /// It keeps the display open, and is dropped after the provider.
    window: Arc<Window>,
}

impl SystemClipboard {
    pub fn new(window: Arc<Window>) -> Self {
        Self { provider: None, window }
    }

    fn provider(&mut self) -> Result<&mut dyn ClipboardProvider, Failure> {
        let connected = match (self.provider.take(), self.window.display_handle()?.as_raw()) {
            (Some(connected), _) => connected,
            #[cfg(all(feature = "wayland", unix, not(target_vendor = "apple")))]
            (None, winit::raw_window_handle::RawDisplayHandle::Wayland(handle)) => {
                // SAFETY: the display is winit's, and the window that keeps it open is dropped after the provider.
                let (_, clipboard) =
                    unsafe { copypasta::wayland_clipboard::create_clipboards_from_external(handle.display.as_ptr()) };
                Box::new(clipboard)
            }
            (None, _) => Box::new(copypasta::ClipboardContext::new()?),
        };
        Ok(&mut **self.provider.insert(connected))
    }
}

impl ClipboardBackend for SystemClipboard {
    fn get(&mut self) -> Option<String> {
        self.provider().ok()?.get_contents().ok()
    }

    fn set(&mut self, text: String) -> Result {
        let stored = self.provider().and_then(|provider| provider.set_contents(text));
        stored.map_err(|cause| Error::msg(format!("cannot use the clipboard: {cause}")))
    }
}
