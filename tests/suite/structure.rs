//! Rules about which folder may do what.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[track_caller]
fn assert_only_in(words: &[&str], allowed: &[&str]) {
    let root = crates();
    let uses = |path: &PathBuf| {
        let source = std::fs::read_to_string(path).unwrap();
        source.lines().any(|line| !line.trim_start().starts_with("//") && words.iter().any(|word| line.contains(word)))
    };
    let users: Vec<_> = crate_sources().into_iter().filter(uses).collect();
    let strays: Vec<_> =
        users.iter().filter(|path| !allowed.iter().any(|place| path.starts_with(root.join(place)))).collect();
    assert!(!users.is_empty() && strays.is_empty(), "{words:?} in {strays:?}");
}

#[test]
fn unsafe_stays_at_the_bindings_and_in_the_store() {
    assert_only_in(
        &["unsafe "],
        &[
            "core/src/graphics/gl",
            "core/src/platform",
            "audio/src/alsa.rs",
            "core/src/base/page_files.rs",
            "core/src/world/components/raw.rs",
            "core/src/world/components/raw_tests.rs",
            "core/src/world/parts/field.rs",
        ],
    );
}

#[test]
fn only_one_folder_calls_opengl() {
    assert_only_in(&["HasContext"], &["core/src/graphics/gl"]);
}

