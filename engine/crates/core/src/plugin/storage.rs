//! Loading assets of a plugin's own, and keeping its settings in the save folder.

#[cfg(feature = "storage")]
pub use crate::io::storage::setting::Setting;

use crate::{
    __private::forward,
    Error, Result,
    content::{AssetFile, Content, Shared},
};
use std::{
    fmt,
    path::{Path, PathBuf},
};

/// Reads an asset that is spread over several files.
#[forward(AssetFile)]
pub trait AssetFiles {
    /// The ending of its name, in small letters.
    fn ending(&self) -> String;

    /// Its text for a parser, with LF at the end of each line.
    ///
    /// # Errors
    ///
    /// If it is not text.
    fn text_with_line_feeds(&mut self) -> Result<String>;

    /// The text of another file, with LF at the end of each line.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or is not text. The error names the path.
    fn read_text(&mut self, path: &Path) -> Result<String>;

    /// The path of a file that this one names. A map made on Windows may have `\` in it.
    fn beside(file: &Path, name: &str) -> PathBuf;

    /// The names of the files in its folder, in order.
    fn names_beside(&mut self) -> std::collections::BTreeSet<String>;

    /// The names of the files in a folder, in order. A new file there does not load the asset again.
    fn names_in(&self, folder: &Path) -> std::collections::BTreeSet<String>;
}

/// Loads assets by paths that come from files.
#[forward(Content)]
pub trait ContentPaths {
    /// A second handle, which loads nothing from outside the game's assets and follows those that have moved.
    fn for_stored_paths(&self) -> Self;

    /// The old and new names that the game has declared for things in a file.
    fn renames_in(&self, file: &Path) -> Vec<(&'static str, &'static str)>;

    /// The text of a file among the assets, if there is one.
    fn read_text_if_present(&self, path: &str) -> Option<String>;
}

/// Reloads and stores the value behind a [`Shared`].
#[forward(Shared<T>)]
pub trait SharedAsset<T> {
    /// A handle of its own to a value that another has.
    #[cfg(feature = "storage")]
    fn of(value: std::rc::Rc<T>) -> Self;

    /// A number that its clones have in common.
    #[cfg(feature = "storage")]
    fn address(&self) -> usize;

    /// Whether another handle to it exists.
    fn has_clones(&self) -> bool;

    /// Makes every clone show another's value.
    fn replace_with(&self, fresh: &Self);
}

/// Makes an [`Error`] of bad data or of a panic.
#[forward(Error)]
pub trait Failures: Sized {
    /// The error for a file that the engine could read with a feature that is off.
    fn lacking_feature(what: &str, feature: &str) -> Self;

    /// An error about data that is not as it should be.
    fn invalid(message: impl fmt::Display) -> Self;

    /// Runs `work`, and turns a panic in it into an error.
    ///
    /// # Errors
    ///
    /// If `work` fails or panics.
    fn catching<T>(work: impl FnOnce() -> Result<T>) -> Result<T>;

    /// Runs a decoder. One that panics at a damaged file has found an error like any other.
    ///
    /// # Errors
    ///
    /// If `decode` fails or panics.
    fn decoding<T>(decode: impl FnOnce() -> Result<T>) -> Result<T>;
}
