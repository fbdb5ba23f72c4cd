//! One small game on the real engine, as `ship` and `web` give it to players.

use crate::{Browser, Chromium, Driver, LLVMPIPE, tool};
use engine_tests::{Process, command, tempdir};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const SOURCE: &str = r#"
use engine::{log::info, prelude::*};

#[game(ID)]
struct Tiny(u32);

#[hooks]
impl Tiny {
    fn update(&mut self, game: &engine::GameInfo, content: &Content) -> engine::Result {
        self.0 += 1;
        if self.0 == 3 {
            info!("step 3 has the seed {}", game.seed());
        }
        if let Ok(note) = content.load::<engine::content::Shared<String>>("note.txt") {
            info!("the note says {}", note.get());
        }
        if cfg!(target_family = "wasm") { Ok(()) } else { content.load::<Texture>("gone.png").map(drop) }
    }

    #[event]
    fn close(&self, request: &CloseRequested) {
        request.hold();
        info!("asked to close");
    }

    fn unload_content(&self) {
        info!("unloaded");
    }
}

fn main() -> engine::Result {
    Tiny(0).run()
}
"#;
const SMALLEST_GAME: &str = include_str!("../../../../benches/web/src/circle.rs");
const MOST_GZIPPED_BYTES: usize = 300_000;
/// For the desktop, to save time.
const QUICK_PROFILE: [&str; 3] = ["opt-level=0", "lto=false", "codegen-units=16"];

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// It stays in one place, so that the engine's build is reused.
struct Package(PathBuf);

impl Package {
    fn new(folder: &str, has_default_features: bool) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
        let engine = checkout().join("engine");
        let manifest = format!(
            "[package]\nname = 'game'\nedition = '2024'\n[workspace]\n\
             [dependencies]\nengine = {{ path = {engine:?}, default-features = {has_default_features} }}"
        );
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::copy(checkout().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Self(folder)
    }

    fn build(&self, mut tool: Command, verb: &str, id: &str) -> Command {
        let (file, source) = (self.0.join("src/main.rs"), SOURCE.replace("ID", id));
        // Touching it would hide that cargo has missed a change elsewhere.
        if fs::read_to_string(&file).ok().as_ref() != Some(&source) {
            fs::write(file, source).unwrap();
        }
        tool.current_dir(&self.0).env_remove("CARGO_TARGET_DIR").args([verb, "--offline"]);
        if verb == "ship" {
            tool.args(QUICK_PROFILE.map(|setting| format!("--config=profile.release.{setting}")));
        }
        tool
    }

    fn assert_asks_for_an_id(&self, tool: Command, verb: &str) {
        let output = self.build(tool, verb, "").output().unwrap();
        let remarks = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success());
        for advice in ["needs an `id`", r#"never change it: id = "game-"#, r#"keep their saves with: id = "game""#] {
            assert!(remarks.contains(advice), "{remarks}");
        }
    }

    fn assert_no_local_path_in(&self, file: &Path) {
        let bytes = fs::read(file).unwrap();
        let home = std::env::home_dir().unwrap();
        let cargo_home = std::env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
        for folder in [self.0.clone(), checkout(), cargo_home, home.join("")] {
            let found = memchr::memmem::find(&bytes, folder.as_os_str().as_encoded_bytes());
            assert_eq!(found, None, "{folder:?} is in {file:?}");
        }
    }
}

