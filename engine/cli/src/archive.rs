//! A folder as one file, for players to download.

use crate::folders;
use anyhow::{Context, Result};
use cargo_metadata::camino::Utf8Path;
use flate2::{Compression, write::GzEncoder};
use std::{fs::File, io};
use zip::{ZipWriter, write::SimpleFileOptions};

/// What goes into an archive.
pub struct Contents<'a> {
    pub folder: &'a Utf8Path,
    /// What each name in the archive starts with.
    pub prefix: &'a str,
    /// The file to mark as executable, whatever this machine says of it.
    pub program: Option<&'a Utf8Path>,
}

impl Contents<'_> {
    /// Calls `add` with each file, its name in the archive, and its Unix permissions.
    fn for_each(&self, mut add: impl FnMut(File, String, u32) -> Result<()>) -> Result<()> {
        for name in folders::files_in(self.folder)? {
            let path = self.folder.join(&name);
            let mode = if Some(&*path) == self.program { 0o755 } else { 0o644 };
            add(File::open(path)?, format!("{}{name}", self.prefix), mode)?;
        }
        Ok(())
    }

    pub fn write_zip(&self, path: &Utf8Path) -> Result<()> {
        let write = || {
            let mut archive = ZipWriter::new(File::create(path)?);
            self.for_each(|mut file, name, mode| {
                let is_large = file.metadata()?.len() > u64::from(u32::MAX / 2);
                archive.start_file(name, SimpleFileOptions::default().unix_permissions(mode).large_file(is_large))?;
                Ok(io::copy(&mut file, &mut archive).map(drop)?)
            })?;
            anyhow::Ok(archive.finish().map(drop)?)
        };
        write().with_context(|| format!("cannot write {path}"))
    }

    /// It names no user of this machine.
    pub fn write_tar_gz(&self, path: &Utf8Path) -> Result<()> {
        let write = || {
            let mut archive = tar::Builder::new(GzEncoder::new(File::create(path)?, Compression::default()));
            self.for_each(|file, name, mode| {
                let mut header = tar::Header::new_gnu();
                header.set_metadata_in_mode(&file.metadata()?, tar::HeaderMode::Deterministic);
                header.set_mode(mode);
                Ok(archive.append_data(&mut header, name, file)?)
            })?;
            anyhow::Ok(archive.into_inner()?.finish().map(drop)?)
        };
        write().with_context(|| format!("cannot write {path}"))
    }
}
