//! Writing files that must never be seen half written.

use crate::{Error, Result};
use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
    time::Duration,
};

const TEMPORARY_PREFIX: &str = ".temporary-";

/// Puts the path in front of a system error.
pub fn error_at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::from(cause).context(path.display())
}

/// After a crash or a power cut, the file holds either its old bytes or all the new ones.
///
/// # Errors
///
/// If the file cannot be written. The error names the path.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result {
    // Through a symbolic link, so that the link stays one.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(Path::new("."));
    let write = || {
        fs::create_dir_all(folder)?;
        let mut temporary =
            tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, |name| File::create_new(name))?;
        if let Ok(old) = fs::metadata(path) {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        // Closed first, since Windows renames no file that is open.
        let temporary = temporary.into_temp_path();
        retry_while_busy(|| replace(&temporary, path))?;
        let _ = temporary.keep();
        // The new name is durable only once the folder is. Windows cannot open a folder as a file.
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    };
    write().map_err(|cause| error_at(path)(cause).context("cannot write"))
}

/// On Windows the new name is written through to the disk.
fn replace(from: &Path, to: &Path) -> io::Result<()> {
    cfg_select! {
        windows => match atomicwrites::replace_atomic(from, to) {
            // It frees memory before it reads the error's code, which a game's own allocator may clear.
            Err(cause) if cause.raw_os_error() == Some(0) => fs::rename(from, to),
            outcome => outcome,
        },
        _ => fs::rename(from, to),
    }
}

/// On Windows a virus scanner or an indexer opens each new file for a moment, and nothing else can touch it meanwhile.
fn retry_while_busy<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    /// Access denied, sharing violation and lock violation.
    const BUSY: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };
    retry(attempt, BUSY, std::thread::sleep)
}

/// It gives up after two seconds.
fn retry<T>(
    mut attempt: impl FnMut() -> io::Result<T>,
    codes: &[i32],
    mut sleep: impl FnMut(Duration),
) -> io::Result<T> {
    for wait in (0..11).map(|round| Duration::from_millis(1 << round)) {
        match attempt() {
            Err(cause) if cause.raw_os_error().is_some_and(|code| codes.contains(&code)) => sleep(wait),
            outcome => return outcome,
        }
    }
    attempt()
}

/// It succeeds if the file is not there.
///
/// # Errors
///
/// If the file cannot be removed. The error names the path.
pub fn remove(path: &Path) -> Result {
    retry_while_busy(|| fs::remove_file(path))
        .or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
        .map_err(error_at(path))
}

/// `None` if there is no such file. `check_size` is asked before anything is read.
#[cfg(feature = "storage")]
pub(crate) fn read(path: &Path, check_size: impl FnOnce(u64) -> Result) -> Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        // Windows would call it busy, for two seconds.
        Ok(about) if about.is_dir() => return Err(error_at(path)(io::ErrorKind::IsADirectory.into())),
        about => check_size(about.map_err(error_at(path))?.len())?,
    }
    retry_while_busy(|| fs::read(path)).map(Some).map_err(error_at(path))
}

#[cfg(feature = "storage")]
pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

#[cfg(feature = "storage")]
pub(crate) fn rename(from: &Path, to: &Path) -> Result {
    Ok(retry_while_busy(|| fs::rename(from, to))?)
}

#[cfg(feature = "storage")]
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect()
}

/// Removes what writes that were cut off have left. A recent file may be another process's, and stays.
#[cfg(feature = "storage")]
pub(crate) fn remove_stale_temporaries(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && age().is_some_and(|age| age.as_secs() > 3600)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_file_is_tried_again_for_two_seconds_and_another_failure_is_not() {
        let outcome = |code, busy_millis| {
            let now = std::cell::Cell::new(Duration::ZERO);
            let attempt =
                || if now.get().as_millis() < busy_millis { Err(io::Error::from_raw_os_error(code)) } else { Ok(()) };
            (retry(attempt, &[32], |wait| now.update(|now| now + wait)).is_ok(), now.get().as_millis())
        };
        assert_eq!([outcome(32, 300), outcome(32, 9000), outcome(2, 300)], [(true, 511), (false, 2047), (false, 0)]);
    }
}
