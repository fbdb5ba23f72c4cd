//! Reads a tree as a type of the game's, for saves, snapshots and data files. A field that a stored file lacks is filled
//! in on the way.

mod access;
mod filling;
mod key;
mod preview;
mod seen;

use super::{
    findings::{self, Origin},
    path::{Located, Path},
    shape::{self, Shape},
    versions,
};
use crate::base::{
    spelling::is_same_word,
    tree::{Mark, Node, View, WHOLE_TREE},
};
use access::{VariantReader, VersionedParts, show};
use filling::Filling;
use preview::{Flattened, Previews};
use rustc_hash::FxHashMap;
use seen::Wide;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};
use std::{
    any::type_name,
    cell::RefCell,
    collections::BTreeSet,
    fmt,
    marker::PhantomData,
    sync::{Mutex, PoisonError},
};

type Result<T> = std::result::Result<T, ReadError>;

#[derive(Debug)]
pub(super) struct ReadError(Box<Failure>);

/// Boxed, since serde's code for each field of each type passes it on.
#[derive(Debug)]
struct Failure {
    located: Located,
    kind: ReadErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ReadErrorKind {
    Invalid,
    /// Whether the file has this field is not yet known to any reader further out.
    Missing(&'static str),
    /// A field was missing and has been found a value, so the reading can start again.
    Repaired,
}

impl de::Error for ReadError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(Box::new(Failure { located: Located::new(cause), kind: ReadErrorKind::Invalid }))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::custom(format_args!("it has `{field}` twice, perhaps once by an old name; remove one"))
    }

    fn missing_field(field: &'static str) -> Self {
        let fix = match findings::origin() {
            Some(Origin::Authored) => "add it",
            _ => "derive `Default` for its type",
        };
        let cause =
            format!("missing field `{field}`, which has no default; {fix}, or give it `#[serde(default = ...)]`");
        Self(Box::new(Failure { located: Located::new(cause), kind: ReadErrorKind::Missing(field) }))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.located.fmt(f)
    }
}

impl std::error::Error for ReadError {}

/// The address and length of a type's name, and whether the type is a helper of serde's.
type ShapeKey = (usize, usize, bool);

/// What one reading remembers.
struct Session {
    origin: Origin,
    filling: Filling,
    previews: Previews,
    shapes: RefCell<FxHashMap<ShapeKey, Option<&'static Shape>>>,
}

/// The value to read.
#[derive(Clone, Copy)]
pub(super) struct Start<'a> {
    pub value: Node<'a>,
    /// The value's own default, where the caller has it.
    pub default: Option<Node<'a>>,
    /// Whether the caller sees to the version of the outermost type.
    pub is_migrated: bool,
}

impl<'a> Start<'a> {
    pub fn at(value: Node<'a>) -> Self {
        Self { value, default: None, is_migrated: false }
    }
}

/// What it notices goes to the [`findings`] that are being collected.
pub(crate) fn read<T: Deserialize<'static>>(value: Node<'_>) -> std::result::Result<T, Located> {
    read_from(Start::at(value))
}

pub(super) fn read_from<T: Deserialize<'static>>(start: Start<'_>) -> std::result::Result<T, Located> {
    read_seed(start, || PhantomData)
}

pub(super) fn read_seed<'de, S: DeserializeSeed<'de>>(
    start: Start<'_>,
    seed: fn() -> S,
) -> std::result::Result<S::Value, Located> {
    let mut value = None;
    read_with(start, &mut |reader| {
        value = Some(seed().deserialize(reader)?);
        Ok(())
    })?;
    Ok(value.expect("it has been read"))
}

