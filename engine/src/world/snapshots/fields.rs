//! What is known of one field: whether a snapshot can hold it, and how it compares with another.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

use super::abilities::{Comparing, Describing};
use crate::{Error, Result, base::type_name::TypeName};
use std::any::Any;

#[derive(Clone, Copy)]
pub struct FieldInfo {
    pub(super) name: &'static str,
    pub(super) type_name: &'static str,
    pub(super) is_transient: bool,
    /// As a copy, or if it is transient, as a default.
    pub(super) can_be_made: bool,
}

impl FieldInfo {
    /// `is_rebuilt` says that the owner may have to be made anew, as a component that was removed is.
    pub(super) fn fault(&self, owner: TypeName, is_rebuilt: bool) -> Option<String> {
        let fix = match (self.is_transient, self.can_be_made) {
            (true, false) if is_rebuilt => {
                "it is `#[transient]` and has no `Default`; give it one, or put it in an `Option`"
            }
            (false, false) if owner.0.contains('<') => {
                "derive `Clone` for its type and make that a bound, or mark the field `#[transient]`"
            }
            (false, false) => "derive `Clone` for its type, or mark the field `#[transient]`",
            (false, true) if is_shared_and_mutable(self.type_name) => {
                "a clone would share its value, and not rewind; own the value, or mark the field `#[transient]`"
            }
            _ => return None,
        };
        Some(format!("`{owner}::{}`, a `{}`: {fix}", self.name, TypeName(self.type_name)))
    }
}

fn is_shared_and_mutable(type_name: &str) -> bool {
    let mut contents = ["alloc::rc::Rc<", "alloc::sync::Arc<"].into_iter().flat_map(|it| type_name.split(it).skip(1));
    contents.any(|content| {
        let path = content.split(['<', '>', ',']).next().unwrap_or_default();
        path.starts_with("core::cell::")
            || path.starts_with("core::sync::atomic::")
            || (path.starts_with("std::sync::") && (path.ends_with("Mutex") || path.ends_with("RwLock")))
    })
}

/// One error for all of them.
pub(crate) fn refuse_faults(faults: Vec<String>) -> Result {
    if faults.is_empty() {
        return Ok(());
    }
    Err(Error::invalid(format!("a snapshot cannot hold these:\n- {}", faults.join("\n- "))))
}

/// A field in a snapshot.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    pub(crate) name: &'static str,
    pub(super) value: &'a dyn Any,
    pub(super) equals: Comparing,
    pub(super) describe: Describing,
}

impl FieldView<'_> {
    pub(crate) fn text(&self) -> Option<String> {
        self.describe.and_then(|describe| describe(self.value))
    }

    pub(crate) fn can_be_compared(&self) -> bool {
        self.equals.is_some() || self.describe.is_some()
    }

    pub(crate) fn differs_from(&self, other: &FieldView<'_>) -> bool {
        // What holds a NaN is not even equal to itself.
        match self.equals.filter(|equals| equals(self.value, self.value)) {
            Some(equals) => !equals(self.value, other.value),
            None => self.text() != other.text(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{
        any::type_name,
        cell::*,
        rc::Rc,
        sync::{atomic::AtomicU32, *},
    };

    #[test]
    fn only_what_is_both_shared_and_mutable_is_taken_for_that() {
        let shared = [
            type_name::<Rc<Cell<u8>>>(),
            type_name::<Vec<Rc<RefCell<u8>>>>(),
            type_name::<Option<Arc<Mutex<u8>>>>(),
            type_name::<Arc<RwLock<u8>>>(),
            type_name::<Arc<AtomicU32>>(),
        ];
        let owned = [type_name::<Rc<str>>(), type_name::<RefCell<Rc<u8>>>(), type_name::<(Arc<u8>, Cell<u8>)>()];
        assert!(
            shared.into_iter().all(super::is_shared_and_mutable)
                && !owned.into_iter().any(super::is_shared_and_mutable)
        );
    }
}
