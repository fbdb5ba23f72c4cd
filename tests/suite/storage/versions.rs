//! Each `#[stored]` type has its own version, wherever it lies.

use super::*;
use std::{collections::HashMap, fmt::Debug, marker::PhantomData};

mod first {
    use crate::support::*;

    #[stored]
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Purse {
        pub coins: u32,
    }
}

mod second {
    use crate::support::*;

    /// It has the same field, in hundredths.
    #[stored(version = 2, migrate = from_first)]
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Purse {
        pub coins: u32,
    }

    fn from_first(old: &super::OldValue) -> engine::Result<Purse> {
        Ok(Purse { coins: old.read::<Purse>()?.coins * 100 })
    }
}

const FIVE: first::Purse = first::Purse { coins: 5 };
const FIVE_HUNDRED: second::Purse = second::Purse { coins: 500 };

#[stored]
#[derive(Debug, PartialEq)]
struct Holder<T> {
    held: Option<T>,
}

impl<T> Default for Holder<T> {
    fn default() -> Self {
        Self { held: None }
    }
}

/// The old value becomes the new one, once, and the older game then refuses the file.
#[track_caller]
fn assert_migrates<Old: Debug, New: Debug + PartialEq>(old: Old, new: New)
where
    Holder<Old>: Stored,
    Holder<New>: Stored,
{
    let test = setup(Empty).without_drawing().start();
    let storage = test.service::<Storage>();
    storage.save("a", &Holder { held: Some(old) }).unwrap();
    let expected = Holder { held: Some(new) };
    for _ in 0..2 {
        let loaded: Holder<New> = storage.load("a").unwrap().unwrap();
        assert_eq!(loaded, expected);
        storage.save("a", &loaded).unwrap();
    }
    assert_eq!(storage.backups("a").len(), 1);
    assert_eq!(notes(), "");
    assert!(storage.load::<Holder<Old>>("a").is_err());
}

#[test]
fn its_version_is_read_from_a_file_whose_numbers_all_have_a_point() {
    let test = setup(Empty).without_drawing().start();
    let storage = test.service::<Storage>();
    storage.save("a", &Holder { held: Some(FIVE_HUNDRED) }).unwrap();
    let file = storage.folder().join("a.json");
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(text.contains("\"$version\": 2,"), "{text}");
    std::fs::write(file, text.replace(": 2,", ": 2.0,")).unwrap();
    assert_eq!(storage.load("a").unwrap(), Some(Holder { held: Some(FIVE_HUNDRED) }));
}

#[test]
fn it_migrates_in_every_container() {
    assert_migrates(FIVE, FIVE_HUNDRED);
    assert_migrates(Box::new(FIVE), Box::new(FIVE_HUNDRED));
    assert_migrates(vec![None, Some(FIVE)], vec![None, Some(FIVE_HUNDRED)]);
    assert_migrates((1, [FIVE; 2]), (1, [FIVE_HUNDRED; 2]));
    assert_migrates(HashMap::from([(3, FIVE)]), HashMap::from([(3, FIVE_HUNDRED)]));
    assert_migrates(HashMap::from([(FIVE, 3)]), HashMap::from([(FIVE_HUNDRED, 3)]));
    assert_migrates(Err::<u8, _>(FIVE), Err::<u8, _>(FIVE_HUNDRED));
}

#[test]
fn a_save_of_format_3_opens_whole() {
    let test = holding(include_str!("../../fixtures/save-3.json"));
    let loaded = test.service::<Storage>().load("a").unwrap();
    assert_eq!(loaded, Some(Holder { held: Some((FIVE_HUNDRED, HashMap::from([(FIVE_HUNDRED, 3_u8)]))) }));
}

