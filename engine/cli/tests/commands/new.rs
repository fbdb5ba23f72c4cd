use super::{run, tool, write};
use std::{fs, path::Path};

#[test]
fn a_new_game_is_a_package_whose_name_and_source_stay_text() {
    let (home, url) = (tempfile::tempdir().unwrap(), r#"file:///a"b'c"#);
    assert!(tool(home.path(), &["new", "Zoë's Quest 2", "--git", url]).0);
    let game = home.path().join("Zoë's Quest 2");
    let package =
        cargo_metadata::MetadataCommand::new().current_dir(&game).no_deps().exec().unwrap().packages.remove(0);
    assert_eq!((package.name.as_str(), &*package.dependencies[0].name), ("zo-s-quest-2", "engine"));
    assert!(fs::read_to_string(game.join("src/main.rs")).unwrap().contains(r#"title = "Zoë's Quest 2","#));
    assert!(game.join("assets/player.png").is_file());
}

#[test]
fn two_new_games_of_one_name_get_valid_ids_that_differ() {
    let home = tempfile::tempdir().unwrap();
    let name = "g".repeat(64);
    let [one, other] = ["one", "other"].map(|parent| {
        let folder = format!("{parent}/{name}");
        assert!(tool(home.path(), &["new", &folder]).0);
        let source = fs::read_to_string(home.path().join(folder).join("src/main.rs")).unwrap();
        source.split("id = \"").nth(1).unwrap().split('"').next().unwrap().to_owned()
    });
    assert_ne!(one, other);
    assert_eq!(one.len(), 64);
    assert!(one.starts_with("ggg"));
}

#[test]
fn a_folder_in_use_or_a_name_that_cannot_work_is_refused() {
    let home = tempfile::tempdir().unwrap();
    write(home.path(), &[("mine/Cargo.toml", "precious")]);
    for (name, cause) in [
        ("mine", "exists already"),
        ("2048", "start it with a letter"),
        ("Engine", "none of"),
        ("--git", "a value is required for '--git <URL>'"),
    ] {
        let (succeeded, output) = tool(home.path(), &["new", name]);
        assert!(!succeeded && output.contains(cause), "{output}");
    }
    assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(home.path().join("mine/Cargo.toml")).unwrap(), "precious");
}

fn manifest_in(game: &Path) -> toml::Table {
    fs::read_to_string(game.join("Cargo.toml")).unwrap().parse().unwrap()
}

fn folder_of(dependency: &toml::Value) -> std::path::PathBuf {
    Path::new(dependency["path"].as_str().unwrap()).canonicalize().unwrap()
}

#[test]
fn the_tool_of_a_checkout_uses_its_engine_and_gives_the_assets_that_the_template_is_tested_with() {
    let (home, checkout) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    for arguments in [&["new", "a"][..], &["new", "b", "--path", checkout.to_str().unwrap()]] {
        assert!(tool(home.path(), arguments).0);
        let manifest = manifest_in(&home.path().join(arguments[1]));
        assert_eq!(folder_of(&manifest["dependencies"]["engine"]), checkout.join("engine").canonicalize().unwrap());
        assert!(!manifest.contains_key("patch"));
    }
    let assets_in = |game: &Path| {
        let files = fs::read_dir(game.join("assets")).unwrap().map(Result::unwrap);
        std::collections::BTreeMap::from_iter(files.map(|it| (it.file_name(), fs::read(it.path()).unwrap())))
    };
    let is_same = assets_in(&home.path().join("a")) == assets_in(&checkout.join("examples/template"));
    assert!(home.path().join("a/.github/workflows/ship.yml").is_file());
    assert!(is_same, "engine/cli/template/assets and examples/template/assets differ");
}

#[test]
fn a_tool_that_was_installed_from_a_repository_uses_that_and_its_branch() {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let install = concat!("cargo-engine ", env!("CARGO_PKG_VERSION"), " (git+file:///my%20engine?branch=a%2Fb#0123)");
    let record = serde_json::json!({ "installs": { "another 1.0.0 (git+file:///another#4567)": {}, install: {} } });
    write(home.path(), &[(".crates2.json", &record.to_string()), ("bin/other", "")]);
    let installed = home.path().join("bin/cargo-engine.exe");
    fs::hard_link(env!("CARGO_BIN_EXE_cargo-engine"), &installed).unwrap();
    assert!(run(&installed, home.path(), &["new", "game"]).0);
    let engine = &manifest_in(&home.path().join("game"))["dependencies"]["engine"];
    assert_eq!((engine["git"].as_str(), engine["branch"].as_str()), (Some("file:///my%20engine"), Some("a/b")));
}

#[test]
fn a_packaged_engine_gets_its_own_crates_and_what_is_not_the_engine_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let engine = "[package]\nname = 'engine'\n[dependencies.engine-core]\nversion = '=1.2.3'";
    write(home.path(), &[("ours/Cargo.toml", engine), ("namesake/Cargo.toml", "[package]\nname = 'engine'")]);
    for (option, value, cause) in [
        ("--path", "ours", "unpack engine-core-1.2.3.crate"),
        ("--path", "namesake", "the engine is not in namesake"),
        ("--path", "nowhere", "the engine is not in nowhere"),
        ("--git", "../engine", "is not a URL"),
        ("--git", "git@host:engine", "is not a URL"),
    ] {
        let (succeeded, output) = tool(home.path(), &["new", "game", option, value]);
        assert!(!succeeded && output.contains(cause) && !home.path().join("game").exists(), "{output}");
    }
    write(home.path(), &[("engine-core-1.2.3/Cargo.toml", "[dependencies.engine-macros]\nversion = '=1.2.3'")]);
    let (_, output) = tool(home.path(), &["new", "game", "--path", "ours"]);
    assert!(output.contains("unpack engine-macros-1.2.3.crate"), "{output}");
    write(home.path(), &[("engine-macros-1.2.3/Cargo.toml", "")]);
    assert!(tool(home.path(), &["new", "game", "--path", "ours"]).0);
    let (manifest, home) = (manifest_in(&home.path().join("game")), home.path().canonicalize().unwrap());
    assert_eq!(folder_of(&manifest["dependencies"]["engine"]), home.join("ours"));
    for name in ["engine-core", "engine-macros"] {
        assert_eq!(folder_of(&manifest["patch"]["crates-io"][name]), home.join(format!("{name}-1.2.3")));
    }
}
