//! Tells the player of a shipped game why it has ended. They have no terminal to read it in.

use super::Options;
use crate::{
    Error, Result,
    base::type_name::TypeName,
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

/// The options need not be valid, since the error may be about them.
pub(super) fn report(error: &Error, game: TypeName, options: &Options) {
    if !install::runs_shipped() {
        return;
    }
    let title = options.title_of(game);
    let mut message = format!("{title} has to close.\n\n{error}");
    // A replay leaves the player's folder alone.
    if options.replay.is_none() {
        match append_to_log(error, game, options) {
            Ok(path) => message += &format!("\n\nThis message is kept in {}", path.display()),
            Err(failure) => log::warn!("cannot write error.log: {failure}"),
        }
    }
    if options.offscreen != Some(true) && !std::io::stderr().is_terminal() {
        show_error(&title, &message);
    }
}

fn append_to_log(error: &Error, game: TypeName, options: &Options) -> Result<PathBuf> {
    let folder = install::data_folder(options.data_folder.as_deref(), &options.id_of(game)?)?;
    fs::create_dir_all(&folder)?;
    let path = folder.join("error.log");
    if path.metadata().is_ok_and(|about| about.len() > MAX_LOG_BYTES) {
        fs::rename(&path, path.with_extension("old.log"))?;
    }
    let seconds = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    writeln!(File::options().create(true).append(true).open(&path)?, "Unix time {seconds}: {error}")?;
    Ok(path)
}
