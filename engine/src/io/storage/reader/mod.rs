//! Reads JSON as a type of the game's. A field that the file lacks is filled in on the way.

mod access;
mod filling;
mod key;
mod preview;

use super::{
    assets::AssetUnavailable,
    path::{Located, Path},
    shape::{self, Shape},
    writer::wrapped_some,
};
use crate::io::bindings::NewerFormat;
use access::{Entries, Items, VariantReader};
use filling::Filling;
use preview::{Flattened, Meaning, Previews};
use rustc_hash::FxHashMap;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};
use serde_json_lenient::Value;
use std::{
    any::type_name,
    cell::RefCell,
    collections::BTreeSet,
    fmt,
    sync::{Mutex, PoisonError},
};

/// More keys that the game does not use are not listed.
const MAX_UNKNOWN_KEYS: usize = 20;

type Result<T> = std::result::Result<T, ReadError>;

#[derive(Debug)]
pub(super) struct ReadError {
    located: Located,
    pub kind: ReadErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ReadErrorKind {
    Invalid,
    /// A part with a format of its own was written by a newer engine, or names an asset that is not there.
    Unreadable,
    /// Whether the file has this field is not yet known to any reader further out.
    Missing(&'static str),
    /// A field was missing and has been found a value, so the reading can start again.
    Repaired,
}

impl de::Error for ReadError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        let may_be_whole = [type_name::<NewerFormat>(), type_name::<AssetUnavailable>()].contains(&type_name::<T>());
        Self {
            located: Located::new(cause),
            kind: if may_be_whole { ReadErrorKind::Unreadable } else { ReadErrorKind::Invalid },
        }
    }

