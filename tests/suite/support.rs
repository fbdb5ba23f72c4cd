use engine::testing::TestSetup;
pub use engine::{ErrorKind, prelude::*, testing::TestGame};
pub use engine_tests::*;
pub use std::time::Duration;

pub fn setup<G: Game>(game: G) -> TestSetup<G> {
    TestGame::setup(game).options(small())
}

/// It also captures the log, which cannot be done once a game has started.
pub fn small() -> Options {
    capture_log();
    Options::new().size((64, 64))
}

#[track_caller]
pub fn start<G: Game>(game: G) -> TestGame<G> {
    setup(game).start()
}

#[track_caller]
pub fn start_error<G: Game>(game: G) -> engine::Error {
    setup(game).try_start().expect_err("the game started")
}

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}

/// A game with nothing of its own.
#[game]
pub struct Empty;

/// An empty game whose assets are in `folder`.
pub fn with_assets(folder: &std::path::Path) -> TestGame<Empty> {
    setup(Empty).services(|services| _ = services.add(Content::in_folder(folder))).start()
}

/// Whether temporary folders find a file by any letter case, as they usually do on Windows and macOS.
pub fn files_ignore_case() -> bool {
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("a"), "").unwrap();
    folder.path().join("A").exists()
}

/// Runs a tool in a folder, and gives what it printed.
#[track_caller]
pub fn tool(folder: &std::path::Path, program: &str, arguments: &[&str]) -> Vec<u8> {
    let output =
        command(program, folder).current_dir(folder).env("QT_QPA_PLATFORM", "offscreen").args(arguments).output();
    let output = output.unwrap_or_else(|cause| panic!("cannot run {program} ({cause}); tests/run installs it"));
    assert!(output.status.success(), "{program} {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
