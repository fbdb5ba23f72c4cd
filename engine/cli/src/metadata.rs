//! What `[package.metadata.bundle]` says of a game, for a Mac's bundle and a phone's home screen.

use anyhow::{Context, Result};
use cargo_metadata::Package;

pub fn name(package: &Package) -> Result<Option<&str>> {
    // XML cannot hold the others.
    let is_text = |c: char| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}');
    setting(package, "name", is_text, "text on one line")
}

pub fn identifier(package: &Package) -> Result<Option<&str>> {
    setting(package, "identifier", is_in_identifier, "text of A-Z, a-z, 0-9, hyphens and full stops")
}

pub fn is_in_identifier(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-.".contains(c)
}

fn setting<'a>(package: &'a Package, key: &str, allows: fn(char) -> bool, form: &str) -> Result<Option<&'a str>> {
    let Some(value) = package.metadata["bundle"].get(key) else { return Ok(None) };
    let text = value.as_str().filter(|text| !text.is_empty() && text.chars().all(allows));
    text.map(Some).with_context(|| {
        format!("in {}, package.metadata.bundle.{key} is {value}; make it {form}", package.manifest_path)
    })
}
