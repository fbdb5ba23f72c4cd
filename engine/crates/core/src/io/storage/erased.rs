//! Takes a value to a snapshot and back, where its type is known only as the game runs.

use crate::{
    Result,
    base::{
        digest::is_digest,
        tree::{Exact, Tree},
        weigher::{is_weigher, shared_block},
    },
    world::snapshots::fields::Codec,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use std::any::Any;

/// Writes and reads one type, inside the `Serialize` and `Deserialize` of a field that is in snapshots.
#[derive(Clone, Copy)]
pub struct ErasedCodec(Codec);

/// What a file has for a value whose type is still to be found.
pub struct UnreadValue(Tree);

impl ErasedCodec {
    /// That of `T`.
    pub const fn of<T: Any + Serialize + Deserialize<'static>>() -> Self {
        Self(Codec::of::<T>())
    }

    /// Writes, sums up or weighs a value, which must be of its type.
    ///
    /// # Errors
    ///
    /// If the value cannot be written, or the serializer is not a snapshot's.
    pub fn serialize<S: Serializer>(self, value: &dyn Any, serializer: S) -> Result<S::Ok, S::Error> {
        if is_digest::<S>() {
            serializer.serialize_u64((self.0.digest)(value))
        } else if is_weigher::<S>() {
            let bytes = size_of_val(value) + (self.0.weigh)(value).alone();
            shared_block(serializer, std::ptr::from_ref(value).addr(), bytes)
        } else {
            (self.0.writer)(value).map_err(ser::Error::custom)?.serialize(serializer)
        }
    }

    /// Reads a value of its type.
    ///
    /// # Errors
    ///
    /// If what the file has does not fit the type.
    pub fn read(self, value: &UnreadValue) -> Result<Box<dyn Any>> {
        (self.0.reader)(value.0.root(), &|_, _| ())
    }
}

impl<'de> Deserialize<'de> for UnreadValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Exact::deserialize(deserializer).map(|Exact(tree)| Self(tree))
    }
}

opaque_debug!(ErasedCodec, UnreadValue);
