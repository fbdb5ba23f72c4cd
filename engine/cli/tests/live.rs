//! `cargo engine live` in a real window, on a copy of Asteroids whose source is edited meanwhile.
#![cfg(target_os = "linux")]

use engine::prelude::*;
use engine_tests::{Desktop, Process, count_pixels, wait_until};
use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

/// Prints the state at each restore, and before each step. A script counts the steps.
const WITNESS: &str = r#"
#[startup]
#[derive(Default)]
struct Witness(u32);

#[hooks]
impl Witness {
    fn initialize(&self, cx: &Context) {
        engine::scripts::StartScripts::start(cx, Self::count());
    }

    #[script]
    async fn count(&mut self) {
        for step in 1.. {
            self.0 = step;
            engine::scripts::steps(1).await;
        }
    }

    #[event]
    fn tell(&self, _: &engine::BeforeStep, cx: &Context, score: &Score) {
        let rocks = Vec::from_iter(cx.components::<Rock>().map(|rock| rock.body.position));
        println!("state: {} {} {rocks:?} in {}", self.0, score.points, std::process::id());
    }

    fn restored(&self) {
        println!("restored: {}", self.0);
    }
}
"#;

/// The project with one more member. Its other packages keep their relative paths, so their builds are reused.
fn copy_of_asteroids(project: &Path) -> PathBuf {
    let workspace = Path::new(env!("CARGO_TARGET_TMPDIR")).join("live");
    let (game, original) = (workspace.join("edited"), project.join("examples/asteroids"));
    let _ = fs::remove_dir_all(&workspace);
    fs::create_dir_all(game.join("src")).unwrap();
    for name in ["engine", "engine-macros", "examples", "tests", "benches"] {
        symlink(project.join(name), workspace.join(name)).unwrap();
    }
    symlink(original.join("assets"), game.join("assets")).unwrap();
    let copy = |from: PathBuf, to: PathBuf, edit: &dyn Fn(String) -> String| {
        fs::write(to, edit(fs::read_to_string(from).unwrap())).unwrap();
    };
    copy(project.join("Cargo.lock"), workspace.join("Cargo.lock"), &|text| text);
    copy(project.join("Cargo.toml"), workspace.join("Cargo.toml"), &|text| {
        text.replace("members = [", "members = ['edited', ")
    });
    copy(original.join("Cargo.toml"), game.join("Cargo.toml"), &|text| {
        text.replace(r#""asteroids""#, "'edited'").replace("../plugins", "../examples/plugins")
    });
    for name in fs::read_dir(original.join("src")).unwrap().map(|entry| entry.unwrap().file_name()) {
        let more = if name == "lib.rs" { WITNESS } else { "" };
        copy(original.join("src").join(&name), game.join("src").join(name), &|text| {
            text.replace("use asteroids::", "use edited::") + more
        });
    }
    game
}

struct Live {
    tool: Process,
    desktop: Desktop,
    game: PathBuf,
}

impl Live {
    fn start() -> Self {
        let (desktop, project) = (Desktop::start(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
        let game = copy_of_asteroids(&project.canonicalize().unwrap());
        // With `--examples`, of which there are none, dependencies get the features that the tests were built with.
        let target = &format!("--target-dir={}", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap().display());
        let options = ["--offline", "--workspace", "--all-features", "--examples", "--bin", "edited", target];
        let in_workspace = |program| {
            let mut command = desktop.command(program);
            let real_home = |name| std::env::home_dir().unwrap().join(name);
            for (variable, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
                command.env(variable, std::env::var_os(variable).map_or(real_home(folder), Into::into));
            }
            command.current_dir(&game);
            command
        };
        // However long a first build takes.
        assert!(in_workspace(env!("CARGO")).arg("build").args(options).status().unwrap().success());
        let tool = Process::start(in_workspace(env!("CARGO_BIN_EXE_cargo-engine")).arg("live").args(options));
        Self { tool, desktop, game }
    }

    fn edit(&self, file: &str, changes: &[(&str, &str)]) {
        let path = self.game.join("src").join(file);
        let change = |text: String, &(from, to): &(&str, &str)| {
            Some(text.replacen(from, to, 1)).filter(|it| *it != text).expect(from)
        };
        fs::write(&path, changes.iter().fold(fs::read_to_string(&path).unwrap(), change)).unwrap();
    }

    /// The state before the next step, and the game's process.
    fn next_state(&mut self) -> (String, String) {
        let line = self.tool.expect("state: ");
        line.split_once(" in ").map(|(state, process)| (state.into(), process.into())).unwrap()
    }

    fn window_of(&self, process: &str) -> String {
        self.desktop.run(&format!("xdotool search --sync --onlyvisible --limit 1 --pid {process}"))
    }

    fn wait_for_error(&self, window: &str, is_shown: bool) {
        let has_bar = |picture: Image| count_pixels(&picture, |pixel| pixel == [0xff, 0x5a, 0x5f, 0xff]) > 200;
        wait_until("the window's message changes", || {
            (has_bar(self.desktop.screenshot(window)) == is_shown).then_some(())
        });
    }
}

fn step_of(state: &str) -> u32 {
    state.split(' ').next().unwrap().parse().unwrap()
}

/// Those that run in the copy's folder: the tool, the game, cargo and the compilers.
fn processes_in(folder: &Path) -> Vec<String> {
    let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let inside = all.filter(|process| fs::read_link(process.join("cwd")).is_ok_and(|cwd| cwd.starts_with(folder)));
    inside.filter_map(|process| fs::read_to_string(process.join("comm")).ok()).collect()
}

#[test]
fn a_game_goes_on_through_a_new_field_a_failed_build_and_a_panic_and_nothing_outlasts_ctrl_c() {
    let mut live = Live::start();
    let (_, first) = live.next_state();
    let window = live.window_of(&first);
    live.desktop.run(&format!("xdotool windowsize --sync {window} 640 400 windowmove --sync {window} 300 200"));
    live.tool.expect("state: 30 ");
    let geometry = |live: &Live, window: &str| {
        live.desktop.run(&format!("xdotool getwindowgeometry {window}")).replace(window, "")
    };
    let place = geometry(&live, &window);

    live.edit(
        "rock.rs",
        &[("    pace: f32,", "    pace: f32,\n    age: u32,"), ("struck: false,", "struck: false, age: 0,")],
    );
    let before = live.tool.read_through("restored: ");
    let last = before.iter().rev().find_map(|line| line.strip_prefix("state: ")).unwrap();
    let (state, second) = live.next_state();
    assert!(step_of(&state) == step_of(last) + 1 && second != first, "{last}, then {state}");
    assert_eq!(step_of(&live.next_state().0), step_of(last) + 2, "the script goes on");
    let window = live.window_of(&second);
    wait_until("the window is in its old place", || (geometry(&live, &window) == place).then_some(()));

    live.edit("rock.rs", &[("self.body.drift(time);", "self.body.drift(time);\n        self.aged += 1;")]);
    live.tool.expect("error[E0609]");
    live.wait_for_error(&window, true);
    assert_eq!(live.next_state().1, second);

    live.edit("rock.rs", &[("self.aged += 1;", "self.age += 1; assert!(self.age < 5, \"too old\");")]);
    live.tool.expect("restored: ");
    let before = live.tool.read_through("panicked: too old");
    let (failed, third) =
        before.iter().rev().find_map(|line| line.strip_prefix("state: ")?.split_once(" in ")).unwrap();
    assert!(live.tool.expect("--> ").contains("src/rock.rs:"));
    live.wait_for_error(&live.window_of(third), true);

    live.edit("rock.rs", &[("assert!(self.age < 5, \"too old\");", "")]);
    live.tool.expect("restored: ");
    let (state, fourth) = live.next_state();
    assert_eq!(state, failed, "it goes on from just before the step that failed");
    live.wait_for_error(&live.window_of(&fourth), false);

    let workspace = live.game.parent().unwrap().canonicalize().unwrap();
    live.edit("lib.rs", &[("wave: u32,", "wave: u32, pub more: u32,")]);
    wait_until("it compiles", || processes_in(&workspace).iter().any(|name| name.starts_with("rustc")).then_some(()));
    assert!(
        Command::new("sh").args(["-c", "kill -INT \"$0\"", &live.tool.id().to_string()]).status().unwrap().success()
    );
    live.tool.succeed();
    assert_eq!(processes_in(&workspace), [""; 0]);
}
