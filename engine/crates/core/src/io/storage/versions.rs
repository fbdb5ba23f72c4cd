//! The version of a `#[stored]` type, wherever its value lies, and migrating a value from an earlier one.
//!
//! A type past version 1 is written with a [`Mark`]. `#[stored]` gives such a type
//! serde's traits through this module, so that this also holds under `flatten`, `tag` and `untagged`.

use super::{
    findings::{self, Findings, Origin},
    reader::{self, Start},
    shape, writer,
};
use crate::{
    Error, Result,
    base::{
        tree::{Exact, Mark, Node, Tree},
        type_name::TypeName,
    },
};
use serde::{
    Deserializer, Serialize, Serializer,
    de::{self, DeserializeOwned, DeserializeSeed, SeqAccess, Visitor},
    ser::SerializeStruct,
};
use std::{cell::Cell, fmt, marker::PhantomData};

/// What an earlier version of the game stored.
pub struct OldValue {
    version: u32,
    data: Tree,
    origin: Origin,
    /// Whether some reading found a field for every key. `None` until there is one.
    was_understood: Cell<Option<bool>>,
}

impl OldValue {
    pub(super) fn new(version: u32, data: Tree, origin: Origin) -> Self {
        Self { version, data, origin, was_understood: Cell::new(None) }
    }

    /// The [`Stored::VERSION`](super::Stored::VERSION) that it was stored with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Reads it as a type that has the fields of that version. Those that the type has gained since get their defaults,
    /// and the types inside it migrate by themselves.
    ///
    /// # Errors
    ///
    /// If the data does not fit the type, or if it both lacks a field and has a key that the type does not know. It was
    /// then stored from another type, so a migration can try several in turn.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        let (outcome, findings) = findings::collect(self.origin, || self.read_unless_mismatched());
        let is_understood = outcome.is_ok() && findings.unknown_keys.is_empty();
        self.was_understood.update(|earlier| Some(is_understood || earlier == Some(true)));
        outcome
    }

    fn read_unless_mismatched<T: DeserializeOwned>(&self) -> Result<T> {
        let shape = shape::find(std::any::type_name::<T>(), false);
        if let Some((field, key)) = shape.and_then(|shape| shape.mismatch(self.data.root())) {
            let name = TypeName::of::<T>();
            return Err(Error::invalid(format!(
                "it has `{key}` and no `{field}`, so it is no `{name}`; if it is, give `{field}` a `#[serde(default)]`"
            )));
        }
        reader::read_from(Start { is_migrated: true, ..Start::at(self.data.root()) }).map_err(Error::invalid)
    }

    /// Runs the game's function. `None` if the type has none.
    pub(super) fn migrate<T>(&self, migrate: fn(&Self) -> Option<Result<T>>) -> Option<Result<T>> {
        let outcome = findings::suspended(|| Error::catching(|| migrate(self).transpose())).transpose()?;
        Some(outcome.map_err(|error| {
            error.context(format_args!("migrating `{}` from version {}", TypeName::of::<T>(), self.version))
        }))
    }
}

opaque_debug!(OldValue);

impl<'a> Mark<'a> {
    /// The mark of the type with this [`Versioned::LABEL`], and not that of a type inside it.
    pub(super) fn own(node: Node<'a>, label: &str) -> Option<Self> {
        let mark = Self::of(node)?;
        let mut own_names = label.split(' ').skip(1).peekable();
        let is_anothers = own_names.peek().is_some()
            && mark.type_name.is_some_and(|name| !own_names.any(|own| own == name) && shape::is_versioned_type(name));
        (!is_anothers).then_some(mark)
    }
}

/// The reader knows a newtype whose name starts so for a [`Versioned`] type.
pub(super) const LABEL_START: &str = "$versioned";

/// A type with a `version`.
#[allow(missing_docs, reason = "only the macro's expansion uses these")]
pub trait Versioned: Sized {
    const NAME: &'static str;
    const VERSION: u32;
    /// `LABEL_START`. A type that can look like one of its fields, as a newtype does, adds each of its names after a space.
    const LABEL: &'static str;

    fn migrate(old: &OldValue) -> Option<Result<Self>>;
}

/// What serde derives for such a type.
#[allow(missing_docs, clippy::missing_errors_doc, reason = "only the macro's expansion uses these")]
pub trait WritePlain {
    fn write_plain<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
}

/// The same for reading.
#[allow(missing_docs, clippy::missing_errors_doc, reason = "only the macro's expansion uses these")]
pub trait ReadPlain<'de>: Sized {
    fn read_plain<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

struct Plain<T>(T);

impl<T: WritePlain> Serialize for Plain<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write_plain(serializer)
    }
}

