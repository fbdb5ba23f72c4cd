//! The files that the page downloads for the game: its assets, and the built-in font.
//!
//! The game may start before they have all arrived. If it reads one that has not, the browser sets its call aside until
//! then. A browser that cannot do so downloads them all first.

use std::{path::Path, sync::OnceLock};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = enginePage)]
extern "C" {
    /// The path of each asset. Its place here is its number.
    #[wasm_bindgen(js_name = assetPaths)]
    fn asset_paths() -> Vec<String>;
    /// The tool gives a page the font only if the program imports this.
    #[wasm_bindgen(js_name = builtInFontNumber)]
    fn built_in_font_number(is_whole: bool) -> u32;
    /// Starts the download, if need be. True once it is over.
    #[wasm_bindgen(js_name = requestFile)]
    fn request_file(number: u32) -> bool;
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(number: u32) -> Vec<u8>;
}

// Not through wasm-bindgen, since only a direct import can set a call aside.
#[link(wasm_import_module = "./waiting.js")]
unsafe extern "C" {
    #[link_name = "waitForFile"]
    safe fn wait_for_file(number: u32);
}

fn read(number: u32) -> Vec<u8> {
    if !request_file(number) {
        wait_for_file(number);
    }
    read_file(number)
}

pub(crate) fn asset_names() -> &'static [String] {
    static NAMES: OnceLock<Vec<String>> = OnceLock::new();
    NAMES.get_or_init(asset_paths)
}

fn number_of(path: &Path) -> Option<u32> {
    Some(asset_names().iter().position(|name| Path::new(name) == path)? as u32)
}

/// `None` if there is no such asset.
pub(crate) fn read_asset(path: &Path) -> Option<Vec<u8>> {
    number_of(path).map(read)
}

/// Starts its download. True once reading it will not wait.
pub(crate) fn request_asset(path: &Path) -> bool {
    number_of(path).is_none_or(request_file)
}

/// Unless it is whole, it measures every character but may lack the outlines of the rarer ones.
pub(crate) fn built_in_font(is_whole: bool) -> &'static [u8] {
    static FONTS: [OnceLock<Vec<u8>>; 2] = [const { OnceLock::new() }; 2];
    FONTS[usize::from(is_whole)].get_or_init(|| read(built_in_font_number(is_whole)))
}
