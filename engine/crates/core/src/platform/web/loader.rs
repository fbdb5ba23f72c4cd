//! What the page's script does for the game: it has the canvas, and shows messages.

use std::sync::atomic::{AtomicBool, Ordering};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, UrlSearchParams};

#[wasm_bindgen(js_namespace = enginePage)]
extern "C" {
    pub(super) fn canvas() -> HtmlCanvasElement;
    /// The script reads the folder, and then calls `engineStart`.
    #[wasm_bindgen(js_name = startWithSaves)]
    pub(super) fn start_with_saves(folder: &str);
    #[wasm_bindgen(js_name = showFocus)]
    pub(super) fn show_focus(has_keys: bool);
    #[wasm_bindgen(js_name = explainTab)]
    pub(super) fn explain_tab();
    #[wasm_bindgen(js_name = wantOrientation)]
    pub(super) fn want_orientation(orientation: &str);
    #[wasm_bindgen(js_name = showGame)]
    pub(super) fn show_game();
    #[wasm_bindgen(js_name = showWaiting)]
    pub(super) fn show_waiting(text: &str);
    #[wasm_bindgen(js_name = showEnd)]
    pub(super) fn show_end();
    #[wasm_bindgen(js_name = showError)]
    pub(crate) fn show_error(text: &str);
}

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

/// A panic cannot unwind here, so whatever was under way stays half done, and nothing may run after it.
pub(super) fn has_panicked() -> bool {
    HAS_PANICKED.load(Ordering::Relaxed)
}

/// It runs before `main`.
#[wasm_bindgen(start)]
fn catch_panics() {
    std::panic::set_hook(Box::new(|panic| {
        HAS_PANICKED.store(true, Ordering::Relaxed);
        let place = panic.location().map(|place| format!("\n\nat {place}")).unwrap_or_default();
        show_error(&format!("{}{place}", panic.payload_as_str().unwrap_or("a panic with no message")));
    }));
}

/// A page has the `ENGINE_` variables in its address, as in `index.html?ENGINE_SEED=7`.
pub(crate) fn variable(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&super::window().location().search().ok()?).ok()?.get(name)
}
