//! A game outside cargo's folders, among variables that are meant for other programs.

use super::*;
use std::{fs, process::Command};

struct Shipped {
    folder: TempDir,
    program: PathBuf,
}

impl Shipped {
    fn new() -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let program = install_probe(folder.path());
        Self { folder, program }
    }

    fn offscreen(&self) -> Command {
        let mut probe = command(&self.program, self.folder.path());
        probe.current_dir(&self.folder).envs([("ENGINE_OFFSCREEN", "1"), ("ENGINE_FRAMES", "2")]);
        probe
    }
}

#[test]
fn a_variable_that_does_not_fit_is_ignored_with_a_warning() {
    let shipped = Shipped::new();
    let notes = shipped.folder.path().join("notes.txt");
    fs::write(&notes, "precious").unwrap();
    for (name, value) in [
        ("ENGINE_LOG", "verbose"),
        ("ENGINE_SEED", "random"),
        ("ENGINE_LIST", "v8,spidermonkey"),
        ("ENGINE_SCREENSHOT", "jpeg"),
        ("ENGINE_RECORD", "true"),
        ("ENGINE_RECORD", "notes.txt"),
        ("ENGINE_REPLAY", "always"),
        ("ENGINE_REPLAY", "notes.txt"),
        ("ENGINE_DATA_FOLDER", "notes.txt"),
    ] {
        let output = Process::start(shipped.offscreen().env(name, value)).succeed();
        assert_mentions(output, &[&format!("warning: {name} is {value:?}, and is ignored"), "unloaded"]);
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "precious");
    assert!(!shipped.folder.path().join("true").exists());
}

#[test]
fn another_programs_engine_live_does_not_turn_an_error_into_a_wait_for_the_next_build() {
    let shipped = Shipped::new();
    let mut probe = shipped.offscreen();
    let (status, output) = Process::start(probe.envs([("ENGINE_LIVE", "1"), ("PROBE_FAIL", "1")])).finish();
    assert_eq!(status.code(), Some(1), "{output}");
}

#[test]
fn it_still_records_and_replays_and_a_replay_that_fails_writes_no_log() {
    let shipped = Shipped::new();
    Process::start(shipped.offscreen().env("ENGINE_RECORD", "bug.replay")).succeed();
    let mut replay = shipped.offscreen();
    replay.env_remove("ENGINE_FRAMES").envs([("ENGINE_REPLAY", "bug.replay"), ("ENGINE_DATA_FOLDER", "saves")]);
    assert!(!Process::start(&mut replay).succeed().contains("ignored"));
    assert_mentions(Process::start(replay.env("PROBE_FAIL", "1")).finish().1, &["out of cheese"]);
    assert!(!shipped.folder.path().join("saves").exists());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn an_error_from_before_the_window_opens_is_kept_and_shown() {
    let desktop = Desktop::start();
    let shipped = Shipped::new();
    let mut probe = desktop.command(&shipped.program);
    probe.env("PROBE_BAD_OPTION", "1").env("ENGINE_DATA_FOLDER", shipped.folder.path());
    assert!(!Process::start(&mut probe).finish().0.success());
    assert_mentions(fs::read_to_string(shipped.folder.path().join("error.log")).unwrap(), &["`update_rate`"]);
    wait_until("the dialog is shown", || desktop.run("wmctrl -l").contains("Probe").then_some(()));
}
