//! Hands serde the parts of lists, maps and enums.

use super::{ReadError, Reader, Result, filling::FilledEntries, key::KeyReader};
use crate::{
    base::tree::{self, Index, Mark, Node, Tree},
    io::storage::{
        path::Path,
        shape::{Shape, Variant},
    },
};
use serde::de::{self, DeserializeSeed, Deserializer, Unexpected, Visitor};

pub(super) struct Items<'a, 'p> {
    list: Reader<'a, 'p>,
    items: tree::Items<'a>,
    defaults: tree::Items<'a>,
    next: usize,
}

impl<'a, 'p> Items<'a, 'p> {
    pub fn of(list: Reader<'a, 'p>) -> Self {
        Self { list, items: list.value.items(), defaults: list.default.unwrap_or(Node::NULL).items(), next: 0 }
    }

    pub fn has_unread(&mut self) -> bool {
        self.items.next().is_some()
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.items.next() else { return Ok(None) };
        let path = Path::Index(self.list.path, self.next);
        self.next += 1;
        self.list.child(&path, item, self.defaults.next()).read(seed).map(Some)
    }

    /// It counts them, so only before the first.
    fn size_hint(&self) -> Option<usize> {
        (self.next == 0).then(|| self.items.clone().count())
    }
}

/// Of a map, or of a list of pairs.
pub(super) struct Entries<'a, 'p> {
    map: Reader<'a, 'p>,
    named: FilledEntries<'a>,
    pairs: std::iter::Enumerate<tree::Items<'a>>,
    defaults: Index<'a>,
    /// The value whose key has been read.
    waiting: Option<(Path<'p>, Node<'a>, Option<Node<'a>>)>,
}

impl<'a: 'p, 'p> Entries<'a, 'p> {
    pub fn of(map: Reader<'a, 'p>) -> Self {
        Self {
            map,
            named: map.session.filling.entries(map.value),
            pairs: map.value.items().enumerate(),
            defaults: Index::of(map.default.unwrap_or(Node::NULL)),
            waiting: None,
        }
    }
}

impl<'de, 'a: 'p, 'p> de::MapAccess<'de> for Entries<'a, 'p> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let map = self.map;
        let taken = map.flattened.map_or(&[][..], |flattened| flattened.taken);
        if let Some((key, value)) = self.named.find(|(key, _)| !taken.contains(key)) {
            let path = Path::Key(map.path, key);
            self.waiting = Some((path, value, self.defaults.get(key)));
            let key = seed.deserialize(KeyReader(key));
            return key.map(Some).map_err(|error| map.child(&path, value, None).locate(error));
        }
        let Some((index, pair)) = self.pairs.next() else { return Ok(None) };
        let mut halves = pair.items();
        let key = halves.next().unwrap_or(Node::NULL);
        let path = Path::Index(map.path, index);
        self.waiting = halves.next().map(|value| (path, value, None));
        map.child(&path, key, None).read(seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        match self.waiting.take() {
            Some((path, value, default)) => self.map.child(&path, value, default).read(seed),
            None => Err(de::Error::custom("a value was asked for before its key")),
        }
    }
}

/// What a type with a version is shown: the version that the file gives it, if any, and then its value.
pub(super) struct VersionedParts<'a, 'p> {
    version: Option<Tree>,
    content: Reader<'a, 'p>,
}

impl<'a, 'p> VersionedParts<'a, 'p> {
    pub fn of(whole: Reader<'a, 'p>, label: &str) -> Self {
        let default = whole.default.map(|default| Mark::own(default, label).map_or(default, |mark| mark.value));
        let mut content = Reader { default, is_migrated: false, ..whole };
        let mut version = Tree::default();
        match Mark::own(whole.value, label) {
            Some(mark) => {
                version.push_number(mark.version.min(u32::MAX - 1));
                content = Reader { value: mark.value, flattened: None, ..content };
            }
            None if whole.is_migrated => version.push_number(u32::MAX),
            None => version.push_null(),
        }
        Self { version: Some(version), content }
    }
}

impl<'de> de::SeqAccess<'de> for VersionedParts<'_, '_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        match self.version.take() {
            Some(version) => self.content.child(self.content.path, version.root(), None).read(seed).map(Some),
            None => self.content.read(seed).map(Some),
        }
    }
}

pub(super) struct VariantReader<'a, 'p> {
    pub outer: Reader<'a, 'p>,
    pub shape: Option<&'static Shape>,
    pub name: &'a str,
    pub content: Option<Node<'a>>,
}

impl<'a> VariantReader<'a, '_> {
    /// A variant that had no fields when it was saved is read from `empty`.
    fn with_content<T>(
        self,
        empty: fn() -> Tree,
        read: impl FnOnce(Reader<'a, '_>, Option<&'static Variant>, Option<Node<'a>>) -> Result<T>,
    ) -> Result<T> {
        let Self { outer, shape, name, content } = self;
        let path = Path::Key(outer.path, name);
        let content = content.unwrap_or_else(|| outer.session.filling.keep(empty()));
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
        if self.content.is_none_or(Node::is_null) {
            return Ok(());
        }
        self.with_content(
            || Node::NULL.to_tree(),
            |reader, _, _| reader.deserialize_ignored_any(de::IgnoredAny).map(drop),
        )
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        let field = self.shape.and_then(|shape| shape.variant(self.name)?.fields.first());
        let default = field
            .filter(|_| self.content.is_none())
            .and_then(|field| self.outer.stand_in(field, None, &Path::Key(self.outer.path, self.name)));
        if self.content.is_none() && default.is_none() {
            return Err(de::Error::invalid_type(Unexpected::UnitVariant, &"a variant with a field"));
        }
        Self { content: self.content.or(default), ..self }
            .with_content(|| Node::NULL.to_tree(), |reader, _, _| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.with_content(|| Tree::list_of([]), |reader, variant, own| reader.visit_tuple(variant, own, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &'static [&'static str], visitor: V) -> Result<V::Value> {
        // The stand-in is a new map each time, so a repair to it would be made again and again.
        let outer = if self.content.is_none() { Reader { default: None, ..self.outer } } else { self.outer };
        Self { outer, ..self }.with_content(
            || Tree::map_of([]),
            |reader, variant, own| match reader.value.is_map() {
                true => reader.with_fields(variant, own).visit_map(visitor),
                false => reader.deserialize_any(visitor),
            },
        )
    }
}
