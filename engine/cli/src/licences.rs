//! The licences of all that went into a game.

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Metadata, Package};
use std::{collections::BTreeMap, fmt::Write, fs, path::PathBuf};
use walkdir::WalkDir;

pub const FILE_NAME: &str = "THIRD-PARTY-LICENCES.txt";

/// Of every package that was built, but for the games' own.
pub fn of_build(artifacts: &[Artifact], metadata: &Metadata) -> Result<String> {
    collect(metadata.packages.iter().filter(|package| {
        let mut own = artifacts.iter().filter(|it| it.package_id == package.id).peekable();
        own.peek().is_some() && own.all(|it| it.executable.is_none())
    }))
}

/// A list of the packages, and then each distinct text once, with the packages that have it.
fn collect<'a>(packages: impl Iterator<Item = &'a Package>) -> Result<String> {
    let mut list = String::from(
        "This game was built with Rust's standard library (MIT OR Apache-2.0, by the Rust Project Developers) and these \
         packages.\n\n",
    );
    let (mut texts, mut lacking) = (BTreeMap::<String, Vec<&str>>::new(), Vec::new());
    for package in packages {
        let licence = package.license.as_deref().unwrap_or("see below");
        let credits = Vec::from_iter(package.authors.iter().chain(&package.repository).map(String::as_str));
        writeln!(list, "{} {}: {licence}. {}", package.name, package.version, credits.join(", "))?;
        let files = files_of(package);
        lacking.extend(files.is_empty().then(|| format!("{} ({licence})", package.name)));
        for file in files {
            let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            texts.entry(String::from_utf8_lossy(&bytes).trim().replace('\r', "")).or_default().push(&package.name);
        }
    }
    for (text, mut owners) in texts {
        owners.dedup();
        write!(list, "\n{}\n{}:\n\n{text}\n", "=".repeat(80), owners.join(", "))?;
    }
    if !lacking.is_empty() {
        eprintln!("note: these come with no text of their licence, so it is only named: {}", lacking.join(", "));
    }
    Ok(list)
}

/// In its folders too, where a bundled font or C library keeps its own.
fn files_of(package: &Package) -> Vec<PathBuf> {
    let name_of = |entry: &walkdir::DirEntry| entry.file_name().to_string_lossy().to_lowercase();
    let is_elsewhere = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && ["target", ".git", "tests", "examples"].contains(&&*name_of(entry))
    };
    let is_licence = |name: String| {
        ["licen", "unlicen", "copying", "copyright", "notice", "ofl"].iter().any(|it| name.starts_with(it))
            && !name.ends_with(".rs")
    };
    let entries = WalkDir::new(package.manifest_path.with_file_name("")).max_depth(5).sort_by_file_name().into_iter();
    let found = entries.filter_entry(|entry| !is_elsewhere(entry)).flatten().filter(|entry| is_licence(name_of(entry)));
    found
        .map(walkdir::DirEntry::into_path)
        .chain(package.license_file().map(Into::into))
        .filter(|path| path.is_file())
        .collect()
}
