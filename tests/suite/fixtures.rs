//! A file of each version of each stored format. Every release must open them all, so add files and change none.

use crate::{replay::Witness, support::*};
use engine::bindings::{Control, Direction};
use std::collections::{BTreeMap, HashMap};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

#[stored]
#[derive(Debug, Default, PartialEq)]
enum Mode {
    #[default]
    Easy,
    Custom {
        lives: u8,
    },
}

#[stored(version = 2)]
#[derive(Debug, Default, PartialEq)]
struct Save {
    name: String,
    levels: Vec<u32>,
    place: Vec2,
    mode: Mode,
    flags: BTreeMap<String, Option<bool>>,
}

#[derive(Actions, Clone, Copy)]
enum Move {
    Jump,
    Walk,
}

/// From a copy, since a file that fails to load is renamed.
fn load<T: engine::storage::Stored + Default>(name: &str) -> T {
    let test = setup(Empty).without_drawing().start();
    let storage = test.service::<Storage>();
    std::fs::copy(format!("{FOLDER}/{name}"), storage.folder().join("slot.json")).unwrap();
    storage.load("slot").unwrap().unwrap()
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let flags = [("door".into(), Some(true)), ("key".into(), None)].into();
    let expected = Save {
        name: "Zoë".into(),
        levels: vec![3, 0, 12],
        place: vec2(0.1, -2.5),
        mode: Mode::Custom { lives: 9 },
        flags,
    };
    assert_eq!(load::<Save>("save-1.json"), expected);
}

#[test]
fn a_save_of_format_2_opens_whole() {
    #[stored]
    #[derive(Debug, Default, PartialEq)]
    struct Unusual {
        wide: u128,
        reach: Vec2,
        grid: HashMap<IVec2, u8>,
        answers: Vec<Option<Option<bool>>>,
    }
    let expected = Unusual {
        wide: u128::MAX,
        reach: vec2(f32::INFINITY, f32::NEG_INFINITY),
        grid: [(ivec2(-1, 2), 3)].into(),
        answers: vec![Some(None), Some(Some(true)), None],
    };
    assert_eq!(load::<Unusual>("save-2.json"), expected);
}

#[test]
fn bindings_of_format_1_open_whole() {
    use Direction::*;
    let bindings = load::<Bindings<Move>>("bindings-1.json");
    let jump = [Key::Space.into(), MouseButton::Back.into(), GamepadButton::LeftTrigger.into(), Binding::WHEEL];
    let mixed = [
        Control::Motion(Up),
        Control::Motion(Down),
        Control::Stick(Stick::Right, Left),
        Control::Stick(Stick::Right, Right),
    ];
    assert_eq!(bindings.get(Move::Jump), jump);
    assert_eq!(bindings.get(Move::Walk), [Binding::keys(Key::I, Key::K, Key::J, Key::L), Binding::Vector(mixed)]);
}

#[test]
fn a_replay_of_format_1_plays_whole() {
    let test = setup(Witness::default()).without_drawing().replay(format!("{FOLDER}/run-1.replay"));
    assert_eq!(test.game().seen.join("\n") + "\n", include_str!("../fixtures/run-1.txt"));
}

#[test]
fn a_replay_of_format_2_plays_whole() {
    let test = setup(Witness::default()).without_drawing().replay(format!("{FOLDER}/run-2.replay"));
    assert_eq!(test.game().seen.join("\n") + "\n", std::fs::read_to_string(format!("{FOLDER}/run-2.txt")).unwrap());
}

#[test]
fn a_replay_of_format_3_has_the_meanings_of_keys() {
    let test = setup(Witness::default()).without_drawing().replay(format!("{FOLDER}/run-3.replay"));
    let keys = Vec::from_iter(test.game().seen.iter().filter(|line| line.starts_with("Key")).cloned());
    let expected =
        ["KeyMeaning(Y, Some(Z))", "KeyPressed(Y)", "KeyReleased(Y)", "KeyMeaning(M, None)", "KeyPressed(M)"];
    assert_eq!(keys, expected);
}

#[test]
fn a_replay_plays_the_same_however_it_was_saved_again() {
    let (folder, text) = (tempdir().unwrap(), include_str!("../fixtures/run-1.replay"));
    let play = |bytes: &[u8]| {
        let path = folder.path().join("süßer Fehler.replay");
        std::fs::write(&path, bytes).unwrap();
        setup(Witness::default()).without_drawing().replay(path).game().seen.clone()
    };
    let utf16 = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for variant in
        [text.replace('\n', "\r\n").into(), format!("\u{feff}{text}").into(), text.replace(' ', "  ").into(), utf16]
    {
        assert_eq!(play(&variant), play(text.as_bytes()));
    }
}

#[test]
fn a_tile_that_was_saved_with_no_tileset_opens() {
    #[stored]
    #[derive(Default)]
    struct Hand {
        held: Option<engine::tilemap::Tile>,
    }
    let held = load::<Hand>("save-2-tile.json").held.unwrap();
    assert_eq!((held.id(), held.class(), held.size()), (3, "door", Vec2::splat(16.0)));
    assert_eq!((&held.properties()["cost"], notes()), (&engine::tilemap::Property::Int(5), String::new()));
}
