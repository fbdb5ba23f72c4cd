//! The files that released games wrote.

use crate::{TempDir, tempdir};
use engine::{
    hooks::{ServiceHooks, Update},
    prelude::*,
    testing::TestGame,
};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The path of a file or folder under `tests/fixtures`.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)
}

/// A save folder with copies of the files in a folder of fixtures, since a game may write to them.
pub fn copy_of_fixtures(folder: &str) -> TempDir {
    let copy = tempdir().unwrap();
    for entry in fs::read_dir(fixture(folder)).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
    }
    copy
}

/// Describes a game's state in one line.
pub type Describe = fn(&Context) -> engine::Result<String>;

/// Notes the game's state twice a second.
struct Tracer {
    describe: Describe,
    steps: u32,
    lines: Vec<String>,
}

impl Service for Tracer {
    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.on(Update, Self::update);
    }
}

impl Tracer {
    fn update(&mut self, cx: &Context) -> engine::Result {
        self.steps += 1;
        if self.steps.is_multiple_of(30) {
            self.lines.push(format!("step {}: {}", self.steps, (self.describe)(cx)?));
        }
        Ok(())
    }
}

/// Plays `tests/released/replays/NAME.replay`, and compares the game's states with those that the release printed.
#[track_caller]
pub fn assert_replays_as_released(game: impl Game, name: &str, describe: Describe) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("released/replays").join(name);
    let tracer = Tracer { describe, steps: 0, lines: Vec::new() };
    let setup = TestGame::setup(game).services(|services| _ = services.add(tracer));
    let test = setup.without_drawing().replay(path.with_extension("replay"));

    let state = describe(test.cx()).unwrap();
    let components = test.cx().all_handles().len();
    let random = test.service::<Random>().u64();
    let mut lines = test.service::<Tracer>().lines.clone();
    lines.push(format!("end: {state}; {components} components; next random number {random}"));

    let released = fs::read_to_string(path.with_extension("txt")).unwrap();
    for (line, released_line) in lines.iter().zip(released.lines()) {
        assert_eq!(line, released_line);
    }
    assert_eq!(lines.len(), released.lines().count());
}
