mod assets;
mod backups;
mod bindings;
mod memory;
mod new_fields;
mod preferences;
mod values;
mod versions;

use crate::support::*;
use engine::storage::{OldValue, Stored};
use std::{collections::BTreeMap, fs};

#[stored]
#[derive(Debug, PartialEq)]
struct Save {
    name: String,
    seed: u64,
    bag: Vec<Option<u8>>,
    doors: BTreeMap<u32, bool>,
    place: Place,
}

#[stored]
#[derive(Debug, PartialEq)]
struct Place {
    at: Vec2,
    floor: i8,
}

impl Default for Save {
    fn default() -> Self {
        Self {
            name: "Zoë".into(),
            seed: u64::MAX,
            bag: vec![None, Some(3)],
            doors: [(7, true)].into(),
            place: Place { at: vec2(0.1, 2.0), floor: -2 },
        }
    }
}

/// A game whose slot "a" holds these bytes.
fn holding(bytes: impl AsRef<[u8]>) -> TestGame<Empty> {
    let test = setup(Empty).without_drawing().start();
    fs::write(test.service::<Storage>().folder().join("a.json"), bytes).unwrap();
    test
}

/// What a slot with this data gives.
fn loaded<T: Stored + Default>(data: &str) -> engine::Result<T> {
    holding(format!(r#"{{"data": {data}}}"#)).service::<Storage>().load("a").map(Option::unwrap)
}

fn files(storage: &Storage) -> Vec<(String, String)> {
    let entries = fs::read_dir(storage.folder()).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap()))
        .collect();
    files.sort();
    files
}

#[test]
fn a_value_comes_back_whole_and_slots_can_be_listed_and_emptied() {
    let test = start(Empty);
    let storage = test.service::<Storage>();
    ["slot 2", "Spielstand-ü"]
        .iter()
        .for_each(|slot| storage.save(slot, &Save { seed: 5, ..Save::default() }).unwrap());
    assert_eq!(storage.load("slot 2").unwrap(), Some(Save { seed: 5, ..Save::default() }));
    assert_eq!((storage.slots(), files(&storage).len()), (vec!["Spielstand-ü".into(), "slot 2".into()], 2));
    (0..2).for_each(|_| storage.delete("slot 2").unwrap());
    assert_eq!(storage.load::<Save>("slot 2").unwrap(), None);
}