#[test]
fn it_migrates_where_serde_copies_it_first() {
    #[stored]
    #[derive(Debug, PartialEq)]
    struct Flat<T> {
        name: u8,
        #[serde(flatten)]
        purse: T,
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    #[serde(tag = "kind")]
    enum Tagged<T> {
        Inside { purse: T },
        Beside(T),
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    #[serde(tag = "kind", content = "with")]
    enum Adjacent<T> {
        Has(T),
    }
    #[stored]
    #[derive(Debug, PartialEq)]
    #[serde(untagged)]
    enum Untagged<T> {
        Count(u8),
        Has(T),
    }
    assert_migrates(Flat { name: 1, purse: FIVE }, Flat { name: 1, purse: FIVE_HUNDRED });
    assert_migrates(Tagged::Inside { purse: FIVE }, Tagged::Inside { purse: FIVE_HUNDRED });
    assert_migrates(Tagged::Beside(FIVE), Tagged::Beside(FIVE_HUNDRED));
    assert_migrates(Adjacent::Has(FIVE), Adjacent::Has(FIVE_HUNDRED));
    assert_migrates(Untagged::Has(FIVE), Untagged::Has(FIVE_HUNDRED));
}

#[test]
fn a_number_an_enum_and_a_generic_type_migrate_also_as_keys() {
    #[stored(version = 2, migrate = doubled)]
    #[derive(Debug, PartialEq, Eq, Hash)]
    struct Id(u128);
    fn doubled(old: &OldValue) -> engine::Result<Id> {
        Ok(Id(old.read::<u128>()? * 2))
    }
    #[stored(version = 2, migrate = from_name)]
    #[derive(Debug, PartialEq, Eq, Hash)]
    enum Tool {
        Axe { edge: u8 },
    }
    fn from_name(old: &OldValue) -> engine::Result<Tool> {
        Ok(Tool::Axe { edge: old.read::<String>()?.len() as u8 })
    }
    struct NotStored;
    #[stored(version = 2, migrate = from_one)]
    #[derive(Debug, PartialEq)]
    struct Several<T: engine::serde::de::DeserializeOwned, Kind> {
        #[serde(bound(deserialize = ""))]
        all: Vec<T>,
        kind: PhantomData<Kind>,
    }
    fn from_one<T: engine::serde::de::DeserializeOwned, Kind>(old: &OldValue) -> engine::Result<Several<T, Kind>> {
        Ok(Several { all: vec![old.read()?], kind: PhantomData })
    }
    assert_migrates(1_u128 << 100, Id(1 << 101));
    assert_migrates(HashMap::from([(4_u8, true)]), HashMap::from([(Id(8), true)]));
    assert_migrates(HashMap::from([(String::from("axe"), 1)]), HashMap::from([(Tool::Axe { edge: 3 }, 1)]));
    assert_migrates(7_u8, Several::<u8, fn(NotStored)> { all: vec![7], kind: PhantomData });
}

#[test]
fn a_newtype_and_the_type_inside_it_each_keep_their_own_version() {
    #[stored]
    #[derive(Debug, Default)]
    struct OldBank(second::Purse);
    #[stored(version = 2, migrate = with_interest)]
    #[derive(Debug, Default, PartialEq)]
    struct Bank(second::Purse);
    fn with_interest(old: &OldValue) -> engine::Result<Bank> {
        Ok(Bank(second::Purse { coins: old.read::<OldBank>()?.0.coins + 1 }))
    }
    let expected = || Bank(second::Purse { coins: 501 });
    assert_migrates(OldBank(FIVE_HUNDRED), expected());
    assert_migrates(FIVE, expected());

    let test = start(Empty);
    let storage = test.service::<Storage>();
    storage.save("a", &OldBank(FIVE_HUNDRED)).unwrap();
    for _ in 0..2 {
        assert_eq!(storage.load("a").unwrap(), Some(expected()));
        storage.save("a", &expected()).unwrap();
    }
}

#[test]
fn a_part_from_a_newer_game_is_an_error_that_says_so() {
    #[stored]
    #[derive(Debug, Default)]
    #[serde(tag = "kind")]
    enum Tagged {
        #[default]
        Nothing,
        Has {
            purse: Optional,
        },
    }
    #[stored]
    #[derive(Debug, Default)]
    struct Optional {
        _coins: Option<u32>,
    }
    const NEWER: &str = r#"{"$type": "Purse", "$version": 3, "$value": {"coins": 5}}"#;
    let held = format!(r#"{{"held": {NEWER}}}"#);
    for error in [
        loaded::<Holder<second::Purse>>(&held).unwrap_err(),
        loaded::<Holder<first::Purse>>(&held).unwrap_err(),
        loaded::<Holder<u32>>(&held).unwrap_err(),
        loaded::<Tagged>(&format!(r#"{{"kind": "Has", "purse": {NEWER}}}"#)).unwrap_err(),
    ] {
        assert_mentions(error, &["a.json", "a newer version of the game wrote it"]);
    }
}

#[test]
fn a_migration_that_fails_or_panics_names_its_place_and_leaves_the_file() {
    #[stored(version = 2, migrate = broken)]
    #[derive(Debug)]
    struct Pet;
    fn broken(old: &OldValue) -> engine::Result<Pet> {
        assert!(old.read::<bool>()?, "a bug");
        Ok(Pet)
    }
    for (data, cause) in [("7", "invalid type"), ("false", "a bug")] {
        let error = loaded::<Holder<Vec<Pet>>>(&format!(r#"{{"held": [true, {data}]}}"#)).unwrap_err();
        assert_mentions(error, &["a.json", "held[1]", "migrating `Pet` from version 1", cause]);
    }
}

/// Formats 1 and 2 have no version inside a value, even from a game whose type had one.
#[test]
fn an_unmarked_value_that_fits_the_type_and_not_its_migration_is_not_migrated_again() {
    #[stored(version = 2, migrate = from_first)]
    #[derive(Debug, PartialEq)]
    struct Purse {
        coins: u32,
        gems: u32,
    }
    fn from_first(old: &OldValue) -> engine::Result<Purse> {
        Ok(Purse { coins: old.read::<first::Purse>()?.coins * 100, gems: 1 })
    }
    let both = loaded::<Holder<[Purse; 2]>>(r#"{"held": [{"coins": 5}, {"coins": 500, "gems": 9}]}"#).unwrap();
    assert_eq!(both.held.unwrap(), [Purse { coins: 500, gems: 1 }, Purse { coins: 500, gems: 9 }]);
}

#[test]
fn it_gains_fields_like_any_other_and_its_default_is_not_migrated() {
    #[stored(version = 2)]
    #[derive(Debug, PartialEq)]
    struct Shop {
        name: String,
        till: second::Purse,
    }
    impl Default for Shop {
        fn default() -> Self {
            Self { name: "mine".into(), till: FIVE_HUNDRED }
        }
    }
    for data in ["{}", r#"{"$version": 2, "$value": {}}"#] {
        assert_eq!(loaded::<Holder<Shop>>(&format!(r#"{{"held": {data}}}"#)).unwrap().held, Some(Shop::default()));
    }
    assert_eq!(loaded::<Shop>("{}").unwrap(), Shop::default());
}

#[test]
fn a_format_of_the_games_own_sees_the_plain_value() {
    assert_eq!(toml::to_string(&FIVE_HUNDRED).unwrap(), "coins = 500\n");
    assert_eq!(toml::from_str(" coins = 500"), Ok(FIVE_HUNDRED));
}
