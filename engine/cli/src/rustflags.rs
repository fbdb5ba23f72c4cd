//! Gives the compiler more flags, and keeps the author's own.
//!
//! Cargo takes flags from the first of these that has any: `CARGO_ENCODED_RUSTFLAGS`, `RUSTFLAGS`, all the `target` tables
//! that apply, and `build.rustflags`.

use crate::build;
use anyhow::{Context, Result};
use cargo_config2::{Config, Flags};
use std::{env, ffi::OsString, process::Command};
use toml_writer::ToTomlValue;

/// Adds flags to a `cargo build`, once. Call [`keep_general`] too, if `build.rustflags` is to apply.
pub fn add(cargo: &mut Command, mut flags: Vec<String>) {
    if let Some(own) = from_environment() {
        flags.extend(own.flags);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    } else {
        add_for_every_target(cargo, &flags);
    }
}

/// Repeats `build.rustflags` in a `target` table if it would have applied, since the table that [`add`] fills hides it.
pub fn keep_general(cargo: &mut Command, options: &[OsString]) -> Result<()> {
    if from_environment().is_some() {
        return Ok(());
    }
    let config = Config::load().context("cannot read cargo's configuration")?;
    let target = build::target(options)?;
    let has_target_flags = config.rustflags(&target)? != config.build.rustflags;
    if has_target_flags {
        return Ok(());
    }
    let mut flags = config.build.rustflags.clone().unwrap_or_default().flags;
    for setting in build::values_of("--config", options) {
        flags.extend(general_flags_in(&setting).unwrap_or_default());
    }
    add_for_every_target(cargo, &flags);
    Ok(())
}

fn from_environment() -> Option<Flags> {
    if let Ok(encoded) = env::var("CARGO_ENCODED_RUSTFLAGS") {
        let mut own = Flags::from_encoded(&encoded);
        own.flags.retain(|flag| !flag.is_empty());
        return Some(own);
    }
    env::var("RUSTFLAGS").ok().map(|words| Flags::from_space_separated(&words))
}

fn add_for_every_target(cargo: &mut Command, flags: &[String]) {
    cargo.arg(format!("--config=target.'cfg(all())'.rustflags={}", flags.to_toml_value()));
}

/// The `build.rustflags` in the value of a `--config`, which is a file or a line of TOML.
fn general_flags_in(setting: &str) -> Option<Vec<String>> {
    let text = std::fs::read_to_string(setting).unwrap_or_else(|_| setting.into());
    let table: toml::Table = text.parse().ok()?;
    match table.get("build")?.get("rustflags")? {
        toml::Value::String(words) => Some(Flags::from_space_separated(words).flags),
        list => list.clone().try_into().ok(),
    }
}
