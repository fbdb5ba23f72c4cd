//! A game's folder as itch.io takes it: a zip file with `index.html` at the top.

use crate::folders;
use anyhow::{Context, Result};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use std::{fs::File, io};
use zip::{ZipWriter, write::SimpleFileOptions};

pub fn zip(folder: &Utf8Path) -> Result<Utf8PathBuf> {
    let path = Utf8PathBuf::from(format!("{folder}.zip"));
    let write = || {
        let mut archive = ZipWriter::new(File::create(&path)?);
        for name in folders::files_in(folder)? {
            archive.start_file(&name, SimpleFileOptions::default())?;
            io::copy(&mut File::open(folder.join(name))?, &mut archive)?;
        }
        anyhow::Ok(archive.finish()?)
    };
    write().with_context(|| format!("cannot write {path}"))?;
    Ok(path)
}
