use super::{tool, write};
use std::{fs, process::Command};

#[test]
fn a_shipped_folder_has_the_program_its_assets_and_the_licences_of_what_was_built() {
    let home = tempfile::tempdir().unwrap();
    let package =
        |name: &str, more: &str| format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2024'\n{more}");
    let uses = "[dependencies]\nused.path = '../used'\nspare = { path = '../spare', optional = true }";
    write(
        home.path(),
        &[
            ("my game/Cargo.toml", &package("game", uses)),
            ("my game/src/main.rs", "fn main() { print!(\"played\") }"),
            ("my game/assets/süß/a.txt", "asset"),
            ("my game/assets/.backup", ""),
            ("my game/target/ship/game/stale", ""),
            ("used/Cargo.toml", &package("used", "license = 'Zlib'")),
            ("used/src/lib.rs", ""),
            ("used/LICENSE", "Its own terms"),
            ("used/fonts/OFL.txt", "The terms of its font"),
            ("spare/Cargo.toml", &package("spare", "")),
            ("spare/src/lib.rs", ""),
        ],
    );
    let (succeeded, output) = tool(&home.path().join("my game"), &["ship"]);
    assert!(succeeded, "{output}");
    let folder = home.path().join("my game/target/ship/game");
    assert_eq!(Command::new(folder.join("game")).output().unwrap().stdout, b"played");
    assert_eq!(fs::read_to_string(folder.join("assets/süß/a.txt")).unwrap(), "asset");
    assert!(!folder.join("assets/.backup").exists() && !folder.join("stale").exists());
    assert_eq!(folder.with_extension("app").exists(), cfg!(target_os = "macos"));
    let licences = fs::read_to_string(folder.join("THIRD-PARTY-LICENCES.txt")).unwrap();
    assert!(
        ["used 1.0.0: Zlib", "Its own terms", "The terms of its font"].iter().all(|it| licences.contains(it)),
        "{licences}"
    );
    assert!(!licences.contains("spare"));

    // What a player downloads unpacks as that folder, and starts.
    let archive = output.split_once("The download for players is ").unwrap().1.lines().next().unwrap();
    assert!(archive.contains(&format!("game-1.0.0-{}-", std::env::consts::OS)), "{archive}");
    if cfg!(target_os = "linux") {
        assert!(Command::new("tar").args(["-xf", archive]).current_dir(home.path()).status().unwrap().success());
        assert_eq!(Command::new(home.path().join("game/game")).output().unwrap().stdout, b"played");
        assert!(home.path().join("game/assets/süß/a.txt").is_file());
    }

    write(home.path(), &[("my game/assets/empty", ""), ("my game/assets/z.txt", "last")]);
    assert!(tool(&home.path().join("my game"), &["ship", "--pack"]).0);
    assert_eq!(
        fs::read(folder.join("assets.pack")).unwrap(),
        include_bytes!("../../../../tests/fixtures/assets-1.pack")
    );
    assert!(!folder.join("assets").exists());

    write(home.path(), &[("my game/src/bin/editor.rs", "fn main() {}")]);
    assert!(tool(&home.path().join("my game"), &["ship"]).1.contains("choose it with --package or --bin"));
}
