//! Hands serde the parts of lists, maps and enums.

use super::{ReadError, Reader, Result, filling::FilledEntries, key::KeyReader, seen::Seen};
use crate::{
    base::tree::{self, Index, Mark, Node, Tree},
    io::storage::{
        path::Path,
        shape::{Shape, Variant},
    },
};
use serde::de::{self, DeserializeSeed, Unexpected, Visitor};
use std::any::type_name;

#[inline(never)]
pub(super) fn show<'de, V: Visitor<'de>>(seen: Result<Seen<'_, '_>>, visitor: V) -> Result<V::Value> {
    match seen? {
        Seen::Unit => visitor.visit_unit(),
        Seen::Bool(value) => visitor.visit_bool(value),
        Seen::Text(text) => visitor.visit_str(text),
        Seen::Unsigned(number) => visitor.visit_u64(number),
        Seen::Signed(number) => visitor.visit_i64(number),
        Seen::Float(number) => visitor.visit_f64(number),
        Seen::None => visitor.visit_none(),
        Seen::Some(content) => content.located(visitor.visit_some(content)),
        Seen::Map(map) => visitor.visit_map(&mut Entries::of(map)),
        Seen::List(list) => {
            let mut items = Items::of(list);
            let value = visitor.visit_seq(&mut items)?;
            items.refuse_unread()?;
            Ok(value)
        }
    }
}

struct Items<'a, 'p> {
    list: Reader<'a, 'p>,
    items: tree::Items<'a>,
    defaults: tree::Items<'a>,
    next: usize,
    path: Path<'p>,
}

impl<'a, 'p> Items<'a, 'p> {
    pub fn of(list: Reader<'a, 'p>) -> Self {
        Self {
            list,
            items: list.value.items(),
            defaults: list.default.unwrap_or(Node::NULL).items(),
            next: 0,
            path: Path::Root,
        }
    }

    pub fn refuse_unread(&mut self) -> Result<()> {
        match self.items.next() {
            Some(_) => Err(de::Error::invalid_length(self.list.value.items().count(), &"fewer items")),
            None => Ok(()),
        }
    }

    /// The reader of the next item.
    fn advance(&mut self) -> Option<Reader<'a, '_>> {
        let item = self.items.next()?;
        self.path = Path::Index(self.list.path, self.next);
        self.next += 1;
        Some(self.list.child(&self.path, item, self.defaults.next()))
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        match self.advance() {
            Some(item) => Ok(Some(item.read(seed)?)),
            None => Ok(None),
        }
    }

    /// It counts them, so only before the first.
    fn size_hint(&self) -> Option<usize> {
        (self.next == 0).then(|| self.items.clone().count())
    }
}

/// Of a map, or of a list of pairs.
struct Entries<'a, 'p> {
    map: Reader<'a, 'p>,
    named: FilledEntries<'a>,
    pairs: std::iter::Enumerate<tree::Items<'a>>,
    defaults: Index<'a>,
    /// The value whose key has been read.
    waiting: Option<(Node<'a>, Option<Node<'a>>)>,
    path: Path<'p>,
}

enum Key<'a, 'p> {
    /// With the reader of its value, which says where an error is.
    Name(&'a str, Reader<'a, 'p>),
    OfPair(Reader<'a, 'p>),
}

impl<'a: 'p, 'p> Entries<'a, 'p> {
    pub fn of(map: Reader<'a, 'p>) -> Self {
        Self {
            map,
            named: map.session.filling.entries(map.value),
            pairs: map.value.items().enumerate(),
            defaults: Index::of(map.default.unwrap_or(Node::NULL)),
            waiting: None,
            path: Path::Root,
        }
    }

    fn advance(&mut self) -> Option<Key<'a, '_>> {
        let map = self.map;
        let taken = map.flattened.map_or(&[][..], |flattened| flattened.taken);
        if let Some((key, value)) = self.named.find(|(key, _)| !taken.contains(key)) {
            self.path = Path::Key(map.path, key);
            self.waiting = Some((value, self.defaults.get(key)));
            return Some(Key::Name(key, map.child(&self.path, value, None)));
        }
        let (index, pair) = self.pairs.next()?;
        let mut halves = pair.items();
        let key = halves.next().unwrap_or(Node::NULL);
        self.path = Path::Index(map.path, index);
        self.waiting = halves.next().map(|value| (value, None));
        Some(Key::OfPair(map.child(&self.path, key, None)))
    }

