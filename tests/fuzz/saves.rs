//! The one reader of saves, preferences, bindings and data files, with types that take each of its paths.

use crate::{Action, Subject, start};
use engine::{content::Data, kit::Preferences, prelude::*, storage::OldValue, testing::TestGame};
use std::{collections::BTreeMap, fs, path::Path};

#[stored]
#[derive(Default, Debug, PartialEq)]
enum Mode {
    #[default]
    Easy,
    Custom {
        lives: u8,
    },
    Pair(Vec2, i128),
}

#[stored(version = 3, migrate = from_earlier)]
#[derive(Default, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Purse(u32);

fn from_earlier(old: &OldValue) -> engine::Result<Purse> {
    Ok(Purse(old.read::<u16>()?.into()))
}

#[stored]
#[derive(Debug, PartialEq)]
#[serde(tag = "kind")]
enum Quest {
    Fetch { pay: Purse, steps: Vec<Quest> },
    Wait(Extra),
}

#[stored]
#[derive(Default, Debug, PartialEq)]
struct Extra {
    reach: f64,
    answer: Option<Option<bool>>,
    grid: BTreeMap<(i8, i8), u8>,
}

#[stored]
#[derive(Default, Debug, PartialEq)]
struct Plain {
    name: String,
    levels: Vec<u32>,
    place: Vec2,
    mode: Mode,
    flags: BTreeMap<String, Option<bool>>,
    purses: BTreeMap<Purse, Purse>,
    quests: Vec<Quest>,
    #[serde(flatten)]
    extra: Extra,
}

#[stored(version = 2)]
#[derive(Default)]
pub struct Save {
    #[serde(flatten)]
    plain: Plain,
    inner: Plain,
    bindings: Bindings<Action>,
    picture: Option<Texture>,
}

fn has_file_with(folder: &Path, bytes: &[u8]) -> bool {
    fs::read_dir(folder).unwrap().any(|file| fs::read(file.unwrap().path()).unwrap() == bytes)
}

/// The input `seed` writes a file of the present format into the corpus.
pub fn save(bytes: &[u8]) {
    let game = start();
    let storage = game.service::<Storage>();
    if bytes == b"seed" {
        let extra = || Extra { reach: f64::INFINITY, answer: Some(None), grid: [((1, 2), 3)].into() };
        let quests = vec![Quest::Fetch { pay: Purse(5), steps: vec![Quest::Wait(extra())] }];
        let purses = [(Purse(1), Purse(2))].into();
        let inner = Plain { mode: Mode::Pair(Vec2::X, i128::MIN), purses, quests, extra: extra(), ..Plain::default() };
        let picture = Some(Texture::new(Image::new((1, 1), Color::RED).unwrap()));
        storage.save("slot", &Save { inner, picture, ..Save::default() }).unwrap();
        let text = fs::read_to_string(storage.folder().join("slot.json")).unwrap();
        return fs::write("target/corpus/save/present", text.replace([' ', '\n'], "")).unwrap();
    }
    fs::write(storage.folder().join("slot.json"), bytes).unwrap();
    let Ok(Some(save)) = storage.load::<Save>("slot") else {
        storage.save("slot", &Save::default()).expect("the slot is blocked");
        return assert!(has_file_with(storage.folder(), bytes), "the file was lost");
    };
    if storage.save("slot", &save).is_ok() {
        let again = storage.load::<Save>("slot").unwrap().unwrap();
        assert_eq!(again.bindings.get(Action::Walk), save.bindings.get(Action::Walk));
        assert_eq!(again.plain, save.plain);
        assert_eq!(again.inner, save.inner);
    }
}

/// The same bytes as the preferences and as the bindings.
pub fn preferences(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    for name in ["preferences.json", "controls.json"] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let add = |services: &mut Services| _ = services.add(Preferences::new().with_bindings::<Action>("controls"));
    let setup = TestGame::setup(Subject).options(Options::new().data_folder(folder.path()));
    let mut game = setup.services(add).without_drawing().start();
    game.service::<Audio>().set_volume(0.123);
    game.service_mut::<Bindings<Action>>().set(Action::Jump, [Key::F24]);
    game.step();
    assert!(fs::read_to_string(folder.path().join("preferences.json")).unwrap().contains("0.123"));
}

pub fn data(bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let content = Content::in_folder(folder.path());
    for name in ["a.json", "a.toml"] {
        fs::write(folder.path().join(name), bytes).unwrap();
        let _ = content.load::<Data<Plain>>(name);
    }
}
