//! Writing files that must never be seen half written.

use crate::{Error, Result};
use std::{
    fs::{
        File, {self},
    },
    io::{
        Write, {self},
    },
    path::Path,
};

const TEMPORARY_PREFIX: &str = ".temporary-";

/// Puts the path in front of a system error.
pub(crate) fn error_at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::from(cause).context(path.display())
}

/// After a crash or a power cut, the file holds either its old bytes or all the new ones.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result {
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
        temporary.persist(path)?;
        // The new name is durable only once the folder is. Windows cannot open a folder as a file.
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    };
    write().map_err(|cause| error_at(path)(cause).context("cannot write"))
}

/// It succeeds if the file is not there.
pub(crate) fn remove(path: &Path) -> Result {
    fs::remove_file(path)
        .or_else(|cause| if cause.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(cause) })
        .map_err(error_at(path))
}

/// Removes what writes that were cut off have left. A recent temporary may be another process's, and stays.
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
