use crate::{drawing::*, support::*};
use engine::content::{Asset, AssetFile, AssetReloaded, Decode, Shared};
use std::{fs, path::Path};

fn png(color: Color) -> Vec<u8> {
    Image::new((4, 4), color).unwrap().encode_png().unwrap()
}

fn load<T: Asset>(test: &TestGame<impl Game>, path: impl AsRef<Path>) -> engine::Result<T> {
    test.service::<Content>().load(path)
}

#[test]
fn loading_is_cached_under_every_spelling_and_what_nothing_holds_is_freed() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    fs::write(folder.path().join("art/a.png"), png(Color::RED)).unwrap();
    let mut test = with_assets(folder.path());
    let held = load::<Texture>(&test, "art/a.png").unwrap();
    assert_eq!(
        ["./art/../art/a.png", "art\\a.png"].map(|path| load::<Texture>(&test, path).unwrap() == held),
        [true; 2]
    );
    assert_eq!(load::<Texture>(&start(Empty), folder.path().join("art/a.png")).unwrap().to_image(), held.to_image());
    assert_eq!(test.steps(121).service::<Content>().loaded_count(), 1);
    drop(held);
    assert_eq!(test.steps(121).service::<Content>().loaded_count(), 0);
}

#[test]
fn a_bad_file_is_an_error_with_its_path_and_the_cause() {
    let folder = tempdir().unwrap();
    let mut huge = png(Color::RED);
    huge[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    huge[29..33].copy_from_slice(&[0x6c, 0x84, 0x30, 0xe3]); // The new header's checksum.
    fs::create_dir(folder.path().join("Art")).unwrap();
    for (name, bytes) in [("cut.png", &png(Color::RED)[..50]), ("text.png", b"hello"), ("huge.png", &huge)] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let test = with_assets(folder.path());
    for (name, cause) in [
        ("gone.png", "no such file; put it at"),
        ("cut.png", "cut short"),
        ("text.png", "not a PNG"),
        ("huge.png", "65536 x 65536; each side must be 1 to 16384"),
        ("Art", "a folder"),
    ] {
        assert_mentions(load::<Texture>(&test, name).unwrap_err(), &[&format!("cannot load {name}: "), cause]);
    }
    assert_eq!(load::<Texture>(&test, "gone.png").unwrap_err().kind(), ErrorKind::NotFound);
    assert_mentions(load::<Sound>(&test, "cut.png").unwrap_err(), &["cut.png", "no whole WAV"]);
    assert_mentions(load::<Font>(&test, "cut.png").unwrap_err(), &["cut.png", "not a TrueType"]);
    assert_mentions(load::<SpriteSheet>(&test, "cut.png").unwrap_err(), &["cut.png", "from_grid"]);
    assert_mentions(load::<TileMap>(&test, "text.png").unwrap_err(), &["text.png", "neither XML nor JSON"]);
}

#[test]
fn a_name_in_the_wrong_letter_case_is_an_error_or_else_a_warning() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("Art")).unwrap();
    fs::write(folder.path().join("Art/Ship.PNG"), png(Color::RED)).unwrap();
    let loaded = load::<Texture>(&with_assets(folder.path()), "art/ship.png");
    if files_ignore_case() {
        loaded.unwrap();
        let actual = Path::new("Art").join("Ship.PNG");
        assert_mentions(notes(), &[&format!("{}; use its letter case", actual.display())]);
    } else {
        assert_mentions(loaded.unwrap_err(), &["cannot load art/ship.png: ", "Art/Ship.PNG; use that name"]);
    }
}

#[test]
fn embedded_assets_load_with_no_folder() {
    let options = Options::new().__package(None, None, true, &[("notes/Hello.txt", b"\xef\xbb\xbfhello")]);
    let test = setup(Empty).options(options).start();
    assert_eq!(*load::<Shared<String>>(&test, "notes/Hello.txt").unwrap().get(), "hello");
    assert_mentions(load::<Shared<String>>(&test, "notes/hello.txt").unwrap_err(), &["but there is notes/Hello.txt"]);
}

#[derive(Debug)]
struct Number(u32);

