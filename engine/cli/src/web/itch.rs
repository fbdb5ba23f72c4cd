//! A game's folder as itch.io takes it: a zip file with `index.html` at the top, within that site's limits.

use crate::{archive::Contents, folders};
use anyhow::{Result, ensure};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};

const MOST_FILES: usize = 1000;
const MOST_FILE_BYTES: u64 = 200_000_000;
const MOST_BYTES: u64 = 500_000_000;
const LONGEST_NAME: usize = 240;

pub fn zip(folder: &Utf8Path) -> Result<Utf8PathBuf> {
    let mut files = Vec::new();
    for name in folders::files_in(folder)? {
        let size = folder.join(&name).metadata()?.len();
        files.push((name, size));
    }
    if let Err(excess) = check_limits(&files) {
        eprintln!("warning: itch.io will refuse this game, since {excess}");
    }
    let path = Utf8PathBuf::from(format!("{folder}.zip"));
    Contents { folder, prefix: "", program: None }.write_zip(&path)?;
    Ok(path)
}

/// Each file has its name and size.
fn check_limits(files: &[(String, u64)]) -> Result<()> {
    ensure!(files.len() <= MOST_FILES, "it has more than {MOST_FILES} files; move some from `web` to `assets`");
    for (name, size) in files {
        ensure!(*size <= MOST_FILE_BYTES, "{name} has more than 200 MB; split the largest asset, or make it smaller");
        ensure!(name.chars().count() <= LONGEST_NAME, "{name} has more than {LONGEST_NAME} characters; rename it");
    }
    let total: u64 = files.iter().map(|(_, size)| size).sum();
    ensure!(total <= MOST_BYTES, "it has {} MB, and 500 are allowed; make the assets smaller", total / 1_000_000);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_is_named_and_many_parts_of_a_large_game_are_within_them() {
        let files = |count: usize, name: &str, size| vec![(name.to_owned(), size); count];
        assert!(check_limits(&files(16, "part.bin", 30_000_000)).is_ok());
        for (files, cause) in [
            (files(1, "part.bin", 200_000_001), "part.bin has more than 200 MB"),
            (files(16, "part.bin", 32_000_000), "it has 512 MB"),
            (files(1001, "a.png", 1), "more than 1000 files"),
            (files(1, &"a".repeat(241), 1), "240 characters"),
        ] {
            assert!(check_limits(&files).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
