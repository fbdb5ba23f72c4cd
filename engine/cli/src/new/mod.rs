//! Writes a new game from the template, which examples/template builds and tests.

mod dependency;
mod installed;

use anyhow::{Context, Result, ensure};
use dependency::Dependency;
use std::{
    ffi::OsStr,
    fs,
    hash::{BuildHasher, RandomState},
    path::Path,
};
use toml_writer::ToTomlValue;

const SOURCE: &str = include_str!("../../template/src/main.rs");
const WORKFLOW: &str = include_str!("../../template/workflow.yml");
const ASSETS: [(&str, &[u8]); 2] = [
    ("assets/icon.png", include_bytes!("../../template/assets/icon.png")),
    ("assets/player.png", include_bytes!("../../template/assets/player.png")),
];
/// What Cargo refuses as a program's name, and what would clash with the dependency.
const TAKEN: &[&str] = &[
    "build",
    "deps",
    "engine",
    "engine-animation",
    "engine-audio",
    "engine-core",
    "engine-kit",
    "engine-levels",
    "engine-macros",
    "engine-navigation",
    "engine-netplay",
    "engine-paths",
    "engine-physics",
    "engine-scripts",
    "engine-skeletons",
    "engine-tools",
    "engine-ui",
    "examples",
    "incremental",
];

const PROFILES: &str = r#"
[features]
# `cargo run --features inspector`, and then F12.
inspector = ["engine/inspector"]

# Only the game's own code is not optimised, so an edit builds quickly and still plays well. If that code is too slow,
# add `opt-level = 1` here. To see variables in a debugger, set `debug = true`. Both make an edit slower.
[profile.dev]
debug = "line-tables-only"
codegen-units = 4096

[profile.dev.package."*"]
opt-level = 3
codegen-units = 16
debug = false

[profile.release]
strip = true

# The game stands alone, also inside another workspace's folder.
[workspace]
"#;

/// Where the game gets the engine.
pub enum Origin<'a> {
    Installed,
    Git(&'a OsStr),
    Folder(&'a Path),
}

pub fn create(folder: &Path, origin: Origin) -> Result<()> {
    let title = std::path::absolute(folder)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join("-").to_ascii_lowercase();
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.len() <= 64 && !TAKEN.contains(&&*name),
        "{title:?} gives no name for a package; start it with a letter, keep it to 64, and use none of {TAKEN:?}"
    );
    let is_free = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{} exists already; choose a new or empty folder", folder.display());

    let engine = match origin {
        Origin::Installed => installed::engine()?,
        Origin::Git(url) => Dependency::in_repository(url)?,
        Origin::Folder(folder) => Dependency::in_folder(folder)?,
    };
    let manifest = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
         # For a Mac and a phone's home screen. Before a release, add an `identifier`, such as \"com.example.{name}\".\n\
         [package.metadata.bundle]\nname = {}\n\n{engine}{PROFILES}",
        title.to_toml_value()
    );
    let names = format!("title = {title:?},\n    id = {:?}", unique_id(&name));
    let source = SOURCE.replace(r#"id = "template""#, &names);
    let texts = [
        ("Cargo.toml", &*manifest),
        ("src/main.rs", &source),
        (".github/workflows/ship.yml", WORKFLOW),
        (".gitignore", "/target\n*.new.png\n*.diff.png\n"),
    ];
    for (file, bytes) in texts.map(|(file, text)| (file, text.as_bytes())).into_iter().chain(ASSETS) {
        let path = folder.join(file);
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Made the game `{name}` in {}. There, `cargo run` plays it and `cargo test` tests it.", folder.display());
    Ok(())
}

/// The name and 64 random bits, within the 64 characters that an id can have.
fn unique_id(name: &str) -> String {
    let random = RandomState::new().hash_one(0);
    format!("{name:.47}-{random:016x}")
}