#[test]
fn only_the_platform_names_winit_and_glutin() {
    assert_only_in(&["winit::", "glutin::"], &["core/src/platform/desktop", "tools/src/hosting"]);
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

#[test]
fn the_game_whose_download_is_measured_is_the_readmes() {
    let (_, game) = include_str!("../../benches/web/src/chase.rs").split_once("\n\n").unwrap();
    assert!(include_str!("../../README.md").contains(&game.replace("id = \"chase\", ", "")));
}

/// A procedural macro cannot be a doctest, so the guide's plugin is the example's own source, which is compiled.
#[test]
fn the_guides_plugin_is_the_examples() {
    let guide = include_str!("../../docs/plugins.md");
    assert!(guide.contains(include_str!("../../examples/plugins/forces/src/lib.rs")));
    assert!(guide.contains(include_str!("../../examples/plugins/forces-macros/src/lib.rs")));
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

fn facade() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine")
}

fn crates() -> PathBuf {
    facade().join("crates")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn crate_sources() -> Vec<PathBuf> {
    entries(&crates()).iter().flat_map(|folder| sources(&folder.join("src"))).collect()
}

fn manifest_of(package: &Path) -> toml::Table {
    std::fs::read_to_string(package.join("Cargo.toml")).unwrap().parse().unwrap()
}

/// For every target. Those that are never built, and those of tests, are left out.
fn dependencies_of(package: &Path) -> Vec<String> {
    let manifest = manifest_of(package);
    let targets = manifest.get("target").and_then(|it| it.as_table()).into_iter().flatten();
    let mut tables = vec![&manifest["dependencies"]];
    tables.extend(targets.filter(|(cfg, _)| *cfg != "cfg(any())").map(|(_, target)| &target["dependencies"]));
    tables.iter().flat_map(|table| table.as_table().unwrap().keys().cloned()).collect()
}

/// The core's folders, lowest first. Those in one row do not use each other either.
const LAYERS: &[&[&str]] =
    &[&["base"], &["graphics", "input"], &["platform"], &["world"], &["app"], &["io"], &["plugin"]];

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
fn each_layer_of_the_core_uses_only_those_below_it() {
    let root = crates().join("core/src");
    let rank = |layer: &str| LAYERS.iter().position(|row| row.contains(&layer));
    let lib = code_in(&root.join("lib.rs"));
    assert_eq!(["Context", "Game", "content"].map(|name| layer_of(name, &lib).unwrap()), ["world", "app", "io"]);
    let mut entries = Vec::from_iter(std::fs::read_dir(&root).unwrap().map(|entry| entry.unwrap().file_name()));
    entries.retain(|name| !LAYERS.concat().iter().any(|layer| name == layer));
    entries.sort();
    assert_eq!(entries, ["lib.rs", "private.rs"], "everything else belongs in a layer");

    for layer in LAYERS.concat() {
        for file in sources(&root.join(layer)) {
            // A unit test may run a whole game, and a macro expands in another crate.
            let code = code_in(&file).replace("$crate::", "");
            for name in crate_roots(code.split("#[cfg(test)]").next().unwrap()).into_iter().filter(|it| !it.is_empty())
            {
                let used = layer_of(name, &lib).unwrap_or(layer);
                assert!(used == layer || rank(used) < rank(layer), "{file:?} uses `{name}`, which is in `{used}`");
            }
        }
    }
}

#[test]
fn the_core_names_no_feature() {
    let core = crates().join("core");
    let own_crates = Vec::from_iter(dependencies_of(&core).into_iter().filter(|name| name.starts_with("engine")));
    assert_eq!(own_crates, ["engine-macros"]);

    let features = manifest_of(&core)["features"].as_table().unwrap().clone();
    for file in sources(&core.join("src")) {
        let code = code_in(&file);
        for name in "audio gamepads imgui inspector links netplay physics tilemap translation ui".split(' ') {
            assert!(!features.contains_key(name), "the core has the feature `{name}`");
            assert!(!code.contains(&format!("feature = \"{name}\"")), "{file:?} names the feature `{name}`");
        }
    }
}

/// What a file offers to the others in its folder, and what it takes from them.
struct Module {
    name: String,
    declared: Vec<String>,
    imported: Vec<String>,
}

impl Module {
    fn read(path: &Path) -> Self {
        let name = path.file_stem().unwrap().display().to_string();
        let code = format!("\n{}", code_in(path));
        let code = code.split("#[cfg(test)]").next().unwrap();

        let mut declared = vec![name.clone()];
        for line in code.lines().filter(|line| line.starts_with("pub")) {
            let mut rest = words(line).skip_while(|word| !["struct", "enum", "trait"].contains(word));
            declared.extend(rest.nth(1).map(String::from));
        }

        let is_at_root = path.parent().unwrap().ends_with("src");
        let import = if is_at_root { "\nuse crate::" } else { "\nuse super::" };
        let imports = code.split(import).skip(1).flat_map(|rest| words(rest.split(';').next().unwrap()));
        Self { name, declared, imported: imports.map(String::from).collect() }
    }

    fn uses(&self, other: &Self) -> bool {
        self.name != other.name && self.imported.iter().any(|name| other.declared.contains(name))
    }
}

/// The files of a folder that are in a circle of imports, or need one that is.
fn files_in_circles(folder: &Path) -> Vec<String> {
    let is_module = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("mod.rs") && !path.ends_with("lib.rs")
    };
    let mut left = Vec::from_iter(entries(folder).into_iter().filter(is_module).map(|path| Module::read(&path)));
    while let Some(free) = left.iter().position(|module| !left.iter().any(|other| module.uses(other))) {
        left.remove(free);
    }
    left.into_iter().map(|module| module.name).collect()
}

/// In these, types are defined by each other, and one file for them all would have several jobs.
const FOLDERS_WITH_CIRCLES: &[&str] = &[
    // A font keeps a layout to measure with, and a span's tooltip is rich text.
    "core/src/graphics/text",
    // An asset is built with the `Content` that loads it.
    "core/src/io/content",
    // The `Ui` holds its tree, which holds the functions that work on the `Ui`.
    "ui/src/ui",
];

#[test]
fn the_files_of_a_folder_import_each_other_in_no_circle() {
    let root = crates();
    let folders = BTreeSet::from_iter(crate_sources().into_iter().map(|file| file.parent().unwrap().to_owned()));
    for folder in folders {
        let names = files_in_circles(&folder);
        let is_excused = FOLDERS_WITH_CIRCLES.iter().any(|excused| folder == root.join(excused));
        assert!(names.is_empty() || is_excused, "in {folder:?} these are in a circle, or need one that is: {names:?}");
        assert!(!names.is_empty() || !is_excused, "{folder:?} has no circle now; take it off the list");
    }
}

/// rustfmt does not look inside that macro, so it would never format such a module.
#[test]
fn no_module_is_declared_inside_cfg_select() {
    for file in crate_sources() {
        let code = code_in(&file);
        let is_inside =
            |line: &str| line.starts_with(' ') && line.ends_with(';') && words(line).any(|word| word == "mod");
        assert!(!code.lines().any(is_inside), "{file:?}");
    }
}

#[test]
fn each_crate_uses_each_of_its_dependencies() {
    for package in entries(&crates()).into_iter().chain([facade()]) {
        let code = code_in(&package.join("src"));
        for name in dependencies_of(&package) {
            let name = name.replace('-', "_");
            let is_used = code.contains(&format!("{name}::")) || code.contains(&format!("{name} as "));
            assert!(is_used, "{name} is unused in {package:?}");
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
