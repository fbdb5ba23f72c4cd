//! What lets a phone install the game: its manifest, its icons, and the worker that serves it offline.

use crate::icon::Icon;
use anyhow::Result;
use cargo_metadata::camino::Utf8Path;
use serde_json::json;
use std::fs;

pub const WORKER_NAME: &str = "offline-worker.js";
const WORKER: &str = include_str!("../../web/offline-worker.js");
/// A browser installs nothing that has no icon.
const STAND_IN: &[u8] = include_bytes!("../../template/assets/icon.png");
/// Android wants both, and an iPhone takes the first.
const ICON_SIDES: [u32; 2] = [192, 512];

pub fn write(folder: &Utf8Path, name: &str, icon_file: &Utf8Path) -> Result<()> {
    let own_icon = icon_file.exists().then(|| Icon::read(icon_file.as_ref())).transpose();
    let icon = match own_icon {
        Ok(Some(icon)) => {
            fs::copy(icon_file, folder.join("icon.png"))?;
            icon
        }
        Ok(None) => Icon::decode(STAND_IN)?,
        Err(error) => {
            eprintln!("warning: the page has a stand-in for its icon, since {icon_file} gives none: {error:#}");
            Icon::decode(STAND_IN)?
        }
    };
    let mut icons = Vec::new();
    for side in ICON_SIDES {
        let file = format!("icon-{side}.png");
        fs::write(folder.join(&file), icon.square_png(side)?)?;
        icons.push(json!({ "src": file, "sizes": format!("{side}x{side}"), "type": "image/png" }));
    }
    let manifest = json!({
        "name": name,
        "start_url": "index.html",
        "scope": "./",
        "display": "fullscreen",
        "background_color": "#14161f",
        "theme_color": "#000000",
        "icons": icons,
    });
    fs::write(folder.join("app.webmanifest"), manifest.to_string())?;
    Ok(fs::write(folder.join(WORKER_NAME), WORKER)?)
}
