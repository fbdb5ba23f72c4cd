//! The assets that a save names.

use super::*;
use crate::snapshots::{load, saved};
use std::path::Path;

#[stored]
#[derive(Default)]
struct Look(Option<Texture>);

#[game]
#[derive(Default)]
struct Wardrobe(Look);

fn paint(path: impl AsRef<Path>, color: Color) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    Image::new((2, 2), color).unwrap().save_png(path).unwrap();
}

fn run_in(home: &TempDir, options: Options) -> TestGame<Wardrobe> {
    let content = Content::in_folder(home.path().join("assets"));
    let game = setup(Wardrobe::default()).options(options.data_folder(home.path().join("saves")));
    game.services(|services| _ = services.add(content)).without_drawing().start()
}

fn wear(test: &mut TestGame<Wardrobe>, path: impl AsRef<Path>) -> Texture {
    let texture: Texture = test.service::<Content>().load(path).unwrap();
    test.game_mut().0 = Look(Some(texture.clone()));
    texture
}

fn save_both_ways(test: &mut TestGame<Wardrobe>) -> String {
    test.service::<Storage>().save("a", &test.game().0).unwrap();
    saved(test)
}

fn color_of(look: &Look) -> Option<Color> {
    look.0.as_ref()?.to_image()?.pixel(0, 0)
}

/// From the save and from the snapshot.
fn colors(mut test: TestGame<Wardrobe>, snapshot: &str) -> [Option<Color>; 2] {
    load(&mut test, snapshot);
    [color_of(&test.service::<Storage>().load_or_default("a")), color_of(&test.game().0)]
}

#[test]
fn the_game_can_say_where_one_has_moved() {
    let home = tempdir().unwrap();
    let assets = home.path().join("assets");
    paint(assets.join("hero.png"), Color::RED);
    let mut first = run_in(&home, small());
    wear(&mut first, "hero.png");
    let snapshot = save_both_ways(&mut first);
    fs::remove_file(assets.join("hero.png")).unwrap();
    paint(assets.join("art/people/knight.png"), Color::RED);

    assert_eq!(colors(run_in(&home, small()), &snapshot), [None; 2]);
    assert_mentions(notes(), &["a.json", "slot.snapshot", "hero.png", "`moved_assets`"]);
    let moved = || small().moved_assets(&[("hero.png", "people/knight.png"), ("people", "art/people")]);
    assert_eq!(colors(run_in(&home, moved()), &snapshot), [Some(Color::RED); 2]);
    paint(assets.join("hero.png"), Color::BLUE);
    assert_eq!(colors(run_in(&home, moved()), &snapshot), [Some(Color::RED); 2], "a new file has taken its path");

    let mut later = run_in(&home, moved());
    wear(&mut later, "hero.png");
    let snapshot = save_both_ways(&mut later);
    assert_eq!(colors(run_in(&home, moved()), &snapshot), [Some(Color::BLUE); 2]);
    fs::rename(assets.join("hero.png"), assets.join("squire.png")).unwrap();
    let again = small().moved_assets(&[
        ("hero.png", "people/knight.png"),
        ("people", "art/people"),
        ("hero.png", "squire.png"),
    ]);
    assert_eq!(colors(run_in(&home, again), &snapshot), [Some(Color::BLUE); 2]);
}

#[test]
fn one_that_is_gone_does_not_block_the_slot() {
    let test = holding(r#"{"data": "gone.png"}"#);
    let storage = test.service::<Storage>();
    assert_mentions(storage.load::<Look>("a").err().unwrap(), &["a.json", "gone.png"]);
    storage.save("a", &Look(None)).unwrap();
    assert_eq!(files(&storage)[1], ("a.not-loaded-1.json".into(), r#"{"data": "gone.png"}"#.into()));
}

#[test]
fn a_strangers_file_reads_nothing_outside_the_assets() {
    let home = tempdir().unwrap();
    let secret = home.path().join("secret.png");
    paint(&secret, Color::BLUE);
    paint(home.path().join("assets/art/hero.png"), Color::RED);
    let mut test = run_in(&home, small());
    wear(&mut test, "art/hero.png");
    let snapshot = save_both_ways(&mut test);
    let save = fs::read_to_string(home.path().join("saves/a.json")).unwrap();
    let paths = [secret.to_str().unwrap(), "../secret.png", "art/../../secret.png", "..\\secret.png", "C:secret.png"];
    for path in paths.map(|path| toml::Value::from(path.replace('\\', "\u{1}")).to_string().replace("\\u0001", "\\\\"))
    {
        for named in [path.clone(), format!(r#"{{"source": {{"path": {path}}}}}"#)] {
            let change = |text: &str| text.replace("\"art/hero.png\"", &named);
            fs::write(home.path().join("saves/a.json"), change(&save)).unwrap();
            assert_eq!(colors(run_in(&home, small()), &change(&snapshot)), [None; 2], "{named}");
            assert_eq!(notes().matches("may be outside the game's assets").count(), 2, "{named}");
        }
    }
}

#[test]
fn nor_does_a_theme_in_it() {
    #[stored]
    #[derive(Default)]
    struct Skin(Option<engine::ui::Theme>);
    let home = tempdir().unwrap();
    paint(home.path().join("secret.png"), Color::BLUE);
    let test = run_in(&home, small());
    let storage = test.service::<Storage>();
    storage.save("a", &Skin(None)).unwrap();
    let theme = r#"{"origin": {"Text": "[button]\nimage = { file = '../secret.png', border = 1 }"}, "font": null}"#;
    fs::write(storage.folder().join("a.json"), format!(r#"{{"data": {theme}}}"#)).unwrap();
    storage.load::<Skin>("a").unwrap();
    assert_mentions(notes(), &["may be outside the game's assets"]);
}

#[test]
fn a_texture_that_was_edited_or_is_from_elsewhere_is_saved_as_its_pixels() {
    let home = tempdir().unwrap();
    paint(home.path().join("assets/hero.png"), Color::RED);
    paint(home.path().join("photo.png"), Color::BLUE);
    let mut test = run_in(&home, small());
    wear(&mut test, "hero.png").update(|image| *image = Image::new((2, 2), Color::WHITE).unwrap()).unwrap();
    let snapshot = save_both_ways(&mut test);
    assert_eq!(colors(run_in(&home, small()), &snapshot), [Some(Color::WHITE); 2]);

    wear(&mut test, home.path().join("photo.png"));
    let snapshot = save_both_ways(&mut test);
    assert!(!snapshot.contains("photo"));
    assert_eq!(colors(run_in(&home, small()), &snapshot), [Some(Color::BLUE); 2]);
}

#[test]
fn an_older_file_may_name_one_from_elsewhere_that_the_game_has_loaded_itself() {
    let home = tempdir().unwrap();
    paint(home.path().join("photo.png"), Color::BLUE);
    paint(home.path().join("assets/hero.png"), Color::RED);
    let mut test = run_in(&home, small());
    wear(&mut test, "../photo.png");
    fs::create_dir(home.path().join("saves")).unwrap();
    fs::write(home.path().join("saves/a.json"), r#"{"format": 1, "data": "../photo.png"}"#).unwrap();
    assert_eq!(color_of(&test.service::<Storage>().load_or_default("a")), Some(Color::BLUE));
}
