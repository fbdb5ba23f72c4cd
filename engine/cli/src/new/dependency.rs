//! How a game's manifest names the engine.

use anyhow::{Context, Result};
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fmt, fs,
    path::{Path, PathBuf},
};
use toml::{Table, Value};
use toml_writer::ToTomlValue;

pub enum Dependency {
    Git {
        url: String,
        /// `branch`, `tag` or `rev`, and its value.
        reference: Option<(String, String)>,
    },
    Checkout(String),
    /// The unpacked files of `cargo package`.
    Packages {
        engine: String,
        /// The folder of each crate that the engine is made of, by its name.
        parts: BTreeMap<String, String>,
    },
}

impl Dependency {
    pub fn in_repository(url: &OsStr) -> Result<Self> {
        let is_scheme = |it: &str| it.len() > 1 && it.chars().all(|c| c.is_ascii_alphanumeric() || "+-".contains(c));
        let text = url.to_str().filter(|url| url.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme)));
        let text = text.with_context(|| {
            format!("{url:?} is not a URL; start it with https://, ssh:// or file://, or give a folder with --path")
        })?;
        Ok(Self::Git { url: text.into(), reference: None })
    }

    /// The folder is the engine's own, or the one around it.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let places = ["", "engine", concat!("engine-", env!("CARGO_PKG_VERSION"))].map(|name| folder.join(name));
        let (engine, manifest) =
            places.iter().find_map(|it| Some((it, manifest_of_engine(it)?))).with_context(|| {
                format!("the engine is not in {}; give its checkout, or its unpacked package", folder.display())
            })?;
        let engine = absolute(engine)?;
        if parts_in(&manifest).any(|(_, dependency)| dependency.get("path").is_some()) {
            return Ok(Self::Checkout(text_of(engine)?));
        }
        let mut parts = BTreeMap::new();
        find_parts(&engine, &manifest, &mut parts)?;
        Ok(Self::Packages { engine: text_of(engine)?, parts })
    }
}

fn manifest_in(folder: &Path) -> Option<Table> {
    fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()
}

/// Another crate of the same name does not depend on the engine's core.
fn manifest_of_engine(folder: &Path) -> Option<Table> {
    let manifest = manifest_in(folder)?;
    let is_engine = manifest.get("package")?.get("name")?.as_str()? == "engine";
    let has_core = parts_in(&manifest).any(|(name, _)| name == "engine-core");
    (is_engine && has_core).then_some(manifest)
}

/// The dependencies that are the engine's own crates.
fn parts_in(manifest: &Table) -> impl Iterator<Item = (&String, &Value)> {
    let dependencies = manifest.get("dependencies").and_then(Value::as_table);
    dependencies.into_iter().flatten().filter(|(name, _)| name.starts_with("engine-"))
}

/// Adds the packages beside the engine that a manifest needs, and those that they need in turn.
fn find_parts(engine: &Path, manifest: &Table, parts: &mut BTreeMap<String, String>) -> Result<()> {
    for (name, dependency) in parts_in(manifest) {
        let version = dependency.get("version").and_then(Value::as_str).unwrap_or_default().trim_start_matches('=');
        let folder = engine.with_file_name(format!("{name}-{version}"));
        let manifest = manifest_in(&folder).with_context(|| {
            format!("there is no package in {}; unpack {name}-{version}.crate beside the engine", folder.display())
        })?;
        if parts.insert(name.clone(), text_of(folder)?).is_none() {
            find_parts(engine, &manifest, parts)?;
        }
    }
    Ok(())
}

/// Without `..`, which could lead through a folder that goes away.
fn absolute(folder: &Path) -> Result<PathBuf> {
    // On Windows, `absolute` resolves those itself, and `canonicalize` gives a form that many tools refuse.
    Ok(if cfg!(windows) { std::path::absolute(folder)?.components().collect() } else { folder.canonicalize()? })
}

fn text_of(path: PathBuf) -> Result<String> {
    path.to_str().map(Into::into).with_context(|| format!("the name of {} is not Unicode; rename it", path.display()))
}

/// As tables of a manifest.
impl fmt::Display for Dependency {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pair = |key: &str, value: &str| format!("{key} = {}", value.to_toml_value());
        let place = match self {
            Self::Git { url, reference: None } => pair("git", url),
            Self::Git { url, reference: Some((key, value)) } => format!("{}, {}", pair("git", url), pair(key, value)),
            Self::Checkout(engine) | Self::Packages { engine, .. } => pair("path", engine),
        };
        writeln!(out, "[dependencies]\nengine = {{ {place} }}")?;
        if let Self::Packages { parts, .. } = self {
            writeln!(
                out,
                "\n# Keep this: the packaged engine would look for its crates in a registry, where they are not."
            )?;
            writeln!(out, "[patch.crates-io]")?;
            for (name, folder) in parts {
                writeln!(out, "{name} = {{ {} }}", pair("path", folder))?;
            }
        }
        Ok(())
    }
}
