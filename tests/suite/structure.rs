//! Rules about which folder may do what.

use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[track_caller]
fn assert_only_in(words: &[&str], allowed: &[&str]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/src");
    let uses = |path: &PathBuf| {
        let source = std::fs::read_to_string(path).unwrap();
        source.lines().any(|line| !line.trim_start().starts_with("//") && words.iter().any(|word| line.contains(word)))
    };
    let users: Vec<_> = sources(&root).into_iter().filter(uses).collect();
    let strays: Vec<_> =
        users.iter().filter(|path| !allowed.iter().any(|place| path.starts_with(root.join(place)))).collect();
    assert!(!users.is_empty() && strays.is_empty(), "{words:?} in {strays:?}");
}

#[test]
fn unsafe_stays_at_the_bindings() {
    assert_only_in(&["unsafe "], &["graphics/gl", "platform", "audio/alsa.rs"]);
}

#[test]
fn only_one_folder_calls_opengl() {
    assert_only_in(&["HasContext"], &["graphics/gl"]);
}

#[test]
fn only_the_platform_names_winit_and_glutin() {
    assert_only_in(&["winit::", "glutin::"], &["platform", "hosting"]);
}

#[test]
fn every_page_of_the_manual_is_compiled_and_listed_in_the_readme() {
    let pages = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs"));
    for page in pages.iter().filter(|path| path.extension().is_some_and(|ending| ending == "md")) {
        let name = page.file_stem().unwrap().to_str().unwrap();
        assert!(include_str!("../src/manual.rs").split_whitespace().any(|word| word == name), "{name} is not compiled");
        assert!(include_str!("../../README.md").contains(&format!("(docs/{name}.md)")), "{name} is not listed");
    }
}

/// A procedural macro cannot be a doctest, so the guide's is the example's own source, which is compiled.
#[test]
fn the_guides_macro_is_the_examples() {
    assert!(
        include_str!("../../docs/plugins.md")
            .contains(include_str!("../../examples/plugins/schedule-macros/src/lib.rs"))
    );
}

/// The first name of each path that follows `crate::`, also inside braces.
fn crate_roots(source: &str) -> Vec<&str> {
    let name_at = |text: &'_ str| text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let mut roots = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let (mut starts, mut depth) = (vec![0], 0);
        for (at, character) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(character == '{') - i32::from(character == '}');
            starts.extend((depth == 1 && "{,".contains(character)).then_some(at + 1));
            if depth == 0 {
                break;
            }
        }
        roots.extend(starts.into_iter().map(|at| rest[at..].trim_start()).map(|text| &text[..name_at(text)]));
    }
    roots
}

fn code_in(path: &Path) -> String {
    let files = if path.is_dir() { sources(path) } else { vec![path.into()] };
    let text: String = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    Vec::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n")
}

#[test]
fn the_engines_folders_form_no_cycle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/src");
    let exports = code_in(&root.join("lib.rs"));
    let home_of = |name: &str| {
        let mut uses = exports.split("pub use ").skip(1).filter_map(|rest| rest.split(';').next()?.split_once("::"));
        let has_it =
            |(_, names): &(&str, &str)| names.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == name);
        uses.find(has_it).map_or(name, |(module, _)| module).to_owned()
    };
    let paths = std::fs::read_dir(&root).unwrap().map(|entry| entry.unwrap().path());
    let mut left: Vec<(String, Vec<_>)> = paths
        .map(|path| {
            (
                path.file_stem().unwrap().display().to_string(),
                crate_roots(&code_in(&path)).into_iter().map(home_of).collect(),
            )
        })
        .collect();
    assert!(left.iter().any(|(name, needs)| name == "kit" && needs.contains(&"game".into())));
    while let Some(free) =
        left.iter().position(|(name, needs)| left.iter().all(|(other, _)| other == name || !needs.contains(other)))
    {
        left.remove(free);
    }
    assert!(left.is_empty(), "these are in a cycle, or need one that is: {left:?}");
}

#[test]
fn the_engine_uses_each_of_its_dependencies() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine");
    let (manifest, code): (toml::Table, _) =
        (code_in(&root.join("Cargo.toml")).parse().unwrap(), code_in(&root.join("src")));
    let targets = manifest["target"].as_table().unwrap().iter().filter(|(cfg, _)| *cfg != "cfg(any())");
    for table in targets.map(|(_, target)| &target["dependencies"]).chain([&manifest["dependencies"]]) {
        for name in table.as_table().unwrap().keys() {
            assert!(
                code.contains(&format!("{}::", name.replace("kamadak-", "").replace('-', "_"))),
                "{name} is unused"
            );
        }
    }
}

/// The tutorial's steps are pieces of its finished game, and that is compiled and played.
#[test]
fn the_tutorials_code_is_that_of_its_game() {
    let squeeze = |text: &str| String::from_iter(text.split_whitespace());
    let game = squeeze(concat!(
        include_str!("../../examples/tutorial/src/main.rs"),
        include_str!("../../examples/tutorial/src/tests.rs")
    ));
    let blocks = include_str!("../../docs/tutorial.md")
        .split("```rust,ignore\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let blocks = Vec::from_iter(blocks.map(squeeze));
    assert!(blocks.len() > 3 && blocks.iter().all(|block| game.contains(block)));
}
