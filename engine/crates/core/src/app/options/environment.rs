//! The `ENGINE_` variables.
//!
//! A value that does not fit is an error while a game is being made. A shipped game ignores it, since on a player's
//! machine the variable is probably meant for another program.

use super::{Options, settings::is_png};
use crate::base::reach::TIME_TRAVEL;
use crate::{Error, ErrorKind, Result, platform::install, replay};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    str::FromStr,
};

const SWITCH: &str = "1 or 0";

impl Options {
    pub(super) fn from_environment() -> Result<Self> {
        let mut variables = Variables::new();
        let log_level = variables.parse("ENGINE_LOG", "off, error, warn, info, debug or trace", from_text)?;
        // Anyone can send a player a link, and that must not change how a released game plays.
        if cfg!(target_family = "wasm") && install::runs_shipped() {
            return Ok(Self { log_level, ignored_variables: variables.ignored, ..Self::default() });
        }
        let options = Self {
            offscreen: variables.parse("ENGINE_OFFSCREEN", SWITCH, switch)?,
            frames: variables.parse("ENGINE_FRAMES", "a whole number of frames, such as 60", from_text)?,
            seed: variables.parse("ENGINE_SEED", "a whole number", from_text)?,
            list: variables.parse("ENGINE_LIST", SWITCH, switch)?,
            log_level,
            data_folder: variables.output("ENGINE_DATA_FOLDER", "a folder", |path| !path.exists() || path.is_dir()),
            screenshot: variables.output("ENGINE_SCREENSHOT", "a name that ends in .png", is_png),
            record: variables.output("ENGINE_RECORD", "a new file or an earlier replay", replay::can_record_to),
            replay: variables.path("ENGINE_REPLAY", "a replay", replay::is_replay),
            ignored_variables: variables.ignored,
            ..Self::default()
        };
        if options.record.is_some() || options.replay.is_some() {
            TIME_TRAVEL.set();
        }
        Ok(options)
    }

    pub(crate) fn switch_from_environment(name: &str) -> Result<Option<bool>> {
        let mut variables = Variables::new();
        let value = variables.parse(name, SWITCH, switch);
        for remark in variables.ignored {
            log::warn!("{remark}");
        }
        value
    }
}

struct Variables {
    is_shipped: bool,
    ignored: Vec<String>,
}

impl Variables {
    fn new() -> Self {
        Self { is_shipped: install::runs_shipped(), ignored: Vec::new() }
    }

    /// An empty variable counts as not set.
    fn get(&self, name: &str) -> Option<OsString> {
        let value: OsString = cfg_select! {
            target_family = "wasm" => crate::platform::web::variable(name)?.into(),
            _ => std::env::var_os(name)?,
        };
        Some(value).filter(|value| !value.is_empty())
    }

    fn parse<T>(&mut self, name: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
        let value = self.get(name).unwrap_or_default();
        let value = value.to_string_lossy();
        let text = value.trim();
        if text.is_empty() {
            return Ok(None);
        }
        if let Some(parsed) = parse(text) {
            return Ok(Some(parsed));
        }
        if self.is_shipped {
            self.ignore(name, text, expected);
            return Ok(None);
        }
        Err(Error::new(ErrorKind::InvalidOption, format!("{name} is {text:?}; set it to {expected}, or unset it")))
    }

    /// Unless the game is shipped, a path that does not fit is left for what uses it to report.
    fn path(&mut self, name: &str, expected: &str, fits: fn(&Path) -> bool) -> Option<PathBuf> {
        let path = PathBuf::from(self.get(name)?);
        let text = path.to_string_lossy();
        if self.is_shipped && (switch(&text).is_some() || !fits(&path)) {
            self.ignore(name, &text, expected);
            return None;
        }
        Some(path)
    }

    /// A path to write to. A page has no files but its assets, and a link to it must not move the player's saves.
    fn output(&mut self, name: &str, expected: &str, fits: fn(&Path) -> bool) -> Option<PathBuf> {
        if cfg!(target_family = "wasm") { None } else { self.path(name, expected, fits) }
    }

    fn ignore(&mut self, name: &str, text: &str, expected: &str) {
        self.ignored.push(format!("{name} is {text:?}, and is ignored; this game takes {expected} there"));
    }
}

fn from_text<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" | "on" => Some(true),
        "0" | "false" | "no" | "off" => Some(false),
        _ => None,
    }
}
