//! A game's tests leave the player's files alone.

use crate::support::*;
use engine::links::Links;
use std::{fs, path::Path};

#[stored]
struct Best(u32);

/// Its paths are relative to the folder that the test runs in.
#[game(id = "homely", scheme = "homely", data_folder = "saves", record = "last.replay", screenshot = "last.png")]
struct Homely;

#[hooks]
impl Homely {
    fn initialize(&self, storage: &Storage, links: &Links) -> engine::Result {
        links.register()?;
        storage.save("best", &Best(1))
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().display().to_string()).collect()
}

#[test]
fn a_test_writes_only_to_a_folder_that_it_passes_itself() {
    let home = tempdir().unwrap();
    let Some(mut again) = this_test_again("a_test_writes_only_to_a_folder", home.path()) else {
        let briefly = || small().offscreen(true).frames(1);
        start(Homely).step();
        Homely.run_with(briefly()).unwrap();
        Homely.run_with(briefly().data_folder("passed/run")).unwrap();
        setup(Homely).options(small().data_folder("passed/test")).start();
        return;
    };
    // The driver would keep its shaders in the home folder.
    again.current_dir(home.path()).env("MESA_SHADER_CACHE_DISABLE", "true");
    Process::start(&mut again).succeed();
    Process::start(again.env("ENGINE_DATA_FOLDER", "from the environment")).succeed();
    assert_eq!(names_in(home.path()), ["passed"]);
    for folder in ["passed/run", "passed/test"] {
        assert!(home.path().join(folder).join("best.json").is_file(), "{folder}");
    }
}
