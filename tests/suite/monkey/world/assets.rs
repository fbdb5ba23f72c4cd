//! The world's files, which are written once for all tests.

use crate::support::*;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

pub const ALL: [&str; 9] = [
    "tiles.png",
    "room.tmj",
    "theme.toml",
    "hum.wav",
    "calm.wav",
    "tense.wav",
    "clips.json",
    "strider_ske.json",
    "smoke.json",
];

const SMOKE: &str =
    r#"{"texture": "tiles.png", "frames": [4, 1], "spin": [-3, 3], "emitter": {"disc": 5}, "size_at": [[0.3, 7]]}"#;

const CLIPS: &str = r##"{
    "sway": {"loops": true, "events": [[0.2, "tick"]], "tracks": {"Tassel/at.rotation": [[0, -1], [0.4, 1, "SineInOut"], [0.8, -1]]}},
    "flare": {"tracks": {"color": [[0, "#ff0000"], [0.3, "#00ffff"]], "at.scale": [[0, 2], [0.3, 1, "BackOut"]]}}
}"##;

pub fn folder() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("everything");
        fs::create_dir_all(&folder).unwrap();
        let colors = [Color::RED, Color::ORANGE, Color::YELLOW, Color::WHITE];
        let paint =
            |x: u32, y: u32| if (x % 16 + y).is_multiple_of(5) { Color::BLACK } else { colors[x as usize / 16] };
        Image::from_fn((64, 16), paint).unwrap().save_png(folder.join("tiles.png")).unwrap();
        fs::write(folder.join("room.tmj"), room()).unwrap();
        fs::write(folder.join("theme.toml"), "version = 1\nextends = \"standard\"\n[text]\nsize = 14\n").unwrap();
        fs::write(folder.join("clips.json"), CLIPS).unwrap();
        fs::write(folder.join("smoke.json"), SMOKE).unwrap();
        for name in ["strider_ske.json", "strider_tex.json", "strider_tex.png"] {
            fs::copy(Path::new(crate::animation::TOUR_ASSETS).join(name), folder.join(name)).unwrap();
        }
        for (name, period) in [("hum.wav", 100), ("calm.wav", 60), ("tense.wav", 30)] {
            fs::write(folder.join(name), square_wave(period)).unwrap();
        }
        folder
    })
}

/// 12 by 8 cells with walls all round, a few trees, an animated tile, and two objects.
fn room() -> String {
    let cells = |tile: fn(u32, u32) -> u32| Vec::from_iter((0..96).map(|cell| tile(cell % 12, cell / 12)));
    let walls = cells(|x, y| u32::from(x == 0 || x == 11 || y == 0 || y == 7 || (y == 5 && (3..6).contains(&x))));
    let trees = cells(|x, y| if (x + 2 * y).is_multiple_of(11) { 2 } else { 0 });
    format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": 12, "height": 8, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, "name": "tiles", "image": "tiles.png", "imagewidth": 64, "imageheight": 16,
            "tilewidth": 16, "tileheight": 16, "tilecount": 4, "columns": 4, "tiles": [
                {{"id": 1, "animation": [{{"tileid": 1, "duration": 110}}, {{"tileid": 2, "duration": 110}}]}}]}}],
        "layers": [
            {{"type": "tilelayer", "name": "walls", "width": 12, "height": 8, "data": {walls:?}}},
            {{"type": "tilelayer", "name": "trees", "width": 12, "height": 8, "data": {trees:?}}},
            {{"type": "objectgroup", "name": "things", "objects": [
                {{"id": 1, "type": "MapTrinket", "gid": 4, "x": 40, "y": 48, "width": 16, "height": 16}},
                {{"id": 2, "type": "MapTrinket", "gid": 3, "x": 130, "y": 70, "width": 16, "height": 16}}]}}]}}"#
    )
}

/// Half a second of 8-bit mono at 8 kHz.
fn square_wave(period: usize) -> Vec<u8> {
    const SAMPLES: u32 = 4_000;
    let mut file = b"RIFF".to_vec();
    file.extend((36 + SAMPLES).to_le_bytes());
    file.extend(b"WAVEfmt ");
    for word in [16, 0x0001_0001, 8_000, 8_000, 0x0008_0001_u32] {
        file.extend(word.to_le_bytes());
    }
    file.extend(b"data");
    file.extend(SAMPLES.to_le_bytes());
    file.extend((0..SAMPLES as usize).map(|sample| if sample % period < period / 2 { 100_u8 } else { 156 }));
    file
}
