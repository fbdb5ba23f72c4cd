//! Finds the engine that this tool was installed from.

use super::Dependency;
use anyhow::{Context, Result};
use serde_json::Value;
use std::{fs, path::Path};

pub fn engine() -> Result<Dependency> {
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR"));
    // Cargo marks the folders of its cache so, and deletes them when it likes.
    let is_cached = built_in.ancestors().take(3).any(|folder| folder.join(".cargo-ok").exists());
    let around = built_in.parent().unwrap_or(built_in);
    let found = match recorded_repository() {
        Some(repository) => Ok(repository),
        None if is_cached => Err(anyhow::anyhow!("cargo kept no record of a repository for this tool")),
        None => Dependency::in_folder(around),
    };
    found.context("cannot tell where the engine is, so add --git URL or --path FOLDER")
}

/// `cargo install` lists its sources beside its folder of programs.
fn recorded_repository() -> Option<Dependency> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    let record: Value =
        serde_json::from_slice(&fs::read(program.parent()?.with_file_name(".crates2.json")).ok()?).ok()?;
    record["installs"].as_object()?.keys().find_map(|install| repository_of(install))
}

/// From `NAME VERSION (git+URL?branch=BRANCH#COMMIT)`.
fn repository_of(install: &str) -> Option<Dependency> {
    let source = install.strip_prefix(concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (git+"))?;
    let (source, _commit) = source.rsplit_once('#')?;
    let (url, query) = source.split_once('?').unwrap_or((source, ""));
    let reference = query.split_once('=').filter(|(key, _)| ["branch", "tag", "rev"].contains(key));
    let decode = |value| percent_encoding::percent_decode_str(value).decode_utf8_lossy().into_owned();
    Some(Dependency::Git { url: url.into(), reference: reference.map(|(key, value)| (key.into(), decode(value))) })
}
