//! Each kind of asset, cut short and with flipped bytes: loaded, and then used if it loads.

use crate::{ASSETS, FONT, Sketch, sketch};
use engine::{ErrorKind, content::Asset, prelude::*, testing::TestGame};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::atomic::{AtomicUsize, Ordering},
    time::{Duration, Instant},
};

const ROUNDS: usize = 2000;
const PATIENCE: Duration = Duration::from_secs(10);

static PANICS: AtomicUsize = AtomicUsize::new(0);

fn spoiled(whole: &[u8], round: usize, random: &Random) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    if round.is_multiple_of(10) {
        bytes.truncate(random.range(0..whole.len()));
        return bytes;
    }
    for _ in 0..random.range(1..=8) {
        // Mostly near the start, where the sizes are.
        let at = (whole.len() as f32 * random.unit().powi(round as i32 % 4 + 1)) as usize;
        let byte = &mut bytes[at.min(whole.len() - 1)];
        *byte = *random
            .pick(&[0, 255, 127, b'9', *byte ^ (1_u8 << random.range(0..8_u32)), random.range(0..=255)])
            .unwrap();
    }
    bytes
}

fn spoil<T: Asset>(game: &mut TestGame<Sketch>, source: PathBuf, folder: &Path, show: fn(&T, &mut Canvas, &Context)) {
    let (whole, random, name) =
        (fs::read(&source).unwrap(), Random::with_seed(1), source.file_name().unwrap().display());
    let (mut refused, mut slowest, panics) = (0, Duration::ZERO, PANICS.load(Ordering::Relaxed));
    for round in 0..ROUNDS {
        let (path, start) = (folder.join(format!("{round}-{name}")), Instant::now());
        fs::write(&path, spoiled(&whole, round, &random)).unwrap();
        let loaded = game.service::<Content>().load::<T>(&path);
        match loaded {
            Ok(asset) => game.game_mut().0 = Box::new(move |canvas, cx| show(&asset, canvas, cx)),
            Err(error) => {
                assert!(error.kind() != ErrorKind::Panic && error.to_string().contains(&name.to_string()), "{error}");
                refused += 1;
            }
        }
        game.try_steps(3).unwrap_or_else(|error| panic!("with {round}-{name}: {error}"));
        slowest = slowest.max(start.elapsed());
        assert!(slowest < PATIENCE, "{round}-{name} took {slowest:?}");
        fs::remove_file(path).unwrap();
    }
    let caught = PANICS.load(Ordering::Relaxed) - panics;
    println!("| {name} | {refused} | {caught} | {} |", slowest.as_millis());
}

pub fn run() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PANICS.fetch_add(1, Ordering::Relaxed);
        if panic.location().is_some_and(|place| place.file().contains("soak") || place.file().starts_with("engine")) {
            report(panic);
        }
    }));
    let (scratch, mut game) = (tempfile::tempdir().unwrap(), sketch(|_, _| ()));
    let (game, folder, given) = (&mut game, scratch.path(), |name| Path::new(ASSETS).join(name));
    let made = |tool, from, name| {
        assert!(Command::new(tool).arg(given(from)).arg(folder.join(name)).status().unwrap().success());
        folder.join(name)
    };
    let converted = ["tiles.jpg", "tiles.gif", "tiles.bmp", "tiles.webp", "tiles.tga"]
        .map(|name| made("convert", "tiles.png", name));
    for source in [given("tiles.png")].into_iter().chain(converted) {
        spoil::<Texture>(game, source, folder, |texture, canvas, _| _ = canvas.sprite(texture, Vec2::ZERO));
    }
    let written = |name| Path::new(env!("CARGO_MANIFEST_DIR")).join("../files").join(name);
    Image::new((32, 32), Color::RED).unwrap().save_png(folder.join("t.png")).unwrap();
    for source in [given("hero.aseprite"), written("sheet.json"), written("sheet.atlas")] {
        spoil::<SpriteSheet>(game, source, folder, |sheet, canvas, _| _ = sheet.draw(canvas, 1, Vec2::ZERO));
    }
    for source in [written("rich.tmx"), written("old.json"), written("project.ldtk")] {
        spoil::<TileMap>(game, source, folder, |map, canvas, cx| map.draw(canvas, &cx.time()));
    }
    spoil::<Font>(game, FONT.into(), folder, |font, canvas, _| {
        _ = canvas.text("fi 12 é̃ Жук سلام", Vec2::ZERO).font(font).wrap(90.0)
    });
    for source in [
        given("coin.wav"),
        made("sox", "coin.wav", "coin.flac"),
        made("sox", "coin.wav", "coin.mp3"),
        made("sox", "coin.wav", "coin.ogg"),
    ] {
        spoil::<Sound>(game, source, folder, |sound, _, cx| _ = cx.get_service::<Audio>().unwrap().play(sound));
    }
    fs::write(
        folder.join("tint.glsl"),
        "uniform float k;\nvec4 effect(vec2 uv, vec4 tint) { return source(uv) * tint * k; }",
    )
    .unwrap();
    spoil::<Shader>(game, folder.join("tint.glsl"), folder, |_, _, _| ());
}