/// In the executable, in a pack, or in a mod over that. It is part of a test, since it needs the same slow build of the engine.
fn assert_ships_each_asset(package: &Package, tool: impl Fn() -> Command) {
    let assets = package.0.join("assets");
    let _ = fs::remove_dir_all(&assets);
    fs::create_dir(&assets).unwrap();
    let ship = |options: &str, arguments: &[&str]| {
        let mut tool = package.build(tool(), "ship", options);
        assert!(tool.args(arguments).status().unwrap().success());
        let player = tempdir().unwrap();
        let archive = package.0.join(format!("target/ship/game-0.0.0-linux-{}.tar.gz", std::env::consts::ARCH));
        assert!(Command::new("tar").arg("-xf").arg(archive).current_dir(player.path()).status().unwrap().success());
        player
    };
    let play = |player: &Path| {
        let mut game = command(player.join("game/game"), player);
        Process::start(game.envs([("ENGINE_OFFSCREEN", "1"), ("ENGINE_LOG", "info")])).finish().1
    };

    ship(r#"id = "tiny", embed_assets"#, &[]);
    fs::write(assets.join("note.txt"), "added later").unwrap();
    let player = ship(r#"id = "tiny", embed_assets"#, &[]);
    fs::remove_dir_all(player.path().join("game/assets")).unwrap();
    assert!(play(player.path()).contains("the note says added later"));

    let player = ship(r#"id = "tiny", mods"#, &["--pack"]);
    assert!(!player.path().join("game/assets").exists());
    assert!(play(player.path()).contains("the note says added later"));
    fs::create_dir_all(player.path().join("game/mods/mine")).unwrap();
    fs::write(player.path().join("game/mods/mine/note.txt"), "modded").unwrap();
    assert!(play(player.path()).contains("the note says modded"));
    fs::write(player.path().join("game/assets.pack"), "ENGN").unwrap();
    assert!(play(player.path()).contains("assets.pack: it is damaged"));
}

#[test]
fn a_shipped_game_needs_an_id_and_neither_it_nor_its_log_names_a_folder_of_the_authors() {
    let package = Package::new("shipped game", false);
    let tool = || Command::new(env!("CARGO_BIN_EXE_cargo-engine"));
    package.assert_asks_for_an_id(tool(), "ship");
    assert_ships_each_asset(&package, tool);

    let player = tempdir().unwrap();
    let program = player.path().join("game");
    // Another test's fork could inherit a file that this process writes, and then it could not be run.
    assert!(Command::new("cp").arg(package.0.join("target/ship/game/game")).arg(&program).status().unwrap().success());
    package.assert_no_local_path_in(&program);
    Process::start(command(&program, player.path()).env("ENGINE_OFFSCREEN", "1")).finish();
    let log = player.path().join(".local/share/tiny/error.log");
    assert!(fs::read_to_string(&log).unwrap().contains("gone.png"));
    package.assert_no_local_path_in(&log);
}

#[test]
fn a_released_page_needs_an_id_names_no_folder_ignores_its_address_closes_in_order_and_is_small() {
    let package = Package::new("released page", true);
    package.assert_asks_for_an_id(tool(), "web");
    let mut server = Process::start(package.build(tool(), "web", r#"id = "tiny""#).args(["--port", "0"])).patient();
    let served = server.expect("Serving ");
    let url = served.split_whitespace().next().unwrap();
    for file in fs::read_dir(package.0.join("target/web/game")).unwrap() {
        package.assert_no_local_path_in(&file.unwrap().path());
    }

    let mut browser = Chromium::start(LLVMPIPE);
    browser.visit(&format!("{url}?ENGINE_LOG=info&ENGINE_FRAMES=1&ENGINE_SEED=1&ENGINE_LIST=1&ENGINE_REPLAY=none"));
    let seed: u64 = browser.expect("step 3 has the seed ").parse().unwrap();
    assert!(seed > 1);
    browser.run("dispatchEvent(new Event('pagehide'))");
    browser.expect("asked to close");
    browser.expect("unloaded");

    // In this test, since it needs the same slow build of the engine.
    let mut tool = package.build(tool(), "web", "");
    fs::write(package.0.join("src/main.rs"), SMALLEST_GAME).unwrap();
    assert!(tool.status().unwrap().success());
    let files = fs::read_dir(package.0.join("target/web/game")).unwrap().map(|file| file.unwrap().path());
    let gzipped = |file| Command::new("gzip").arg("-9nc").arg(file).output().unwrap().stdout.len();
    let download: usize =
        files.filter(|file| file.extension().is_some_and(|it| it != "txt" && it != "png")).map(gzipped).sum();
    assert!((100_000..=MOST_GZIPPED_BYTES).contains(&download), "the smallest game downloads {download} bytes");
}
