//! What the page's script does for the game: it has the canvas and the assets, and shows messages.

use js_sys::{Array, Uint8Array};
use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering},
};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, UrlSearchParams};

#[wasm_bindgen(js_namespace = enginePage)]
extern "C" {
    pub(super) fn canvas() -> HtmlCanvasElement;
    /// Pairs of a path and its bytes. The script keeps none.
    #[wasm_bindgen(js_name = takeAssets)]
    fn take_assets() -> Array;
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

pub(crate) fn assets() -> &'static [(&'static str, &'static [u8])] {
    static ASSETS: OnceLock<Vec<(&str, &[u8])>> = OnceLock::new();
    let keep = |pair: JsValue| -> Option<(&str, &[u8])> {
        let pair = pair.unchecked_into::<Array>();
        Some((pair.get(0).as_string()?.leak(), pair.get(1).unchecked_into::<Uint8Array>().to_vec().leak()))
    };
    ASSETS.get_or_init(|| take_assets().iter().filter_map(keep).collect())
}

/// A page has the `ENGINE_` variables in its address, as in `index.html?ENGINE_SEED=7`.
pub(crate) fn variable(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&super::window().location().search().ok()?).ok()?.get(name)
}
