//! tests/release does the same with the whole engine, which takes too long for CI.

use std::{fs, path::Path, process::Command};

/// Whether it succeeded, and all that it printed.
fn tool(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_cargo-engine"));
    let output =
        tool.current_dir(folder).env_remove("CARGO_TARGET_DIR").arg("engine").args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

fn write(root: &Path, files: &[(&str, &str)]) {
    for (path, text) in files.iter().map(|(name, text)| (root.join(name), text)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

#[test]
fn a_new_game_is_a_package_whose_name_and_source_stay_text() {
    let (home, url) = (tempfile::tempdir().unwrap(), r#"file:///a"b'c"#);
    assert!(tool(home.path(), &["new", "Zoë's Quest 2", "--git", url]).0);
    let game = home.path().join("Zoë's Quest 2");
    let package =
        cargo_metadata::MetadataCommand::new().current_dir(&game).no_deps().exec().unwrap().packages.remove(0);
    assert_eq!((package.name.as_str(), &*package.dependencies[0].name), ("zo-s-quest-2", "engine"));
    assert!(fs::read_to_string(game.join("src/main.rs")).unwrap().contains(r#"#[game(title = "Zoë's Quest 2", "#));
    assert!(game.join("assets/player.png").is_file());
}

#[test]
fn a_folder_in_use_or_a_name_that_cannot_work_is_refused() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), &[("mine/Cargo.toml", "precious")]);
    for (name, cause) in
        [("mine", "exists already"), ("2048", "start it with a letter"), ("Engine", "none of"), ("--git", "usage")]
    {
        let (succeeded, output) = tool(home.path(), &["new", name]);
        assert!(!succeeded && output.contains(cause), "{output}");
    }
    assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(home.path().join("mine/Cargo.toml")).unwrap(), "precious");
}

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
    let licences = fs::read_to_string(folder.join("THIRD-PARTY-LICENCES.txt")).unwrap();
    assert!(
        ["used 1.0.0: Zlib", "Its own terms", "The terms of its font"].iter().all(|it| licences.contains(it)),
        "{licences}"
    );
    assert!(!licences.contains("spare"));

    write(home.path(), &[("my game/src/bin/editor.rs", "fn main() {}")]);
    assert!(tool(&home.path().join("my game"), &["ship"]).1.contains("choose it with --package or --bin"));
}
