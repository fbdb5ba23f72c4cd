//! Writes `assets.pack`. The engine's `io/content/pack.rs` reads it, and describes it.

use crate::folders;
use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::Utf8Path;
use std::{
    fs::File,
    io::{self, BufWriter, Write},
};

const VERSION: u32 = 1;
/// The engine loads no larger file.
const MAX_FILE_BYTES: u64 = 1 << 30;

pub fn write(assets: &Utf8Path, path: &Utf8Path) -> Result<()> {
    let mut index = Vec::new();
    let mut files = Vec::new();
    for name in folders::files_in(assets)? {
        let file = assets.join(&name);
        let size = file.metadata()?.len();
        ensure!(size <= MAX_FILE_BYTES, "{file} is larger than the limit of 1 GiB; split it");
        index.extend((size as u32).to_le_bytes());
        index.extend(u32::try_from(name.len())?.to_le_bytes());
        index.extend(name.bytes());
        files.push((file, size));
    }
    let mut pack = BufWriter::new(File::create(path)?);
    pack.write_all(b"ENGNPACK")?;
    pack.write_all(&VERSION.to_le_bytes())?;
    pack.write_all(&u32::try_from(index.len())?.to_le_bytes())?;
    pack.write_all(&index)?;
    for (file, size) in files {
        let copied = File::open(&file).and_then(|mut from| io::copy(&mut from, &mut pack));
        ensure!(copied.with_context(|| format!("cannot copy {file}"))? == size, "{file} has just changed; ship again");
    }
    Ok(pack.flush()?)
}