    fn value(&mut self) -> Result<Reader<'a, '_>> {
        match self.waiting.take() {
            Some((value, default)) => Ok(self.map.child(&self.path, value, default)),
            None => Err(de::Error::custom("a value was asked for before its key")),
        }
    }
}

impl<'de, 'a: 'p, 'p> de::MapAccess<'de> for Entries<'a, 'p> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        Ok(match self.advance() {
            Some(Key::Name(name, value)) => Some(value.located(seed.deserialize(KeyReader(name)))?),
            Some(Key::OfPair(key)) => Some(key.read(seed)?),
            None => None,
        })
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.value()?.read(seed)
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

impl<'a: 'p, 'p> VariantReader<'a, 'p> {
    fn path(&self) -> Path<'p> {
        Path::Key(self.outer.path, self.name)
    }

    fn variant(&self) -> Option<&'static Variant> {
        self.shape?.variant(self.name)
    }

    fn own_default(&self) -> Option<Node<'a>> {
        self.outer.default_of(self.shape)?.get(self.name)
    }

    /// A variant that had no fields when it was saved is read from `empty`.
    fn reader<'q>(&self, path: &'q Path<'q>, empty: fn() -> Tree) -> Reader<'a, 'q> {
        let content = self.content.unwrap_or_else(|| self.outer.session.filling.keep(empty()));
        self.outer.child(path, content, self.outer.default.and_then(|it| it.get(self.name)))
    }

    fn only_field<'q>(&self, path: &'q Path<'q>) -> Result<Reader<'a, 'q>> {
        let stand_in = || self.outer.stand_in(self.variant()?.fields.first()?, None, path);
        let Some(content) = self.content.or_else(stand_in) else {
            return Err(de::Error::invalid_type(Unexpected::UnitVariant, &"a variant with a field"));
        };
        Ok(Self { content: Some(content), ..*self }.reader(path, Tree::default))
    }

    /// Gives the reader that says where an error is, too.
    fn see_tuple<'q>(&self, path: &'q Path<'q>, name: &'static str) -> (Reader<'a, 'q>, Result<Seen<'a, 'q>>) {
        let reader = self.reader(path, || Tree::list_of([]));
        (reader, reader.for_tuple(self.variant(), self.own_default()).see_unversioned(name))
    }

    fn see_struct<'q>(&self, path: &'q Path<'q>, name: &'static str) -> (Reader<'a, 'q>, Result<Seen<'a, 'q>>) {
        // The stand-in is a new map each time, so a repair to it would be made again and again.
        let outer = if self.content.is_none() { Reader { default: None, ..self.outer } } else { self.outer };
        let reader = Self { outer, ..*self }.reader(path, || Tree::map_of([]));
        let seen = match reader.value.is_map() {
            true => Ok(Seen::Map(reader.with_fields(self.variant(), self.own_default()))),
            false => reader.see_any(name),
        };
        (reader, seen)
    }
}

impl<'de, 'a: 'p, 'p> de::EnumAccess<'de> for VariantReader<'a, 'p> {
    type Error = ReadError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(KeyReader(self.name))?, self))
    }
}

impl<'de, 'a: 'p, 'p> de::VariantAccess<'de> for VariantReader<'a, 'p> {
    type Error = ReadError;

    /// What it held when it had fields is like any key that the game no longer uses.
    fn unit_variant(self) -> Result<()> {
        if self.content.is_none_or(Node::is_null) {
            return Ok(());
        }
        let path = self.path();
        let reader = self.reader(&path, Tree::default);
        reader.located(reader.ignore())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.only_field(&self.path())?.read(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        let path = self.path();
        let (reader, seen) = self.see_tuple(&path, type_name::<V::Value>());
        reader.located(show(seen, visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &'static [&'static str], visitor: V) -> Result<V::Value> {
        let path = self.path();
        let (reader, seen) = self.see_struct(&path, type_name::<V::Value>());
        reader.located(show(seen, visitor))
    }
}
