//! Saves and data files.

use crate::{assets::load_beside, beside, idle_game};
use engine::{content::Data, prelude::*};
use std::{fs, io::Write, path::Path};

#[stored]
#[derive(Default)]
struct Save {
    things: Vec<Thing>,
}

#[stored]
struct Thing {
    name: String,
    place: Vec2,
    health: u32,
    target: Option<u32>,
}

fn thing(number: u32) -> Thing {
    let (name, place) = (format!("goblin {number}"), vec2(number as f32 * 0.37, 9.5));
    Thing { name, place, health: number % 100, target: number.is_multiple_of(3).then_some(number) }
}

pub fn time() {
    for count in [20, 20_000] {
        let (save, game) = (Save { things: (0..count).map(thing).collect() }, idle_game());
        let (storage, folder) = (game.service::<Storage>(), tempfile::tempdir().unwrap());
        let (path, text) = (folder.path().join("save.json"), || serde_json::to_vec_pretty(&save).unwrap());
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&folder).unwrap();
            file.write_all(&text()).unwrap();
            file.as_file().sync_all().unwrap();
            file.persist(&path).unwrap()
        };
        let read = |path: &Path| serde_json::from_slice::<Save>(&fs::read(path).unwrap()).unwrap();
        beside(&format!("saving {count} things"), "serde_json", write, || storage.save("slot", &save).unwrap());
        let load = || storage.load::<Save>("slot").unwrap().unwrap();
        beside(&format!("loading {count} things"), "serde_json", || read(&path), load);
        load_beside::<Data<Save>, _>(&format!("a data file of {count} things"), "json", &text(), "serde_json", read);
    }
}