#[test]
fn a_file_of_the_first_format_opens() {
    let data = r#"{"name": "Zoë", "seed": 18446744073709551615, "bag": [null, 3], "doors": {"7": true}, "place": {"at": [0.1, 2.0], "floor": -2}}"#;
    let test = holding(format!(r#"{{"format": 1, "version": 1, "data": {data}}}"#));
    assert_eq!((test.service::<Storage>().load("a").unwrap(), notes()), (Some(Save::default()), String::new()));
}

#[test]
fn a_file_that_a_person_edited_loads() {
    let text = "\u{feff}{\r\n // mine\r\n \"data\": {\"Name\": \"Émile\", \"doors\": {}, \"cheat\": 1, \"place\": {\"floor\": 9,},},\r\n}";
    let expected = Save {
        name: "Émile".into(),
        doors: [].into(),
        place: Place { at: vec2(0.1, 2.0), floor: 9 },
        ..Save::default()
    };
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(holding(bytes).service::<Storage>().load("a").unwrap().as_ref(), Some(&expected));
        assert_mentions(notes(), &["WARN", "a.json", "[\"cheat\"]"]);
    }
}

#[test]
fn a_damaged_file_is_set_aside_reported_and_never_overwritten() {
    let test = holding("{\"seed\": 5}");
    let storage = test.service::<Storage>();
    assert_mentions(
        storage.load::<Save>("a").unwrap_err(),
        &["a.json is damaged: missing field `data`", "a.damaged-1.json"],
    );
    fs::write(storage.folder().join("a.json"), "{\"data\": {\"na").unwrap();
    storage.save("a", &Save::default()).unwrap();
    assert_mentions(notes(), &["WARN", "was damaged", "a.damaged-2.json"]);
    let files = files(&storage);
    assert_eq!((&*files[0].1, &*files[1].1, storage.slots()), ("{\"seed\": 5}", "{\"data\": {\"na", vec!["a".into()]));
}

#[stored(version = 2, migrate = from_first)]
#[derive(Debug, Default, PartialEq)]
struct Second {
    depth: u8,
}

fn from_first(old: &OldValue) -> engine::Result<Second> {
    Ok(Second { depth: old.read::<Save>()?.place.floor.unsigned_abs() * old.version() as u8 })
}

#[test]
fn a_file_whose_migration_failed_outlasts_the_next_save() {
    const OLD: &str = r#"{"version": 1, "data": "not what the migration expects"}"#;
    let test = start(Empty);
    let storage = test.service::<Storage>();
    std::fs::write(storage.folder().join("a.json"), OLD).unwrap();
    storage.save("a", &storage.load_or_default::<Second>("a")).unwrap();
    assert_mentions(notes(), &["a.json", "migrating `Second` from version 1"]);
    assert_eq!(std::fs::read_to_string(storage.folder().join("a.version-1.json")).unwrap(), OLD);
    assert_eq!(storage.slots(), ["a"]);
}

#[test]
fn an_older_version_is_migrated_and_a_newer_one_is_left_alone() {
    let test = start(Empty);
    let storage = test.service::<Storage>();
    storage.save("a", &Save::default()).unwrap();
    assert_eq!(storage.load("a").unwrap(), Some(Second { depth: 2 }));
    storage.save("a", &Second { depth: 9 }).unwrap();
    assert_mentions(storage.load::<Save>("a").unwrap_err(), &["a.json", "newer version"]);
    assert_eq!(storage.load("a").unwrap(), Some(Second { depth: 9 }));
}

#[test]
fn what_would_not_load_again_or_would_leave_the_folder_is_refused() {
    let test = start(Empty);
    let storage = test.service::<Storage>();
    assert_mentions(storage.save("a", &Place { at: Vec2::NAN, floor: 0 }).unwrap_err(), &["a.json", "NaN"]);
    for slot in ["../a", "/etc/a", "a\\b", "", ".", "nul", "a.b", "a\0", &"a".repeat(101)] {
        assert_mentions(storage.save(slot, &Save::default()).unwrap_err(), &["cannot name a slot"]);
        assert!(storage.load::<Save>(slot).is_err() && storage.delete(slot).is_err());
    }
    assert_eq!(files(&storage), []);
}

#[test]
fn whole_numbers_may_have_a_point_and_a_decimal_comma_is_named() {
    #[stored]
    #[derive(Debug, Default, PartialEq)]
    struct Tally {
        lives: u8,
        scores: Vec<i32>,
        volume: f32,
    }
    let test = setup(Empty).without_drawing().start();
    let load = |data: &str| {
        let storage = test.service::<Storage>();
        std::fs::write(
            storage.folder().join("süß 1.json"),
            format!(r#"{{"format": 1.0, "version": 1.0, "data": {data}}}"#),
        )
        .unwrap();
        storage.load::<Tally>("süß 1")
    };
    let scores = "-2.0, 1e2, ".repeat(2000);
    let expected = Tally { lives: 3, scores: [-2, 100].repeat(2000), volume: 1.0 };
    assert_eq!(load(&format!(r#"{{"lives": 3.0, "scores": [{scores}], "volume": 1}}"#)).unwrap(), Some(expected));
    assert_mentions(load(r#"{"lives": 3.5}"#).unwrap_err(), &["lives", "3.5"]);
    assert_mentions(load(r#"{"volume": 0,5}"#).unwrap_err(), &["line 1", "with a point"]);
}

#[test]
fn a_file_that_is_not_utf_8_is_named_and_stays() {
    const BYTES: &[u8] = b"{\"data\": {\"name\": \"Zo\xeb\x92s \x80\"}}";
    let test = holding(BYTES);
    let storage = test.service::<Storage>();
    assert_mentions(storage.load::<Save>("a").unwrap_err(), &["a.json", "UTF-8"]);
    assert_eq!(fs::read(storage.folder().join("a.json")).unwrap(), BYTES);
    storage.save("a", &Save::default()).unwrap();
    assert_eq!(fs::read(storage.folder().join("a.not-loaded-1.json")).unwrap(), BYTES);
}

#[test]
fn a_file_that_ends_inside_a_letter_is_damaged_and_does_not_block_its_slot() {
    let test = holding(b"{\"data\": {\"name\": \"Zo\xc3");
    let storage = test.service::<Storage>();
    assert_mentions(storage.load::<Save>("a").unwrap_err(), &["a.damaged-1.json"]);
    storage.save("a", &Save::default()).unwrap();
}

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Key::Space)]
    Jump,
    #[bind(Key::F)]
    Fire,
}

#[stored]
#[derive(Default)]
struct Settings {
    keys: Option<Bindings<Action>>,
}

#[test]
fn bindings_of_a_newer_format_stay_alone_or_inside_another_value() {
    fn check<T: Stored + Default>(data: &str) {
        let text = format!(r#"{{"data": {data}}}"#);
        let test = holding(&text);
        let storage = test.service::<Storage>();
        assert_mentions(storage.load::<T>("a").err().unwrap(), &["a.json", "newer format 2", "update the game"]);
        assert_eq!(files(&storage), [("a.json".into(), text)]);
    }
    const NEWER: &str = r#"{"format": 2, "actions": {"Jump": {"chord": ["A", "B"]}}}"#;
    check::<Bindings<Action>>(NEWER);
    check::<Settings>(&format!(r#"{{"keys": {NEWER}}}"#));
}

#[test]
fn a_misspelt_control_costs_that_binding_alone_and_is_written_back() {
    let test = holding(r#"{"data": {"actions": {"Jump": ["Spcae", "J"], "Fire": ["Contrl"]}}}"#);
    let storage = test.service::<Storage>();
    let bindings: Bindings<Action> = storage.load("a").unwrap().unwrap();
    assert_mentions(notes(), &["WARN", "a.json", "\"Spcae\"", "\"Contrl\""]);
    assert_eq!([bindings.get(Action::Jump), bindings.get(Action::Fire)], [[Key::J.into()], [Key::F.into()]]);
    storage.save("a", &bindings).unwrap();
    assert_mentions(&files(&storage)[0].1, &["Spcae", "Contrl"]);
    assert_eq!(notes(), "");
}
