//! A scheme in the current user's part of the registry.

use engine::{GameInfo, Result};
use std::path::Path;
use windows_registry::CURRENT_USER;

fn key_of(scheme: &str) -> String {
    format!(r"Software\Classes\{scheme}")
}

pub(super) fn register(info: &GameInfo, scheme: &str, program: &Path) -> Result {
    let key = CURRENT_USER.create(key_of(scheme))?;
    key.set_string("", format!("URL:{}", info.title()))?;
    key.set_string("URL Protocol", "")?;
    // A path cannot hold a quote on Windows, but the shell would expand `%1` and its like in one.
    let command = format!("\"{}\" \"%1\"", program.display().to_string().replace('%', "%%"));
    Ok(key.create(r"shell\open\command")?.set_string("", command)?)
}

pub(super) fn unregister(_: &GameInfo, scheme: &str) -> Result {
    // Only a key that describes a scheme, and not one of a file type with the same name.
    if CURRENT_USER.open(key_of(scheme)).is_ok_and(|key| key.get_string("URL Protocol").is_ok()) {
        CURRENT_USER.remove_tree(key_of(scheme))?;
    }
    Ok(())
}
