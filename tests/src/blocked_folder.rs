use std::{
    fs,
    path::{Path, PathBuf},
};

/// Until it is dropped, nothing can be written in a folder, even by root: a file is in the folder's place.
pub struct BlockedFolder(PathBuf);

impl BlockedFolder {
    /// Moves the folder aside.
    pub fn new(folder: &Path) -> Self {
        fs::rename(folder, folder.with_added_extension("aside")).unwrap();
        fs::write(folder, "").unwrap();
        Self(folder.into())
    }
}

impl Drop for BlockedFolder {
    fn drop(&mut self) {
        fs::remove_file(&self.0).unwrap();
        fs::rename(self.0.with_added_extension("aside"), &self.0).unwrap();
    }
}
