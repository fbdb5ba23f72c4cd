//! How long saves last, which in a browser is not up to the game.

use super::Storage;
#[cfg(target_family = "wasm")]
use crate::base::files;
use crate::{Error, Result};

/// How long what [`Storage`] saves will last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Durability {
    /// Until the player removes it. A desktop always has this.
    Lasting,
    /// From one run to the next, but the browser may clear it when it runs short of room, or after a long absence.
    Clearable,
    /// Only until the page or the browser is closed: storage is blocked, or the game is in another site's frame in Safari.
    Temporary,
}

/// The event that a browser has refused a write, after `save` or `delete` had returned. A desktop never sends it.
///
/// The slot keeps its old value for the next run. The page has told the player, and offered to export their saves.
#[derive(Debug)]
#[non_exhaustive]
pub struct SaveFailed {
    /// The slot of a save or a snapshot.
    pub slot: String,
    /// Why it failed.
    pub error: Error,
}

impl Storage {
    /// How long saves will last. A page asks for lasting storage at its first save, so this may get better after that.
    pub fn durability(&self) -> Durability {
        cfg_select! {
            target_family = "wasm" => match &*files::durability() {
                "lasting" => Durability::Lasting,
                "clearable" => Durability::Clearable,
                _ => Durability::Temporary,
            },
            _ => Durability::Lasting,
        }
    }

    /// Shows the page's dialog, in which the player exports all their saves as one file, or imports such a file.
    ///
    /// # Errors
    ///
    /// On a desktop, where the player copies [the folder](Self::folder) instead.
    pub fn show_export_dialog(&self) -> Result {
        cfg_select! {
            target_family = "wasm" => {
                files::show_dialog();
                Ok(())
            }
            _ => Err(Error::msg(format!("only a page exports its saves; here, copy {}", self.folder().display()))),
        }
    }
}

#[cfg(target_family = "wasm")]
pub(super) fn report_failures(cx: &crate::Context) {
    while let Some(failure) = files::take_failure() {
        let (stem, cause) = failure.split_once('\n').unwrap_or_default();
        let slot = super::files::slot_of(stem).unwrap_or(stem).to_owned();
        let error = Error::new(crate::ErrorKind::Io, format!("cannot write the slot {slot:?}: {cause}"));
        if cx.has_handler::<SaveFailed>() {
            cx.emit(SaveFailed { slot, error });
        } else {
            log::error!("{error}");
        }
    }
}
