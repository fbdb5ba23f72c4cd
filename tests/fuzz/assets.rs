//! The parsers of assets. Each is named after the ending of its files.

use crate::PARSER;
use engine::{content::Asset, prelude::*, translation::Translations, ui::Theme};
use std::{fs, sync::LazyLock};

/// It has what the seeds name.
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    Image::new((32, 32), Color::RED).unwrap().save_png(folder.path().join("t.png")).unwrap();
    fs::write(folder.path().join("map-1-2.tmx"), include_str!("../files/rich.tmx")).unwrap();
    folder
});

fn write(bytes: &[u8]) -> String {
    let name = format!("input.{}", *PARSER);
    fs::write(FOLDER.path().join(&name), bytes).unwrap();
    name
}

fn load<T: Asset>(bytes: &[u8]) -> Option<T> {
    Content::in_folder(FOLDER.path()).load(write(bytes)).ok()
}

pub fn map(bytes: &[u8]) {
    let Some(mut map) = load::<TileMap>(bytes) else { return };
    let cell = map.cell_at(map.bounds().center());
    for layer in map.layer_names().iter().take(8) {
        let tile = map.tile(layer, IVec2::ZERO);
        let _ = (map.collision_shapes(layer, cell), map.set_tile(layer, cell, tile.as_ref()), map.objects());
    }
}

pub fn sheet(bytes: &[u8]) {
    // Pictures within the limits can take a gibibyte, which is no finding.
    let word = |at: usize| bytes.get(at..at + 2).map_or(1, |it| u64::from(it[0]) | u64::from(it[1]) << 8);
    if *PARSER == "aseprite" && (1 << 20..=1 << 28).contains(&(word(6).max(1) * word(8) * word(10))) {
        return;
    }
    let Some(sheet) = load::<SpriteSheet>(bytes) else { return };
    for animation in sheet.animations() {
        assert!(animation.frames.iter().all(|&(frame, _)| sheet.page(sheet.frame(frame).unwrap().page).is_some()));
    }
}

pub fn text(bytes: &[u8]) {
    match &**PARSER {
        "fnt" => drop(load::<Font>(bytes).map(|font| font.measure("AB?", 10.0))),
        "toml" => drop(load::<Theme>(bytes)),
        _ => {
            let text = String::from_utf8_lossy(bytes);
            let messages = Translations::new().text("en", &text);
            let _ = (messages.get("a").arg("n", 1).to_string(), messages.get("a").to_rich_text(&Default::default()));
        }
    }
}