fn read_with(start: Start<'_>, read: &mut dyn FnMut(Reader<'_, '_>) -> Result<()>) -> std::result::Result<(), Located> {
    let Some(origin) = findings::origin() else {
        return findings::collect(Origin::Stored, || read_with(start, read)).0;
    };
    let session =
        Session { origin, filling: Filling::default(), previews: Previews::default(), shapes: RefCell::default() };
    let Start { value, default, is_migrated } = start;
    let reader = Reader { value, default, is_migrated, path: &Path::Root, flattened: None, session: &session };
    // One pass does for `#[stored]` types. Of any other type only serde knows which fields it can do without, and it
    // says so by failing. Each such repair uses up a part of a default, so there are few.
    loop {
        match reader.located(read(reader)) {
            Err(error) if error.0.kind == ReadErrorKind::Repaired => session.previews.outcomes.borrow_mut().clear(),
            outcome => return outcome.map_err(|error| error.0.located),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a, 'p> {
    value: Node<'a>,
    /// What the default of an outer value has at this place.
    default: Option<Node<'a>>,
    is_migrated: bool,
    path: &'p Path<'p>,
    flattened: Option<Flattened<'p>>,
    session: &'a Session,
}

impl<'a, 'p> Reader<'a, 'p> {
    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.located(seed.deserialize(self))
    }

    #[inline]
    fn located<T>(&self, outcome: Result<T>) -> Result<T> {
        match outcome {
            Ok(value) => Ok(value),
            Err(error) => Err(self.locate(error)),
        }
    }

    #[cold]
    fn locate(&self, error: ReadError) -> ReadError {
        let kind = match error.0.kind {
            ReadErrorKind::Missing(field) if self.repair(field) => ReadErrorKind::Repaired,
            ReadErrorKind::Missing(_) => ReadErrorKind::Invalid,
            kind => kind,
        };
        ReadError(Box::new(Failure { located: error.0.located.at(self.path), kind }))
    }

    fn child<'q>(self, path: &'q Path<'q>, value: Node<'a>, default: Option<Node<'a>>) -> Reader<'a, 'q> {
        Reader { value, default, is_migrated: false, path, flattened: None, session: self.session }
    }

    fn shape_of(self, name: &'static str, is_helper: bool) -> Option<&'static Shape> {
        let mut known = self.session.shapes.borrow_mut();
        *known.entry((name.as_ptr().addr(), name.len(), is_helper)).or_insert_with(|| shape::find(name, is_helper))
    }

    fn ignore(self) -> Result<()> {
        if matches!(self.path, Path::Key(_, Mark::VERSION)) && !self.is_previewing() {
            return Err(de::Error::custom(findings::newer()));
        }
        findings::with(|findings| findings::add_place(&mut findings.unknown_keys, self.path));
        Ok(())
    }

    /// The name that a variant has in the code, and its content.
    fn variant(self, variants: &'static [&'static str]) -> Option<(&'a str, Option<Node<'a>>)> {
        let mut entries = self.value.entries();
        let (name, content) = match self.value.view() {
            View::Text(name) => (name, None),
            _ if self.flattened.is_some()
                && let Some((name, content)) = entries.clone().find(|(key, _)| variants.contains(key)) =>
            {
                (name, Some(content))
            }
            _ => entries.next().filter(|_| entries.next().is_none()).map(|(name, content)| (name, Some(content)))?,
        };
        let respelt = || variants.iter().copied().find(|variant| is_same_word(variant, name));
        Some((if variants.contains(&name) { name } else { respelt().unwrap_or(name) }, content))
    }
}

/// A `&'static str` needs text that lasts. Each that has been read is kept once, until the program ends.
fn visit_text<'de, V: Visitor<'de>>(text: &str, visitor: V) -> Result<V::Value> {
    if typeid::of::<V::Value>() == typeid::of::<&str>() {
        visitor.visit_borrowed_str(lasting(text))
    } else {
        visitor.visit_str(text)
    }
}

fn lasting(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let lasting = kept.get(text).copied().unwrap_or_else(|| String::from(text).leak());
    kept.insert(lasting);
    lasting
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match self.wide_integer() {
                Some(Wide::Unsigned(number)) => visitor.visit_u128(number),
                Some(Wide::Signed(number)) => visitor.visit_i128(number),
                None => show(self.see_integer(type_name::<V::Value>()), visitor),
            }
        }
    )*};
}

macro_rules! plain_kinds {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            show(self.see_unversioned(type_name::<V::Value>()), visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_, '_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        show(self.see_any(type_name::<V::Value>()), visitor)
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    plain_kinds! {
        deserialize_bool deserialize_char deserialize_string deserialize_bytes deserialize_byte_buf deserialize_unit
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        show(self.see_list(type_name::<V::Value>()), visitor)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.float32()? {
            Some(number) => visitor.visit_f32(number),
            None => show(self.see_unversioned(type_name::<V::Value>()), visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.float64()? {
            Some(number) => visitor.visit_f64(number),
            None => show(self.see_unversioned(type_name::<V::Value>()), visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.optional() {
            Some(content) => content.located(visitor.visit_some(content)),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        match name {
            WHOLE_TREE => self.value.show_whole(visitor),
            label if label.starts_with(versions::LABEL_START) => visitor.visit_seq(VersionedParts::of(self, label)),
            _ => visitor.visit_newtype_struct(Reader { is_migrated: false, ..self }),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        show(self.see_tuple_struct(type_name::<V::Value>()), visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        show(self.see_map(type_name::<V::Value>()), visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        show(self.see_struct(type_name::<V::Value>(), fields), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let Some((name, content)) = self.variant(variants) else {
            return show(self.see_unversioned(type_name::<V::Value>()), visitor);
        };
        visitor.visit_enum(VariantReader {
            outer: self,
            shape: self.shape_of(type_name::<V::Value>(), false),
            name,
            content,
        })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.ignore()?;
        visitor.visit_unit()
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value.as_text() {
            Some(text) => visit_text(text, visitor),
            None => show(self.see_unversioned(type_name::<V::Value>()), visitor),
        }
    }

    serde::forward_to_deserialize_any!(unit_struct tuple identifier);
}
