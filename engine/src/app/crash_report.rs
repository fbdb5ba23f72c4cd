//! Tells the player of a shipped game why it has ended. They have no terminal to read it in.

use super::GameInfo;
use crate::{
    Error, Result,
    platform::{install, show_error},
};
use std::{
    fs::{self, File},
    io::{IsTerminal, Write},
    path::PathBuf,
    time::UNIX_EPOCH,
};

/// A larger log is started afresh.
const MAX_LOG_BYTES: u64 = 1 << 20;

/// For an error that comes before it is known which game this is. It is the author's, who has a terminal.
pub(super) fn report_early(_: &Error) {}

pub(super) fn report(error: &Error, info: &GameInfo) {
    if !std::env::current_exe().is_ok_and(|program| install::is_shipped(&program)) {
        return;
    }
    let mut message = format!("{} has to close.\n\n{error}", info.title());
    match append_to_log(error, info) {
        Ok(path) => message += &format!("\n\nThis message is kept in {}", path.display()),
        Err(failure) => log::warn!("cannot write error.log: {failure}"),
    }
    if !info.is_offscreen() && !std::io::stderr().is_terminal() {
        show_error(info.title(), &message);
    }
}

fn append_to_log(error: &Error, info: &GameInfo) -> Result<PathBuf> {
    let folder = install::data_folder(info.data_folder(), info.id())?;
    fs::create_dir_all(&folder)?;
    let path = folder.join("error.log");
    if path.metadata().is_ok_and(|about| about.len() > MAX_LOG_BYTES) {
        fs::rename(&path, path.with_extension("old.log"))?;
    }
    let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    writeln!(File::options().create(true).append(true).open(&path)?, "Unix time {seconds}: {error}")?;
    Ok(path)
}
