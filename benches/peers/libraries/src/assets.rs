//! Loading each kind of file.

use crate::{beside, idle_game};
use engine::{content::Asset, prelude::*};
use image::{ImageFormat, Rgb, RgbImage};
use kira::sound::static_sound::StaticSoundData;
use std::{fs, io::Cursor, path::Path};

/// Each load is of another name for the file, so none comes from the cache.
pub fn load_beside<A: Asset, T>(title: &str, ending: &str, bytes: &[u8], library: &str, theirs: impl Fn(&Path) -> T) {
    let (folder, game) = (tempfile::tempdir().unwrap(), idle_game());
    let path = |number: usize| folder.path().join(format!("{number}.{ending}"));
    fs::write(path(0), bytes).unwrap();
    Image::new((64, 64), Color::GREEN).unwrap().save_png(folder.path().join("sheet.png")).unwrap();
    (1..=timing::ROUNDS).for_each(|number| fs::hard_link(path(0), path(number)).unwrap());
    let mut names = (1..).map(path);
    let ours = || game.service::<Content>().load::<A>(names.next().unwrap()).unwrap();
    beside(title, library, || theirs(&path(0)), ours);
}

fn picture(side: u32, format: ImageFormat) -> Vec<u8> {
    let shade = |x: u32, y: u32| Rgb([(x / 3 + y / 5) as u8, ((x / 8) ^ (y / 8)) as u8, (x * y / 97) as u8]);
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(side, side, shade).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Stereo, in 16 bits at 44.1 kHz.
fn wave(frames: u32) -> Vec<u8> {
    let samples = (0..frames * 2).flat_map(|at| (((at as f32 * 0.03).sin() * 9000.0) as i16).to_le_bytes());
    let format = [16, 2 << 16 | 1, 44_100, 44_100 * 4, 16 << 16 | 4].map(u32::to_le_bytes).concat();
    let (whole, data) = ((36 + frames * 4).to_le_bytes(), (frames * 4).to_le_bytes());
    [&b"RIFF"[..], &whole, b"WAVEfmt ", &format, b"data", &data, &Vec::from_iter(samples)].concat()
}

fn map(side: usize) -> String {
    let cells = Vec::from_iter((0..side * side).map(|cell| (cell * cell % 17).to_string())).join(",");
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="16" columns="4">
<image source="sheet.png" width="64" height="64"/></tileset>
<layer name="ground" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer></map>"#
    )
}

pub fn time() {
    for (ending, format) in [("png", ImageFormat::Png), ("jpg", ImageFormat::Jpeg)] {
        for side in [48, 1500] {
            let (title, theirs) =
                (format!("{ending}, {side} a side"), |path: &Path| image::open(path).unwrap().into_rgba8());
            load_beside::<Texture, _>(&title, ending, &picture(side, format), "image", theirs);
        }
    }
    let sound = |path: &Path| StaticSoundData::from_file(path).unwrap();
    load_beside::<Sound, _>("wav, 0.2 s", "wav", &wave(8820), "kira", sound);
    load_beside::<Sound, _>("wav, 20 s", "wav", &wave(882_000), "kira", sound);
    load_beside::<Sound, _>(
        "ogg",
        "ogg",
        include_bytes!("../../../../examples/rpg/assets/music/village.ogg"),
        "kira",
        sound,
    );
    let font = |path: &Path| fontdue::Font::from_bytes(fs::read(path).unwrap(), Default::default()).unwrap();
    load_beside::<Font, _>("ttf", "ttf", dejavu::serif::regular(), "fontdue", font);
    for side in [30, 700] {
        let theirs = |path: &Path| {
            (tiled::Loader::new().load_tmx_map(path).unwrap(), image::open(path.with_file_name("sheet.png")).unwrap())
        };
        load_beside::<TileMap, _>(&format!("tmx, {side} a side"), "tmx", map(side).as_bytes(), "tiled", theirs);
    }
}
