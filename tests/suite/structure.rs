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
