//! What a reading notices beside the value. serde has no way to pass that around, so it waits in the thread.

use crate::base::error::NewerVersion;
use std::{cell::RefCell, collections::BTreeSet};

/// A damaged file could have millions of each kind.
const MOST: usize = 20;

/// Where a value comes from, which says what it means where it is silent.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    /// The engine wrote it, with the version of each type that has one.
    #[default]
    Stored,
    /// The engine wrote it in a format that had no versions inside a value.
    StoredWithoutVersions,
    /// It is a data file, which is edited along with the code. It has the present versions, and no field is filled in.
    Authored,
}

#[derive(Default)]
pub struct Findings {
    /// The places of keys that no field has.
    pub(crate) unknown_keys: Vec<String>,
    /// The places of missing fields that had no default but their type's.
    pub(crate) zeroed_fields: Vec<String>,
    pub(crate) has_filled_fields: bool,
    /// Whether the value lacks something that the file has, beside unknown keys.
    pub(crate) is_partial: bool,
    /// Whether a part has a version that its type has not reached. serde's errors cannot carry that.
    pub(crate) is_newer: bool,
    /// Whatever else was passed over or guessed at.
    pub(crate) remarks: BTreeSet<String>,
}

struct Reading {
    origin: Origin,
    findings: Findings,
}

thread_local! {
    static CURRENT: RefCell<Option<Reading>> = const { RefCell::new(None) };
}

/// Puts the outer reading back, also after a panic.
struct Outer(Option<Reading>);

impl Drop for Outer {
    fn drop(&mut self) {
        CURRENT.set(self.0.take());
    }
}

pub(crate) fn collect<R>(origin: Origin, read: impl FnOnce() -> R) -> (R, Findings) {
    let _outer = Outer(CURRENT.replace(Some(Reading { origin, findings: Findings::default() })));
    let outcome = read();
    (outcome, CURRENT.take().map(|reading| reading.findings).unwrap_or_default())
}

/// For the game's own code, which may use serde for something else.
pub(crate) fn suspended<R>(work: impl FnOnce() -> R) -> R {
    let _outer = Outer(CURRENT.take());
    work()
}

/// `None` unless it is the engine that serde is reading for.
pub(crate) fn origin() -> Option<Origin> {
    CURRENT.with_borrow(|reading| reading.as_ref().map(|reading| reading.origin))
}

pub(crate) fn with<R: Default>(edit: impl FnOnce(&mut Findings) -> R) -> R {
    CURRENT.with_borrow_mut(|reading| reading.as_mut().map(|reading| edit(&mut reading.findings)).unwrap_or_default())
}

/// The cause to fail with at a part from a later release.
pub(crate) fn newer() -> NewerVersion {
    with(|findings| findings.is_newer = true);
    NewerVersion
}

pub(crate) fn remark(text: String) {
    with(|findings| findings.add_remark(text));
}

pub(crate) fn add_place(places: &mut Vec<String>, place: impl std::fmt::Display) {
    if places.len() < MOST {
        let place = place.to_string();
        if !places.contains(&place) {
            places.push(place);
        }
    }
}

impl Findings {
    pub(crate) fn has_lost_something(&self) -> bool {
        self.is_partial || !self.unknown_keys.is_empty()
    }

    pub(crate) fn add_remark(&mut self, text: String) {
        if self.remarks.len() < MOST {
            self.remarks.insert(text);
        }
    }

    /// Takes in those of a part, whose places are inside `owner`.
    pub(crate) fn absorb(&mut self, part: Self, owner: impl std::fmt::Display) {
        let inside = |place: &str| format!("{owner}{}{place}", if place.starts_with('[') { "" } else { "." });
        for key in &part.unknown_keys {
            add_place(&mut self.unknown_keys, inside(key));
        }
        for field in &part.zeroed_fields {
            add_place(&mut self.zeroed_fields, inside(field));
        }
        self.has_filled_fields |= part.has_filled_fields;
        self.is_partial |= part.is_partial;
        self.is_newer |= part.is_newer;
        for text in part.remarks {
            self.add_remark(text);
        }
    }

    /// One for each kind of thing. The caller names the file.
    pub(crate) fn into_warnings(self) -> BTreeSet<String> {
        let mut warnings = self.remarks;
        if !self.unknown_keys.is_empty() {
            let keys = self.unknown_keys;
            warnings
                .insert(format!("it has keys that the game does not use: {keys:?}; if one was renamed, use `#[was]`"));
        }
        if !self.zeroed_fields.is_empty() {
            let fields = self.zeroed_fields;
            warnings.insert(format!(
                "it lacks fields that have no default but zero: {fields:?}; give each a `#[serde(default = ...)]`, or \
                 `#[serde(default)]` if zero is right"
            ));
        }
        warnings
    }
}
