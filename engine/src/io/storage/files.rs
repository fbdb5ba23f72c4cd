//! The files of slots: their names, their limit, and setting a damaged one aside.

use super::format::Fault;
use crate::{Error, Result, base::files};
use std::path::Path;

const MAX_FILE_BYTES: usize = 256 << 20;
pub(super) const MAX_SLOT_BYTES: usize = 100;

/// The same names work on every system, and none can leave the folder.
pub(super) fn is_plain(slot: &str) -> bool {
    let upper = slot.to_ascii_uppercase();
    let is_device = matches!(
        upper.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    );
    (1..=MAX_SLOT_BYTES).contains(&slot.len())
        && slot.trim() == slot
        && !is_device
        && slot.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
}

pub(super) fn check_size(path: &Path, bytes: u64) -> Result {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Error::invalid(format!(
            "{} is larger than the limit of 256 MiB; split it into slots",
            path.display()
        )));
    }
    Ok(())
}

pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    files::read(path, |bytes| check_size(path, bytes))
}

pub(super) fn set_aside_if_damaged(path: &Path, fault: Fault) -> Error {
    let cause = match fault {
        Fault::Unreadable(error) => return error.context(path.display()),
        Fault::Damaged(cause) => cause,
    };
    let aside = (1..)
        .map(|number| {
            path.with_extension(format!("damaged-{number}.{}", path.extension().unwrap_or_default().display()))
        })
        .find(|name| !files::exists(name))
        .unwrap_or_default();
    let fate = match files::rename(path, &aside) {
        Ok(()) => format!("It is now {}; mend it and rename it back", aside.display()),
        Err(failure) => format!("It cannot be set aside ({failure}); mend or remove it"),
    };
    Error::invalid(format!("{} is damaged: {cause}. {fate}", path.display()))
}