impl Decode for Number {
    fn decode(file: &mut AssetFile) -> engine::Result<Self> {
        assert_eq!(std::thread::current().name(), Some("content"));
        Ok(Self(file.text()?.parse()?))
    }
}

#[test]
fn an_asset_type_of_ones_own_loads_in_the_background_with_progress() {
    let folder = tempdir().unwrap();
    [("a", "7"), ("b", "seven")].iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut test = with_assets(folder.path());
    let [a, b] = ["a", "b"].map(|name| test.service::<Content>().load_in_background::<Shared<Number>>(name));
    assert!(test.service::<Content>().progress().fraction() == 0.0 && a.take().is_none());
    wait_until("both are done", || test.step().service::<Content>().progress().is_done().then_some(()));
    assert_eq!(a.take().unwrap().unwrap().get().0, 7);
    assert_mentions(b.take().unwrap().unwrap_err(), &["cannot load b: invalid digit"]);
}

#[test]
fn many_background_loads_of_one_path_decode_it_once() {
    use std::sync::atomic::{AtomicUsize, Ordering};
    static DECODED: AtomicUsize = AtomicUsize::new(0);
    struct Counted;
    impl Decode for Counted {
        fn decode(_: &mut AssetFile) -> engine::Result<Self> {
            DECODED.fetch_add(1, Ordering::Relaxed);
            Ok(Self)
        }
    }
    let mut test = start(Empty);
    let loads = Vec::from_iter((0..40).map(|_| test.service::<Content>().load_in_background::<Shared<Counted>>("a")));
    wait_until("all are done", || test.step().service::<Content>().progress().is_done().then_some(()));
    assert!(loads.iter().all(|load| load.take().unwrap().is_ok()));
    assert_eq!(DECODED.load(Ordering::Relaxed), 1);
}

