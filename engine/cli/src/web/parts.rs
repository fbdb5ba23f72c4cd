//! The assets of a page, in a few downloads, so that no server can trip over their names, types or number.

use crate::folders;
use anyhow::{Context, Result, ensure};
use cargo_metadata::camino::Utf8Path;
use serde_json::{Value, json};
use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
};

/// They are all in memory, and a page has 4 GiB at most.
const MAX_ASSET_BYTES: u64 = 1 << 30;
/// Each part that a game waits for costs a round trip, so parts are no smaller than this and about so many at most.
const LEAST_PART_BYTES: usize = 128 << 10;
const MOST_PARTS: usize = 16;
/// A first frame nearly always needs some small files, and these come with the program.
const MOST_BYTES_AT_FIRST: usize = 256 << 10;
const SOUND_ENDINGS: [&str; 4] = ["flac", "mp3", "ogg", "wav"];

pub struct Asset {
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Asset {
    pub fn has_ending(&self, ending: &str) -> bool {
        Utf8Path::new(&self.path).extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }
}

pub fn read_assets(folder: &Utf8Path) -> Result<Vec<Asset>> {
    let files = folders::files_in(folder)?;
    let total: u64 = files.iter().filter_map(|file| Some(folder.join(file).metadata().ok()?.len())).sum();
    ensure!(
        total <= MAX_ASSET_BYTES,
        "{folder} has {} MiB, and a page can load 1,024; move some files out",
        total >> 20
    );
    let read = |path: String| {
        let bytes = fs::read(folder.join(&path)).with_context(|| format!("cannot read {}", folder.join(&path)))?;
        Ok(Asset { path, bytes })
    };
    files.into_iter().map(read).collect()
}

/// Sixteen hexadecimal digits that tell contents apart.
pub fn digest(contents: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(contents))
}

/// When the page downloads a part, unless the game asks for it sooner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    WithTheProgram,
    AfterTheFirstFrame,
    OnlyIfNeeded,
}

/// One download, which holds some files one after another.
pub struct Part {
    pub when: When,
    pub files: Vec<Asset>,
}

impl Part {
    fn size(&self) -> usize {
        self.files.iter().map(|file| file.bytes.len()).sum()
    }

    /// Gives its entry in the manifest. Its name comes from its bytes, so a page never gets a part of another build.
    pub fn write(&self, folder: &Utf8Path, ending: &str) -> Result<Value> {
        let bytes = Vec::from_iter(self.files.iter().map(|file| &*file.bytes)).concat();
        let name = format!("part-{}.{ending}", digest(&bytes));
        fs::write(folder.join(&name), bytes)?;
        let when = match self.when {
            When::WithTheProgram => "first",
            When::AfterTheFirstFrame => "later",
            When::OnlyIfNeeded => "if needed",
        };
        Ok(
            json!({ "name": name, "sizes": Vec::from_iter(self.files.iter().map(|file| file.bytes.len())), "when": when }),
        )
    }
}

/// The smallest files that are not sounds come first. Of the rest, neighbours stay together.
pub fn divide(mut assets: Vec<Asset>) -> Vec<Part> {
    let total: usize = assets.iter().map(|asset| asset.bytes.len()).sum();
    let part_bytes = LEAST_PART_BYTES.max(total / MOST_PARTS);
    assets.sort_by_key(|asset| asset.bytes.len());
    let mut room = MOST_BYTES_AT_FIRST;
    let (first, mut rest): (Vec<_>, Vec<_>) = assets.into_iter().partition(|asset| {
        let fits = asset.bytes.len() <= room && !SOUND_ENDINGS.iter().any(|ending| asset.has_ending(ending));
        room -= if fits { asset.bytes.len() } else { 0 };
        fits
    });
    rest.sort_by(|one, other| one.path.cmp(&other.path));
    let mut parts = Vec::<Part>::new();
    for asset in rest {
        match parts.last_mut().filter(|part| part.size() + asset.bytes.len() <= part_bytes) {
            Some(part) => part.files.push(asset),
            None => parts.push(Part { when: When::AfterTheFirstFrame, files: vec![asset] }),
        }
    }
    if !first.is_empty() {
        parts.insert(0, Part { when: When::WithTheProgram, files: first });
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_asset_is_in_one_of_a_few_parts_and_little_comes_first() {
        for (count, largest) in [(0, 1), (3, 100), (500, 40_000), (2000, 9000), (40, 900_000)] {
            let asset = |number: usize| Asset {
                path: format!("{number}.{}", ["png", "OGG"][number % 2]),
                bytes: vec![0; number * 7919 % largest],
            };
            let parts = divide((0..count).map(asset).collect());
            let paths = std::collections::BTreeSet::from_iter(parts.iter().flat_map(|it| &it.files).map(|it| &it.path));
            assert_eq!((paths.len(), parts.iter().map(|part| part.files.len()).sum()), (count, count));
            assert!(parts.len() <= 2 * MOST_PARTS + 2, "{}", parts.len());
            for part in parts.iter().filter(|part| part.when == When::WithTheProgram) {
                assert!(part.size() <= MOST_BYTES_AT_FIRST && part.files.iter().all(|file| file.has_ending("png")));
            }
        }
    }
}
