//! On macOS a scheme belongs to an application bundle, not to a running program.

use engine::{Error, GameInfo, Result};
use std::path::Path;

pub(super) fn register(_: &GameInfo, scheme: &str, _: &Path) -> Result {
    Err(Error::msg(format!("on macOS, list `{scheme}` under CFBundleURLTypes in the bundle's Info.plist")))
}

pub(super) fn unregister(_: &GameInfo, _: &str) -> Result {
    Ok(())
}