#[test]
fn a_text_asset_that_is_not_valid_text_is_an_error_that_names_the_cause() {
    let folder = tempdir().unwrap();
    for (bytes, cause) in [(&b"it\x92s"[..], "not valid UTF-8"), (b"i\0t\0", "UTF-16 without a byte order mark")] {
        fs::write(folder.path().join("a.txt"), bytes).unwrap();
        assert_mentions(load::<Shared<String>>(&with_assets(folder.path()), "a.txt").unwrap_err(), &["a.txt", cause]);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs ImageMagick")]
fn a_jpeg_that_is_cut_short_is_refused() {
    let folder = tempdir().unwrap();
    let whole = tool(folder.path(), "convert", &["-seed", "1", "-size", "64x64", "plasma:", "jpg:-"]);
    assert_eq!(Image::decode(&whole).unwrap().size(), uvec2(64, 64));
    assert_mentions(Image::decode(&whole[..whole.len() * 2 / 3]).unwrap_err(), &["cut short"]);
}

#[component]
struct Watcher;

#[hooks]
impl Watcher {
    #[event]
    fn reloaded(&self, event: &AssetReloaded) {
        note(format_args!("reloaded {}", event.path.display()));
    }
}

fn next_note(test: &mut TestGame<impl Game>) -> String {
    wait_until("the change is noticed", || (test.step(), Some(notes()).filter(|notes| !notes.is_empty())).1)
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only debug builds watch files")]
fn a_saved_texture_or_shader_shows_and_a_broken_one_leaves_the_old() {
    let folder = tempdir().unwrap();
    let (picture, effect) = (folder.path().join("a.png"), folder.path().join("a.glsl"));
    let write_effect =
        |body| fs::write(&effect, format!("vec4 effect(vec2 uv, vec4 tint) {{ return {body}; }}")).unwrap();
    fs::write(&picture, png(Color::RED)).unwrap();
    write_effect("source(uv)");
    let mut test = sketch(small(), |_| ());
    let (texture, shader) = (load::<Texture>(&test, &picture).unwrap(), load::<Shader>(&test, &effect).unwrap());
    test.cx().add_component(Watcher);
    test.game_mut().0 = Box::new(move |canvas| {
        canvas.set_shader(&shader);
        canvas.sprite(&texture, Vec2::ZERO);
    });
    let mut expect = |parts: &[&str], color| {
        assert_mentions(next_note(&mut test), parts);
        assert_eq!(pixel(&test.screenshot(), 1, 1), color);
    };
    fs::remove_file(&picture).unwrap();
    fs::write(&picture, png(Color::GREEN)).unwrap();
    expect(&["reloaded", "a.png"], GREEN);
    // The first of two writes, with the second a long time coming.
    fs::write(&picture, &png(Color::BLUE)[..45]).unwrap();
    expect(&["ERROR", "a.png", "The old one stays"], GREEN);
    fs::write(&picture, png(Color::BLUE)).unwrap();
    expect(&["reloaded"], BLUE);
    write_effect("sorce(uv)");
    expect(&["ERROR", "a.glsl", "line 1"], BLUE);
    write_effect("source(uv).bgra");
    expect(&["reloaded"], RED);
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only debug builds watch files")]
fn a_saved_font_sheet_or_tileset_reaches_the_handles_that_exist() {
    let folder = tempdir().unwrap();
    let copy = |from: &str, to: &str| {
        fs::write(folder.path().join(to), fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(from)).unwrap()).unwrap()
    };
    ["island.tmx", "tiles.tsx", "tiles.png", "hero.aseprite"]
        .iter()
        .for_each(|name| copy(&format!("../examples/tour/assets/{name}"), name));
    fs::write(folder.path().join("font.ttf"), dejavu::sans::regular()).unwrap();
    let mut test = with_assets(folder.path());
    test.cx().add_component(Watcher);
    let (font, map, sheet): (Font, TileMap, SpriteSheet) =
        (load(&test, "font.ttf").unwrap(), load(&test, "island.tmx").unwrap(), load(&test, "hero.aseprite").unwrap());
    let mut edit = |name: &str, from: &[u8], to: &[u8]| {
        let mut bytes = fs::read(folder.path().join(name)).unwrap();
        let at = bytes.windows(from.len()).position(|window| window == from).unwrap();
        bytes[at..at + to.len()].copy_from_slice(to);
        fs::write(folder.path().join(name), bytes).unwrap();
        next_note(&mut test)
    };
    assert_eq!(edit("tiles.tsx", b"solid", b"mossy"), "reloaded island.tmx");
    assert_eq!(map.tile("ground", ivec2(0, 15)).unwrap().class(), "mossy");
    assert_eq!(
        (&*edit("hero.aseprite", b"idle", b"rest"), &*sheet.animations()[0].name),
        ("reloaded hero.aseprite", "rest")
    );
    fs::write(folder.path().join("font.ttf"), dejavu::sans_mono::regular()).unwrap();
    assert_eq!((&*next_note(&mut test), font.measure("i", 9.0)), ("reloaded font.ttf", font.measure("W", 9.0)));
}

#[test]
fn every_kind_of_asset_cut_short_or_with_flipped_bytes_loads_or_is_an_error() {
    fn damage<T: Asset>(name: &str, must_notice_a_cut: bool) {
        let (source, folder) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/tour/assets"), tempdir().unwrap());
        ["tiles.tsx", "tiles.png"]
            .iter()
            .for_each(|name| _ = fs::copy(source.join(name), folder.path().join(name)).unwrap());
        let (whole, random, test) =
            (fs::read(source.join(name)).unwrap(), Random::with_seed(9), with_assets(folder.path()));
        for round in 0..60 {
            let (mut bytes, path) = (whole.clone(), format!("{round}-{name}"));
            if round < 10 {
                bytes.truncate(whole.len() * round / 11);
            } else {
                (0..3).for_each(|_| bytes[random.range(0..whole.len().min(round * 30))] = random.range(0..=255));
            }
            fs::write(folder.path().join(&path), bytes).unwrap();
            match load::<T>(&test, &path) {
                Ok(_) => assert!(round >= 10 || !must_notice_a_cut, "{path} loaded"),
                Err(error) => assert_mentions(error, &[&path]),
            }
        }
    }
    damage::<Texture>("tiles.png", true);
    damage::<SpriteSheet>("hero.aseprite", true);
    damage::<TileMap>("island.tmx", true);
    damage::<Sound>("coin.wav", true);
    damage::<Music>("theme.ogg", true);
}
