//! `assets.pack`, in which `cargo engine ship --pack` puts all the assets.
//!
//! It has the bytes `ENGNPACK`, a version and the size of its index, then the index, then each file's bytes in that order.
//! The index has each file's size, the size of its path, and the path in UTF-8. Each number is a little-endian `u32`.

use crate::{Error, Result};
use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Mutex,
};

const MAGIC: &[u8; 8] = b"ENGNPACK";
const VERSION: u32 = 1;
const HEADER_BYTES: u64 = 16;

pub(super) struct Pack {
    /// It stays open, so that an update which replaces it cannot mix two versions in one run.
    file: Mutex<File>,
    /// Each file's start and size.
    places: BTreeMap<PathBuf, (u64, u32)>,
}

fn read_number(from: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    from.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

impl Pack {
    pub fn open(path: &Path) -> Result<Self> {
        let damaged = |cause: io::Error| match cause.kind() {
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidData => {
                Error::invalid("it is damaged, or is not for this game; download the game again")
            }
            _ => Error::from(cause),
        };
        File::open(path).and_then(Self::read_index).map_err(|cause| damaged(cause).context(path.display()))
    }

    fn read_index(mut file: File) -> io::Result<Self> {
        let invalid = || io::Error::from(io::ErrorKind::InvalidData);
        let mut magic = [0; 8];
        file.read_exact(&mut magic)?;
        if &magic != MAGIC || read_number(&mut file)? != VERSION {
            return Err(invalid());
        }
        let index_bytes = u64::from(read_number(&mut file)?);
        let mut index = Vec::new();
        (&mut file).take(index_bytes).read_to_end(&mut index)?;

        let mut places = BTreeMap::new();
        let mut start = HEADER_BYTES + index_bytes;
        let mut rest = &index[..];
        while !rest.is_empty() {
            let size = read_number(&mut rest)?;
            let name_bytes = read_number(&mut rest)? as usize;
            let name = rest.split_off(..name_bytes).and_then(|name| str::from_utf8(name).ok()).ok_or_else(invalid)?;
            places.insert(name.into(), (start, size));
            start += u64::from(size);
        }
        if start != file.metadata()?.len() {
            return Err(invalid());
        }
        Ok(Self { file: Mutex::new(file), places })
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.places.keys().map(PathBuf::as_path)
    }

    /// `None` if it has no such file.
    pub fn read(&self, path: &Path) -> Option<Result<Vec<u8>>> {
        let &(start, size) = self.places.get(path)?;
        let mut file = self.file.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut bytes = vec![0; size as usize];
        let read = file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes));
        Some(read.map(|()| bytes).map_err(Error::from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PACK: &[u8] = include_bytes!("../../../../../../tests/fixtures/assets-1.pack");

    #[test]
    fn a_pack_gives_its_files_and_no_damage_makes_it_panic() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("assets.pack");
        let open = |bytes: &[u8]| std::fs::write(&path, bytes).map(|()| Pack::open(&path)).unwrap();
        let pack = open(PACK).unwrap();
        assert_eq!(Vec::from_iter(pack.paths()), ["empty", "süß/a.txt", "z.txt"].map(Path::new));
        assert_eq!(pack.read("süß/a.txt".as_ref()).unwrap().unwrap(), b"asset");
        assert_eq!(pack.read("z.txt".as_ref()).unwrap().unwrap(), b"last");
        assert!(pack.read("a.txt".as_ref()).is_none());
        drop(pack);

        for length in 0..PACK.len() {
            let error = open(&PACK[..length]).err().unwrap().to_string();
            assert!(error.contains("assets.pack") && error.contains("download the game again"), "{error}");
            let mut flipped = PACK.to_vec();
            flipped[length] ^= 0xff;
            // Only the files' own bytes can change unseen.
            assert_eq!(open(&flipped).is_ok(), length >= PACK.len() - "assetlast".len(), "at {length}");
        }
    }
}
