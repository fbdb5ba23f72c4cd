//! A page has no links of its own, and no other instance to meet.

use super::Link;
use engine::{Error, GameInfo, Result};
use std::{io, path::Path};

pub(super) enum InstanceLock {}
pub(super) enum Server {}

fn unsupported() -> Error {
    Error::msg("a game in a browser cannot be started by a link of its own; give people the page's address")
}

impl InstanceLock {
    pub fn new(_game_id: &str) -> Result<Self> {
        Err(unsupported())
    }

    pub fn try_serve(&self, _scheme: &str) -> Result<Option<Server>> {
        match *self {}
    }

    pub fn send(&self, _: &Link) -> io::Result<()> {
        match *self {}
    }
}

impl Server {
    pub fn links(&self) -> Vec<Link> {
        match *self {}
    }
}

pub(super) fn register(_: &GameInfo, _scheme: &str, _program: &Path) -> Result {
    Err(unsupported())
}

pub(super) fn unregister(_: &GameInfo, _scheme: &str) -> Result {
    Ok(())
}