    fn missing_field(field: &'static str) -> Self {
        let cause = format!(
            "missing field `{field}`, which has no default; derive `Default` for its type, or give it `#[serde(default = ...)]`"
        );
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
#[derive(Default)]
struct Session {
    filling: Filling,
    previews: Previews,
    shapes: RefCell<FxHashMap<ShapeKey, Option<&'static Shape>>>,
    unknown_keys: RefCell<Vec<String>>,
}

/// Gives the value, and the keys that it has no field for. `default` is the value's own, where the caller has it.
pub(super) fn read<T: Deserialize<'static>>(value: &Value, default: Option<&Value>) -> Result<(T, Vec<String>)> {
    let session = Session::default();
    let reader = Reader { value, default, path: &Path::Root, flattened: None, session: &session };
    // One pass does for `#[stored]` types. Of any other type only serde knows which fields it can do without, and it
    // says so by failing. Each such repair uses up a part of a default, so there are few.
    loop {
        session.unknown_keys.take();
        session.previews.outcomes.take();
        match reader.read(std::marker::PhantomData) {
            Err(error) if error.kind == ReadErrorKind::Repaired => {}
            outcome => return outcome.map(|value| (value, session.unknown_keys.take())),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a, 'p> {
    value: &'a Value,
    /// What the default of an outer value has at this place.
    default: Option<&'a Value>,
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

    fn child<'q>(self, path: &'q Path<'q>, value: &'a Value, default: Option<&'a Value>) -> Reader<'a, 'q> {
        Reader { value, default, path, flattened: None, session: self.session }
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

    fn visit_items<'de, V: Visitor<'de>>(self, items: &'a [Value], visitor: V) -> Result<V::Value> {
        let mut access = Items::new(self, items);
        let value = visitor.visit_seq(&mut access)?;
        if access.has_unread() { Err(de::Error::invalid_length(items.len(), &"fewer items")) } else { Ok(value) }
    }

    /// Some tools write every number with a point, so `3.0` is 3 where a whole number is wanted.
    fn visit_integer<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Value::Number(number) = self.value else { return self.deserialize_any(visitor) };
        let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < (1_u64 << 53) as f64;
        let whole = number.as_f64().filter(is_whole);
        if let Some(whole) = whole.filter(|_| number.is_f64() && self.is_previewing()) {
            self.replace((whole as i64).into());
        }
        match (number.as_str().parse(), number.as_str().parse(), whole) {
            (_, _, Some(whole)) if whole < 0.0 => visitor.visit_i64(whole as i64),
            (_, _, Some(whole)) => visitor.visit_u64(whole as u64),
            (Ok(wide), _, _) if wide > u128::from(u64::MAX) => visitor.visit_u128(wide),
            (_, Ok(wide), _) if wide < i128::from(i64::MIN) => visitor.visit_i128(wide),
            _ => self.deserialize_any(visitor),
        }
    }

    fn float<F: std::str::FromStr>(self) -> Option<F> {
        match self.value {
            Value::Number(number) => number.as_f64().and_then(|_| number.as_str().parse().ok()),
            Value::String(word) if matches!(&**word, "Infinity" | "-Infinity" | "NaN") => {
                self.note(Meaning::Float(word.parse().ok()?));
                word.parse().ok()
            }
            _ => None,
        }
    }
}

/// A `&'static str` needs text that lasts. Each that has been read is kept once, until the program ends.
fn visit_text<'de, V: Visitor<'de>>(text: &str, visitor: V) -> Result<V::Value> {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    if type_name::<V::Value>() != type_name::<&str>() {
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

impl<'de> Deserializer<'de> for Reader<'_, '_> {
    type Error = ReadError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.meaning() {
            Some(Meaning::Value(copy)) => {
                return Reader { value: &self.session.filling.copies[copy], ..self }.deserialize_any(visitor);
            }
            Some(Meaning::Float(number)) => return visitor.visit_f64(number),
            Some(Meaning::Pairs) => return self.visit_map(visitor),
            Some(Meaning::Some) => return self.deserialize_option(visitor),
            None => {}
        }
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::String(text) => visitor.visit_str(text),
            Value::Number(number) => match (number.as_u64(), number.as_i64(), number.as_f64()) {
                (Some(number), ..) => visitor.visit_u64(number),
                (_, Some(number), _) => visitor.visit_i64(number),
                (.., Some(number)) => visitor.visit_f64(number),
                _ => Err(de::Error::custom("the number is too large")),
            },
            Value::Array(items) => self.visit_items(items, visitor),
            Value::Object(_) => self.filled(self.shape_of::<V::Value>(true)).visit_map(visitor),
        }
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.float() {
            Some(number) => visitor.visit_f32(number),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.float() {
            Some(number) => visitor.visit_f64(number),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let content = |value| wrapped_some(value).unwrap_or(value);
        match self.value {
            Value::Null => visitor.visit_none(),
            value => {
                if wrapped_some(value).is_some() {
                    self.note(Meaning::Some);
                }
                let flattened = self.flattened.map(|it| Flattened { is_optional: true, ..it });
                let some = Reader { value: content(value), default: self.default.map(content), flattened, ..self };
                visitor.visit_some(some).map_err(|error| some.locate(error))
            }
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &'static str, _: usize, visitor: V) -> Result<V::Value> {
        let shape = self.shape_of::<V::Value>(false);
        self.visit_tuple(shape.and_then(|shape| shape.variants.first()), self.default_of(shape), visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::Array(pairs) if pairs.iter().all(|pair| pair.as_array().is_some_and(|pair| pair.len() == 2)) => {
                self.note(Meaning::Pairs);
                self.visit_map(visitor)
            }
            Value::Object(_) => self.filled(self.shape_of::<V::Value>(false)).visit_map(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.value {
            Value::Object(_) => self.filled(self.shape_of::<V::Value>(false)).visit_map(visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let is_variant = |entry: &(&String, _)| variants.contains(&entry.0.as_str());
        let (name, content) = match self.value {
            Value::Object(map)
                if let Some((name, content)) = self.flattened.and_then(|_| map.iter().find(is_variant)) =>
            {
                (name, Some(content))
            }
            Value::String(name) => (name, None),
            Value::Object(map) if let (1, Some((name, content))) = (map.len(), map.iter().next()) => {
                (name, Some(content))
            }
            _ => return self.deserialize_any(visitor),
        };
        visitor.visit_enum(VariantReader { outer: self, shape: self.shape_of::<V::Value>(false), name, content })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut unknown = self.session.unknown_keys.borrow_mut();
        if unknown.len() < MAX_UNKNOWN_KEYS {
            unknown.push(self.path.to_string());
        }
        visitor.visit_unit()
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.value {
            Value::String(text) => visit_text(text, visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any!(bool char string bytes byte_buf unit unit_struct seq tuple identifier);
}
