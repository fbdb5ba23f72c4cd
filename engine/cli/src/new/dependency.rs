//! How a game's manifest names the engine.

use anyhow::{Context, Result, ensure};
use std::{
    ffi::OsStr,
    fmt, fs,
    path::{Path, PathBuf},
};
use toml::Table;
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
        macros: String,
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
        let (engine, macros) = places.iter().find_map(|it| Some((it, macros_of_engine(it)?))).with_context(|| {
            format!("the engine is not in {}; give its checkout, or its unpacked package", folder.display())
        })?;
        let engine = absolute(engine)?;
        if macros.contains_key("path") {
            return Ok(Self::Checkout(text_of(engine)?));
        }
        let version = macros.get("version").and_then(|it| it.as_str()).unwrap_or_default().trim_start_matches('=');
        let macros = engine.with_file_name(format!("engine-macros-{version}"));
        ensure!(
            macros.join("Cargo.toml").is_file(),
            "there is no package in {}; unpack engine-macros-{version}.crate beside the engine",
            macros.display()
        );
        Ok(Self::Packages { engine: text_of(engine)?, macros: text_of(macros)? })
    }
}

/// How the engine in this folder depends on its macros. Another crate of the same name does not.
fn macros_of_engine(folder: &Path) -> Option<Table> {
    let manifest: Table = fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()?;
    let is_engine = manifest.get("package")?.get("name")?.as_str()? == "engine";
    manifest.get("dependencies")?.get("engine-macros")?.as_table().filter(|_| is_engine).cloned()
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
        if let Self::Packages { macros, .. } = self {
            writeln!(
                out,
                "\n# Keep this: the packaged engine would look for its macros in a registry, where they are not."
            )?;
            writeln!(out, "[patch.crates-io]\nengine-macros = {{ {} }}", pair("path", macros))?;
        }
        Ok(())
    }
}
