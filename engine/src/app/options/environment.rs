//! The `ENGINE_` variables.

use super::Options;
use crate::{Error, ErrorKind, Result};
use std::{ffi::OsString, path::PathBuf};

impl Options {
    pub(crate) fn from_environment() -> Result<Self> {
        Ok(Self {
            offscreen: Self::switch_from_environment("ENGINE_OFFSCREEN")?,
            frames: parse("ENGINE_FRAMES", "a whole number of frames, such as 60", |text| text.parse().ok())?,
            seed: parse("ENGINE_SEED", "a whole number", |text| text.parse().ok())?,
            data_folder: path("ENGINE_DATA_FOLDER"),
            list: Self::switch_from_environment("ENGINE_LIST")?,
            screenshot: path("ENGINE_SCREENSHOT"),
            record: path("ENGINE_RECORD"),
            replay: variable("ENGINE_REPLAY").filter(|value| !value.is_empty()).map(PathBuf::from),
            log_level: parse("ENGINE_LOG", "off, error, warn, info, debug or trace", |text| text.parse().ok())?,
            ..Self::default()
        })
    }

    pub(crate) fn switch_from_environment(name: &str) -> Result<Option<bool>> {
        parse(name, "1 or 0", switch)
    }
}

fn variable(name: &str) -> Option<OsString> {
    cfg_select! {
    target_family = "wasm" => crate::platform::web::variable(name).map(Into::into),
    _ => std::env::var_os(name),
    }
}

/// A page has no files but its assets, and a link to it must not move the player's saves.
fn path(name: &str) -> Option<PathBuf> {
    variable(name).filter(|value| !value.is_empty() && cfg!(not(target_family = "wasm"))).map(PathBuf::from)
}

/// An empty variable counts as not set.
fn parse<T>(name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
    let value = variable(name).unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(None),
        text => parse(text).map(Some).ok_or_else(|| {
            Error::new(ErrorKind::InvalidOption, format!("{name} is {text:?}; set it to {expected}, or unset it"))
        }),
    }
}

fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Some(true),
        "0" | "false" | "no" | "off" => Some(false),
        _ => None,
    }
}
