//! Reads a tree as a type of the game's, for saves, snapshots and data files. A field that a stored file lacks is filled
//! in on the way.

mod access;
mod filling;
mod key;
mod preview;

use super::{
    findings::{self, Origin},
    path::{Located, Path},
    shape::{self, Shape},
    versions,
};
use crate::base::{
    spelling::{is_same_word, whole_number},
    tree::{Mark, Node, View, WHOLE_TREE},
};
use access::{Entries, Items, VariantReader, VersionedParts};
use filling::Filling;
use preview::{Flattened, Meaning, Previews};
use rustc_hash::FxHashMap;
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
pub(super) struct ReadError {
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
        Self { located: Located::new(cause), kind: ReadErrorKind::Invalid }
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
        Self { located: Located::new(cause), kind: ReadErrorKind::Missing(field) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.located.fmt(f)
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
    let Some(origin) = findings::origin() else {
        return findings::collect(Origin::Stored, || read_seed(start, seed)).0;
    };
    let session =
        Session { origin, filling: Filling::default(), previews: Previews::default(), shapes: RefCell::default() };
    let Start { value, default, is_migrated } = start;
    let reader = Reader { value, default, is_migrated, path: &Path::Root, flattened: None, session: &session };
    // One pass does for `#[stored]` types. Of any other type only serde knows which fields it can do without, and it
    // says so by failing. Each such repair uses up a part of a default, so there are few.
    loop {
        match reader.read(seed()) {
            Err(error) if error.kind == ReadErrorKind::Repaired => session.previews.outcomes.borrow_mut().clear(),
            outcome => return outcome.map_err(|error| error.located),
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
        seed.deserialize(self).map_err(|error| self.locate(error))
    }

    fn locate(self, error: ReadError) -> ReadError {
        let kind = match error.kind {
            ReadErrorKind::Missing(field) if self.repair(field) => ReadErrorKind::Repaired,
            ReadErrorKind::Missing(_) => ReadErrorKind::Invalid,
            kind => kind,
        };
        ReadError { located: error.located.at(self.path), kind }
    }

    fn child<'q>(self, path: &'q Path<'q>, value: Node<'a>, default: Option<Node<'a>>) -> Reader<'a, 'q> {
        Reader { value, default, is_migrated: false, path, flattened: None, session: self.session }
    }

    /// For a value that is not of the kind that its type asked for. serde words the error, unless the type has since
    /// been given a version.
    fn mismatch<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if Mark::of(self.value).is_some() {
            return Err(de::Error::custom(findings::newer()));
        }
        self.deserialize_any(visitor)
    }

    fn shape_of<T>(self, is_helper: bool) -> Option<&'static Shape> {
        let name = type_name::<T>();
        *self
            .session
            .shapes
            .borrow_mut()
            .entry((name.as_ptr().addr(), name.len(), is_helper))
            .or_insert_with(|| shape::find(name, is_helper))
    }

    fn visit_map<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Entries::of(self))
    }

    fn visit_items<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut items = Items::of(self);
        let value = visitor.visit_seq(&mut items)?;
        if items.has_unread() {
            return Err(de::Error::invalid_length(self.value.items().count(), &"fewer items"));
        }
        Ok(value)
    }

    fn visit_integer<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let View::Number(digits) = self.value.view() else { return self.mismatch(visitor) };
        if let Ok(number) = digits.parse() {
            visitor.visit_u64(number)
        } else if let Ok(number) = digits.parse() {
            visitor.visit_i64(number)
        } else if let Ok(wide) = digits.parse() {
            visitor.visit_u128(wide)
        } else if let Ok(wide) = digits.parse() {
            visitor.visit_i128(wide)
        } else if let Some(whole) = digits.parse().ok().and_then(whole_number) {
            self.note(Meaning::Integer(whole));
            visitor.visit_i64(whole)
        } else {
            self.deserialize_any(visitor)
        }
    }

    fn float<F: std::str::FromStr + Copy + Into<f64>>(self) -> Result<Option<F>> {
        match self.value.view() {
            View::Number(digits) => {
                digits.parse().ok().filter(|&it: &F| it.into().is_finite()).map(Some).ok_or_else(too_large)
            }
            View::Text(word @ ("Infinity" | "-Infinity" | "NaN")) => {
                let number: Option<F> = word.parse().ok();
                if let Some(number) = number {
                    self.note(Meaning::Float(number.into()));
                }
                Ok(number)
            }
            _ => Ok(None),
        }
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

fn too_large() -> ReadError {
    de::Error::custom("the number is too large")
}

/// A `&'static str` needs text that lasts. Each that has been read is kept once, until the program ends.
fn visit_text<'de, V: Visitor<'de>>(text: &str, visitor: V) -> Result<V::Value> {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    if typeid::of::<V::Value>() != typeid::of::<&str>() {
        return visitor.visit_str(text);
    }
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let lasting = kept.get(text).copied().unwrap_or_else(|| String::from(text).leak());
    kept.insert(lasting);
    visitor.visit_borrowed_str(lasting)
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.visit_integer(visitor)
        }
    )*};
}

