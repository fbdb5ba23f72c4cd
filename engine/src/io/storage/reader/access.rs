//! Hands serde the parts of lists, maps and enums.

use super::{ReadError, Reader, Result, key::KeyReader};
use crate::io::storage::{
    path::Path,
    shape::{Shape, Variant},
};
use serde::de::{self, DeserializeSeed, Deserializer, Unexpected, Visitor};
use serde_json_lenient::{Map, Value};

pub(super) struct Items<'a, 'p> {
    list: Reader<'a, 'p>,
    items: &'a [Value],
    next: usize,
}

impl<'a, 'p> Items<'a, 'p> {
    pub fn new(list: Reader<'a, 'p>, items: &'a [Value]) -> Self {
        Self { list, items, next: 0 }
    }

    pub fn has_unread(&self) -> bool {
        self.next < self.items.len()
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let (list, index) = (self.list, self.next);
        let Some(item) = self.items.get(index) else {
            return Ok(None);
        };
        self.next += 1;
        list.child(&Path::Index(list.path, index), item, list.default.and_then(|it| it.get(index))).read(seed).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len() - self.next)
    }
}

/// Of a map, or of a list of pairs.
pub(super) struct Entries<'a, 'p> {
    map: Reader<'a, 'p>,
    named: Vec<(&'a str, &'a Value)>,
    pairs: &'a [Value],
    next: usize,
}

impl<'a, 'p> Entries<'a, 'p> {
    pub fn of(map: Reader<'a, 'p>) -> Self {
        let pairs = map.value.as_array().map_or(&[][..], Vec::as_slice);
        let mut named = map.session.filling.entries(map.value);
        map.flattened.inspect(|flattened| named.retain(|(key, _)| !flattened.taken.contains(key)));
        Self { map, named, pairs, next: 0 }
    }

    fn read_half<'de, S: DeserializeSeed<'de>>(&self, index: usize, half: usize, seed: S) -> Result<S::Value> {
        self.map.child(&Path::Index(self.map.path, index), &self.pairs[index][half], None).read(seed)
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_, '_> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let (map, index) = (self.map, self.next);
        self.next += 1;
        match self.named.get(index) {
            Some(&(key, value)) => seed
                .deserialize(KeyReader(key))
                .map(Some)
                .map_err(|error| map.child(&Path::Key(map.path, key), value, None).locate(error)),
            None if index < self.pairs.len() => self.read_half(index, 0, seed).map(Some),
            None => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let (map, index) = (self.map, self.next.wrapping_sub(1));
        match self.named.get(index) {
            Some(&(key, value)) => {
                map.child(&Path::Key(map.path, key), value, map.default.and_then(|it| it.get(key))).read(seed)
            }
            None if index < self.pairs.len() => self.read_half(index, 1, seed),
            None => Err(de::Error::custom("a value was asked for before its key")),
        }
    }
}

pub(super) struct VariantReader<'a, 'p> {
    pub outer: Reader<'a, 'p>,
    pub shape: Option<&'static Shape>,
    pub name: &'a str,
    pub content: Option<&'a Value>,
}

impl<'a> VariantReader<'a, '_> {
    /// A variant that had no fields when it was saved is read from `empty`.
    fn with_content<T>(
        self,
        empty: Value,
        read: impl FnOnce(Reader<'a, '_>, Option<&'static Variant>, Option<&'a Value>) -> Result<T>,
    ) -> Result<T> {
        let Self { outer, shape, name, content } = self;
        let (path, content) =
            (Path::Key(outer.path, name), content.unwrap_or_else(|| outer.session.filling.keep(empty)));
        let reader = outer.child(&path, content, outer.default.and_then(|it| it.get(name)));
        let own_default = outer.default_of(shape).and_then(|it| it.get(name));
        read(reader, shape.and_then(|shape| shape.variant(name)), own_default).map_err(|error| reader.locate(error))
    }
}

impl<'de> de::EnumAccess<'de> for VariantReader<'_, '_> {
    type Error = ReadError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(KeyReader(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for VariantReader<'_, '_> {
    type Error = ReadError;

    /// What it held when it had fields is like any key that the game no longer uses.
    fn unit_variant(self) -> Result<()> {
        if self.content.is_none_or(Value::is_null) {
            return Ok(());
        }
        self.with_content(Value::Null, |reader, _, _| reader.deserialize_ignored_any(de::IgnoredAny).map(drop))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        let field = self.shape.and_then(|shape| shape.variant(self.name)?.fields.first());
        let default = field
            .filter(|_| self.content.is_none())
            .and_then(|field| self.outer.session.filling.default_of_field(field));
        if self.content.is_none() && default.is_none() {
            return Err(de::Error::invalid_type(Unexpected::UnitVariant, &"a variant with a field"));
        }
        Self { content: self.content.or(default), ..self }
            .with_content(Value::Null, |reader, _, _| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.with_content(Value::Array(Vec::new()), |reader, variant, own| reader.visit_tuple(variant, own, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &'static [&'static str], visitor: V) -> Result<V::Value> {
        // The stand-in is a new map each time, so a repair to it would be made again and again.
        let outer = if self.content.is_none() { Reader { default: None, ..self.outer } } else { self.outer };
        Self { outer, ..self }.with_content(Value::Object(Map::new()), |reader, variant, own| match reader.value {
            Value::Object(_) => reader.with_fields(variant, own).visit_map(visitor),
            _ => reader.deserialize_any(visitor),
        })
    }
}
