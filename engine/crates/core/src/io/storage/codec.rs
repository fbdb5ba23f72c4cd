//! How a snapshot writes, reads and copies a field, if its type has serde's traits.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

use super::{
    Stored, assets,
    coverage::{self, Coverage},
    findings::{self, Origin},
    path::Located,
    reader, writer,
};
use crate::{
    Error, Result,
    base::{
        digest::{Digest, portable_words},
        reach::{SNAPSHOT_FILES, expect_field_values},
        tree::{Node, Tree},
        type_name::TypeName,
        weigher::weigh,
    },
    graphics::Color,
    hooks::{Hooks, Owner},
    world::snapshots::{
        abilities::{Can, Copying, Summing},
        copier::WholeForm,
        fields::{Codec, Donor},
    },
};
use glam::{Vec2, vec4};
use serde::{Deserialize, Serialize};
use std::any::Any;

const OWN_TYPE: &str = "a codec is given its own type";

impl Codec {
    /// `'static`, since asking for every lifetime would not compile for a `&'static str`.
    pub(super) const fn of<T: Any + Serialize + Deserialize<'static>>() -> Self {
        Self {
            writer: |value| {
                if !SNAPSHOT_FILES.is_set() {
                    return Err(outside_a_snapshot());
                }
                let _scope = assets::hold_unless_in_scope();
                writer::write_exactly(value.downcast_ref::<T>().expect(OWN_TYPE)).map_err(Error::invalid)
            },
            reader: |value, donor| {
                if !SNAPSHOT_FILES.is_set() {
                    return Err(outside_a_snapshot());
                }
                let write = |like: &dyn Any| writer::write_default(like.downcast_ref::<T>().expect(OWN_TYPE));
                let read = |value: Node<'_>| Ok(Box::new(reader::read::<T>(value)?) as Box<dyn Any>);
                read_field(value, donor, TypeName::of::<T>(), read, write)
            },
            weigh: |value| {
                expect_field_values();
                weigh(value.downcast_ref::<T>().expect(OWN_TYPE))
            },
            digest: |value| {
                expect_field_values();
                word_of_field(value.downcast_ref::<T>().expect(OWN_TYPE))
            },
            swap: |one, other| {
                std::mem::swap::<T>(one.downcast_mut().expect(OWN_TYPE), other.downcast_mut().expect(OWN_TYPE))
            },
        }
    }
}

#[cold]
fn outside_a_snapshot() -> Error {
    Error::invalid("only a snapshot can hold a component")
}

/// The commonest fields are a few floats, which go two to a word. The compiler decides which branch a type takes.
#[inline]
fn word_of_field<T: Any + Serialize>(value: &T) -> u64 {
    let any: &dyn Any = value;
    if let Some(&number) = any.downcast_ref::<f32>() {
        portable_words(vec4(number, 1.0, 0.0, 0.0))[0]
    } else if let Some(vector) = any.downcast_ref::<Vec2>() {
        portable_words(vec4(vector.x, vector.y, 0.0, 0.0))[0]
    } else if let Some(color) = any.downcast_ref::<Color>() {
        Digest::word_of(&portable_words(vec4(color.r, color.g, color.b, color.a)))
    } else {
        Digest::word_of(value)
    }
}

/// What it notices goes to the scope of the file that is being loaded, if there is one.
fn read_field(
    value: Node<'_>,
    donor: Donor<'_>,
    type_name: TypeName,
    read: fn(Node<'_>) -> Result<Box<dyn Any>, Located>,
    write: fn(&dyn Any) -> Option<Tree>,
) -> Result<Box<dyn Any>> {
    let _held = assets::hold_unless_in_scope();
    let scope = assets::current().unwrap_or_default();
    scope.offer_from(donor, value, write);
    let (outcome, found) = findings::collect(scope.origin.get(), || {
        let field = read(value).map_err(Error::invalid)?;
        if scope.checks_coverage.get() {
            match write(&*field).map_or(Coverage::Partial, |new| coverage::compare(value, new.root())) {
                Coverage::Whole => {}
                Coverage::Partial => findings::with(|findings| findings.is_partial = true),
                Coverage::Newer => return Err(Error::invalid(findings::newer())),
            }
        }
        Ok(field)
    });
    scope.findings.borrow_mut().absorb(found, type_name);
    outcome
}

impl<T: Any + Serialize + Deserialize<'static>> Can<T> {
    pub const CODEC: Option<Codec> = Some(Codec::of::<T>());
    pub const SUM: Summing<T> = Some(word_of_field::<T>);
}

impl<T: Any + Stored> Can<T> {
    pub const STORED: Copying<T> = Some(|value| {
        let _scope = assets::hold();
        let read = |written: Tree| findings::collect(Origin::Stored, || reader::read(written.root())).0.ok();
        let copy = writer::write_default(value).and_then(read);
        copy.unwrap_or_else(|| {
            panic!("a `{}` cannot be saved and loaded; derive `Clone` for it", std::any::type_name::<T>())
        })
    });
}

struct BySerde;

impl<T: Any + Serialize + Deserialize<'static>> WholeForm<T> for BySerde {
    const SUM: Summing<T> = Some(word_of_field::<T>);
    const CODEC: Option<Codec> = Some(Codec::of::<T>());
}

impl<T: Any, K: Owner> Hooks<T, K> {
    /// As [`state_by_clone`](Self::state_by_clone), and lets the type go to a snapshot file too. A component must also
    /// be in [`COMPONENT_KINDS`](crate::snapshots::COMPONENT_KINDS).
    pub fn state_by_serde(&mut self) -> &mut Self
    where
        T: Clone + Serialize + Deserialize<'static>,
    {
        self.whole_state::<BySerde>()
    }
}
