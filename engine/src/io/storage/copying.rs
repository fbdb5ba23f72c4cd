//! Lets a snapshot copy and compare a `#[stored]` value that has no `Clone` or `PartialEq`.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

use super::{Stored, reader, writer::write_default};
use crate::world::snapshots::abilities::{Can, Copying, Describing};
use std::any::Any;

impl<T: Any + Stored> Can<T> {
    pub const STORED: Copying<T> = Some(|value| {
        let copy = write_default(value).and_then(|written| reader::read(&written, None).ok());
        copy.unwrap_or_else(|| {
            panic!("a `{}` cannot be saved and loaded; derive `Clone` for it", std::any::type_name::<T>())
        })
        .0
    });

    pub const WRITTEN: Describing = Some(|value| {
        let mut written = write_default(value.downcast_ref::<T>()?)?;
        written.sort_all_objects();
        Some(written.to_string())
    });
}
