//! How a snapshot writes, reads and copies a field, if its type has serde's traits.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

use super::{Stored, assets, reader, weigher::weigh, writer};
use crate::{
    Error,
    hooks::{Hooks, Owner},
    world::snapshots::{
        abilities::{Can, Copying},
        copier::WholeForm,
        fields::Codec,
    },
};
use serde::{Deserialize, Serialize};
use std::any::Any;

const OWN_TYPE: &str = "a codec is given its own type";

impl Codec {
    /// `'static`, since asking for every lifetime would not compile for a `&'static str`.
    pub(super) const fn of<T: Any + Serialize + Deserialize<'static>>() -> Self {
        Self {
            write: |value| {
                let _scope = assets::hold_unless_in_scope();
                writer::write_exactly(value.downcast_ref::<T>().expect(OWN_TYPE)).map_err(Error::invalid)
            },
            read: |value, donor| {
                assets::offer_from(donor, value, |like| {
                    _ = writer::write_default(like.downcast_ref::<T>().expect(OWN_TYPE))
                });
                let (read, unknown_keys) = reader::read::<T>(value, None).map_err(Error::invalid)?;
                assets::note_unknown_keys(std::any::type_name::<T>(), unknown_keys);
                Ok(Box::new(read))
            },
            weigh: |value| weigh(value.downcast_ref::<T>().expect(OWN_TYPE)),
            swap: |one, other| {
                std::mem::swap::<T>(one.downcast_mut().expect(OWN_TYPE), other.downcast_mut().expect(OWN_TYPE))
            },
        }
    }
}

impl<T: Any + Serialize + Deserialize<'static>> Can<T> {
    pub const CODEC: Option<Codec> = Some(Codec::of::<T>());
}

impl<T: Any + Stored> Can<T> {
    pub const STORED: Copying<T> = Some(|value| {
        let _scope = assets::hold();
        let copy = writer::write_default(value).and_then(|written| reader::read(&written, None).ok());
        copy.unwrap_or_else(|| {
            panic!("a `{}` cannot be saved and loaded; derive `Clone` for it", std::any::type_name::<T>())
        })
        .0
    });
}

struct BySerde;

impl<T: Any + Serialize + Deserialize<'static>> WholeForm<T> for BySerde {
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