struct PlainSeed<T>(PhantomData<T>);

impl<'de, T: ReadPlain<'de>> DeserializeSeed<'de> for PlainSeed<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::read_plain(deserializer)
    }
}

/// In a format of the game's own, the value has no mark.
#[allow(clippy::missing_errors_doc, reason = "only the macro's expansion uses it")]
pub fn serialize<T: Versioned + WritePlain, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    if T::VERSION <= 1 || !writer::is_writing() || !serializer.is_human_readable() {
        return value.write_plain(serializer);
    }
    let mut mark = serializer.serialize_struct(T::NAME, 3)?;
    mark.serialize_field(Mark::TYPE, T::NAME)?;
    mark.serialize_field(Mark::VERSION, &T::VERSION)?;
    mark.serialize_field(Mark::VALUE, &Plain(value))?;
    mark.end()
}

/// Migrates the value if it is of an earlier version.
#[allow(clippy::missing_errors_doc, reason = "only the macro's expansion uses it")]
pub fn deserialize<'de, T: Versioned + ReadPlain<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    match findings::origin().filter(|_| deserializer.is_human_readable()) {
        Some(origin) => deserializer.deserialize_newtype_struct(T::LABEL, Upgrader { origin, made: PhantomData }),
        None => T::read_plain(deserializer),
    }
}

struct Upgrader<T> {
    origin: Origin,
    made: PhantomData<T>,
}

impl<'de, T: Versioned + ReadPlain<'de>> Upgrader<T> {
    /// `marked` is the version that the file gives, if it gives one.
    fn version<E: de::Error>(&self, marked: Option<u32>) -> Result<u32, E> {
        match marked {
            Some(version) if version > T::VERSION => Err(E::custom(findings::newer())),
            Some(version) => Ok(version),
            None if self.origin == Origin::Authored => Ok(T::VERSION),
            None => Ok(1),
        }
    }

    fn read_plain(&self, value: Node<'_>) -> (Result<T>, Findings) {
        findings::collect(self.origin, || {
            reader::read_seed(Start::at(value), || PlainSeed(PhantomData)).map_err(Error::invalid)
        })
    }

    fn accept<E: de::Error>((value, found): (Result<T>, Findings)) -> Result<T, E> {
        findings::with(|outer| outer.absorb(found, T::NAME));
        value.map_err(E::custom)
    }

    fn upgrade<E: de::Error>(&self, marked: Option<u32>, value: Tree) -> Result<T, E> {
        let old = OldValue::new(self.version(marked)?, value, self.origin);
        let migrated = if old.version < T::VERSION { old.migrate(T::migrate) } else { None };
        let Some(migrated) = migrated else { return Self::accept(self.read_plain(old.data.root())) };
        // Such a file may be from a game that had this version already. It then fits the type, and not the migration.
        if marked.is_none() && self.origin == Origin::StoredWithoutVersions && old.was_understood.get() == Some(false) {
            let (value, found) = self.read_plain(old.data.root());
            if value.is_ok() && found.unknown_keys.is_empty() && !found.has_filled_fields {
                return Self::accept((value, found));
            }
        }
        migrated.map_err(E::custom)
    }
}

impl<'de, T: Versioned + ReadPlain<'de>> Visitor<'de> for Upgrader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a `{}`", T::NAME)
    }

    /// The reader gives the version and then the value. [`u32::MAX`] says that it has been seen to.
    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<T, A::Error> {
        let lacking = || de::Error::custom("the value is missing");
        let marked: Option<u32> = parts.next_element()?.flatten();
        if marked == Some(u32::MAX) || self.version(marked)? == T::VERSION {
            return parts.next_element_seed(PlainSeed(PhantomData))?.ok_or_else(lacking);
        }
        let Exact(value) = parts.next_element()?.ok_or_else(lacking)?;
        self.upgrade(marked, value)
    }

    /// The key of a map, which JSON has as text even where it is a number.
    fn visit_str<E: de::Error>(self, key: &str) -> Result<T, E> {
        self.upgrade(None, Tree::text(key)).or_else(|error| match serde_json_lenient::from_str(key) {
            Ok(number) => self.upgrade(None, number),
            Err(_) => Err(error),
        })
    }

    /// serde has copied the value, and it no longer comes from the reader.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, copy: D) -> Result<T, D::Error> {
        let whole: Tree = serde::Deserialize::deserialize(copy)?;
        match Mark::own(whole.root(), T::LABEL) {
            Some(mark) => self.upgrade(Some(mark.version), mark.value.to_tree()),
            None => self.upgrade(None, whole),
        }
    }
}