macro_rules! plain_kinds {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.mismatch(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_, '_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.meaning() {
            Some(Meaning::Value(copy)) => {
                return Reader { value: self.session.filling.copies[copy].root(), ..self }.deserialize_any(visitor);
            }
            Some(Meaning::Integer(number)) => return visitor.visit_i64(number),
            Some(Meaning::Float(number)) => return visitor.visit_f64(number),
            Some(Meaning::Pairs) => return self.visit_map(visitor),
            Some(Meaning::Some) => return self.deserialize_option(visitor),
            None => {}
        }
        match self.value.view() {
            View::Null => visitor.visit_unit(),
            View::Bool(value) => visitor.visit_bool(value),
            View::Text(text) => visitor.visit_str(text),
            View::Number(digits) if let Ok(number) = digits.parse() => visitor.visit_u64(number),
            View::Number(digits) if let Ok(number) = digits.parse() => visitor.visit_i64(number),
            View::Number(_) => visitor.visit_f64(self.float()?.ok_or_else(too_large)?),
            View::List(_) => self.visit_items(visitor),
            View::Map(_) => self.filled(self.shape_of::<V::Value>(true)).visit_map(visitor),
        }
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    plain_kinds! {
        deserialize_bool deserialize_char deserialize_string deserialize_bytes deserialize_byte_buf deserialize_unit
    }

    /// An item of a list is not the one that the default has at its place, as that of a tuple is.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        Reader { default: None, ..self }.mismatch(visitor)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.float()? {
            Some(number) => visitor.visit_f32(number),
            None => self.mismatch(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.float()? {
            Some(number) => visitor.visit_f64(number),
            None => self.mismatch(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.value.is_null() {
            return visitor.visit_none();
        }
        if self.value.wrapped_some().is_some() {
            self.note(Meaning::Some);
        }
        let value = self.value.wrapped_some().unwrap_or(self.value);
        let default = self.default.map(|default| default.wrapped_some().unwrap_or(default));
        let flattened = self.flattened.map(|it| Flattened { is_optional: true, ..it });
        let some = Reader { value, default, flattened, is_migrated: false, ..self };
        visitor.visit_some(some).map_err(|error| some.locate(error))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        match name {
            WHOLE_TREE => self.value.show_whole(visitor),
            label if label.starts_with(versions::LABEL_START) => visitor.visit_seq(VersionedParts::of(self, label)),
            _ => visitor.visit_newtype_struct(Reader { is_migrated: false, ..self }),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        let shape = self.shape_of::<V::Value>(false);
        self.visit_tuple(shape.and_then(|shape| shape.variants.first()), self.default_of(shape), visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value.view() {
            View::List(pairs) if pairs.clone().all(|pair| pair.items().count() == 2) => {
                self.note(Meaning::Pairs);
                self.visit_map(visitor)
            }
            View::Map(_) => self.filled(self.shape_of::<V::Value>(false)).visit_map(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        if !self.value.is_map() {
            return self.deserialize_any(visitor);
        }
        let shape = self.shape_of::<V::Value>(false);
        if shape.is_none() {
            self.respell_keys(fields);
        }
        self.filled(shape).visit_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let Some((name, content)) = self.variant(variants) else { return self.mismatch(visitor) };
        visitor.visit_enum(VariantReader { outer: self, shape: self.shape_of::<V::Value>(false), name, content })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if matches!(self.path, Path::Key(_, Mark::VERSION)) && !self.is_previewing() {
            return Err(de::Error::custom(findings::newer()));
        }
        findings::with(|findings| findings::add_place(&mut findings.unknown_keys, self.path));
        visitor.visit_unit()
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value.as_text() {
            Some(text) => visit_text(text, visitor),
            None => self.mismatch(visitor),
        }
    }

    serde::forward_to_deserialize_any!(unit_struct tuple identifier);
}
