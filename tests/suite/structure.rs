//! Rules about which folder may do what.

use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[track_caller]
fn assert_only_in(words: &[&str], allowed: &[&str]) {
    let root = engine_source();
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
    assert_only_in(&["unsafe "], &["graphics/gl", "platform", "io/audio/alsa.rs"]);
}

#[test]
fn only_one_folder_calls_opengl() {
    assert_only_in(&["HasContext"], &["graphics/gl"]);
}

#[test]
fn only_the_platform_names_winit_and_glutin() {
    assert_only_in(&["winit::", "glutin::"], &["platform/desktop", "tools/hosting"]);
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

fn engine_source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/src")
}

/// Lowest first. Those in one row do not use each other either.
const LAYERS: &[&[&str]] =
    &[&["base"], &["graphics", "input"], &["platform"], &["world"], &["app"], &["io"], &["kit"], &["tools"]];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// The folder that `crate::NAME` leads into, by what lib.rs says. `None` for a macro or another crate.
fn layer_of<'a>(name: &'a str, lib: &'a str) -> Option<&'a str> {
    let is_layer = |name: &&str| LAYERS.concat().contains(name);
    let mut exports = lib.split("pub use ").skip(1).filter_map(|rest| rest.split(';').next()?.split_once("::"));
    let exported = exports.find(|(from, names)| is_layer(from) && words(names).any(|it| it == name)).map(|it| it.0);
    let placed = lib.split("#[path = \"").skip(1).find(|rest| rest.split('/').nth(1) == Some(name));
    Some(name).filter(is_layer).or(exported).or(placed.and_then(|rest| rest.split('/').next()))
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let (root, rank) = (engine_source(), |layer: &str| LAYERS.iter().position(|row| row.contains(&layer)));
    let lib = code_in(&root.join("lib.rs"));
    assert_eq!(
        ["Context", "Game", "audio", "sheets"].map(|name| layer_of(name, &lib).unwrap()),
        ["world", "app", "io", "kit"]
    );
    let mut entries = Vec::from_iter(std::fs::read_dir(&root).unwrap().map(|entry| entry.unwrap().file_name()));
    entries.retain(|name| !LAYERS.concat().iter().any(|layer| name == layer));
    entries.sort();
    assert_eq!(entries, ["lib.rs", "prelude.rs", "private.rs"], "everything else belongs in a layer");

    for layer in LAYERS.concat() {
        for file in sources(&root.join(layer)) {
            // A unit test may run a whole game.
            let code = code_in(&file);
            for name in crate_roots(code.split("#[cfg(test)]").next().unwrap()).into_iter().filter(|it| !it.is_empty())
            {
                assert_ne!(name, "prelude", "{file:?} would hide what it uses");
                let used = layer_of(name, &lib).unwrap_or(layer);
                assert!(used == layer || rank(used) < rank(layer), "{file:?} uses `{name}`, which is in `{used}`");
            }
        }
    }
}

/// The names in a file's `use super::...` lines.
fn sibling_imports(code: &str) -> Vec<&str> {
    code.split("\nuse super::").skip(1).flat_map(|rest| words(rest.split(';').next().unwrap())).collect()
}

#[test]
fn the_files_of_the_renderer_and_the_store_form_no_cycle() {
    for folder in ["graphics", "world/components"] {
        let files = std::fs::read_dir(engine_source().join(folder)).unwrap().map(|entry| entry.unwrap().path());
        let files = files.filter(|path| path.is_file() && !path.ends_with("mod.rs"));
        let mut left = Vec::from_iter(
            files.map(|path| (path.file_stem().unwrap().display().to_string(), format!("\n{}", code_in(&path)))),
        );
        let declares = |(name, code): &(String, String), item: &str| {
            name == item
                || ["struct", "enum", "trait"]
                    .iter()
                    .any(|kind| words(code).collect::<Vec<_>>().windows(2).any(|pair| pair == [kind, item]))
        };
        assert!(left.iter().any(|(_, code)| !sibling_imports(code).is_empty()));
        let is_free = |file: &(String, String), left: &[(String, String)]| {
            let imports = sibling_imports(&file.1);
            left.iter()
                .all(|other| other == file || !imports.iter().any(|item| !item.is_empty() && declares(other, item)))
        };
        while let Some(free) = left.iter().position(|file| is_free(file, &left)) {
            left.remove(free);
        }
        let names = Vec::from_iter(left.iter().map(|(name, _)| name));
        assert!(names.is_empty(), "in {folder} these are in a cycle, or need one that is: {names:?}");
    }
}

/// rustfmt does not look inside that macro, so it would never format such a module.
#[test]
fn no_module_is_declared_inside_cfg_select() {
    for file in sources(&engine_source()) {
        let code = code_in(&file);
        let is_inside =
            |line: &str| line.starts_with(' ') && line.ends_with(';') && words(line).any(|word| word == "mod");
        assert!(!code.lines().any(is_inside), "{file:?}");
    }
}

#[test]
fn the_engine_uses_each_of_its_dependencies() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine");
    let (manifest, code): (toml::Table, _) =
        (code_in(&root.join("Cargo.toml")).parse().unwrap(), code_in(&root.join("src")));
    let targets = manifest["target"].as_table().unwrap().iter().filter(|(cfg, _)| *cfg != "cfg(any())");
    for table in targets.map(|(_, target)| &target["dependencies"]).chain([&manifest["dependencies"]]) {
        for name in table.as_table().unwrap().keys() {
            assert!(code.contains(&format!("{}::", name.replace('-', "_"))), "{name} is unused");
        }
    }
}

/// The tutorial's steps add up to the whole of its finished game, and that is compiled and played.
#[test]
fn the_tutorials_code_is_that_of_its_game() {
    let game = concat!(
        include_str!("../../examples/tutorial/src/main.rs"),
        include_str!("../../examples/tutorial/src/tests.rs")
    );
    // The import comes from the first step, which is a doctest.
    let (_, game) = game.split_once("use engine::prelude::*;").unwrap();
    // Readers who copied an id would share their saves.
    let game = &game.replace(r#"id = "tutorial", "#, "");
    let steps = include_str!("../../docs/tutorial.md").split("```rust,ignore\n").skip(1);
    let steps = String::from_iter(steps.map(|rest| rest.split("```").next().unwrap()));
    let lines = |code: &str| Vec::from_iter(code.lines().filter(|line| !line.is_empty()).map(String::from));
    assert_eq!(lines(&steps), lines(game));
}
