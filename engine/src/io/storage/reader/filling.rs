//! Finds values for the fields that a file lacks. In turn it tries:
//!
//! 1. a key that someone typed in other letters;
//! 2. what the default of the outermost value has at that place;
//! 3. what the default of the field's own struct has;
//! 4. the default of the field's type.

use super::{Reader, Result, preview::Meaning};
use crate::{
    io::storage::shape::{Field, MakeDefault, Shape, Tagging, Variant, is_same_word},
    world::AppendOnly,
};
use rustc_hash::FxHashMap;
use serde::de::{Deserializer, Visitor};
use serde_json_lenient::{Map, Value};
use std::cell::RefCell;

/// The file's tree stays as it is, and what it lacks is noted beside it.
#[derive(Default)]
pub(super) struct Filling {
    /// By the address of a map.
    added: RefCell<FxHashMap<usize, Vec<Added>>>,
    defaults: AppendOnly<Option<Value>>,
    /// By the address of a shape or a field: its place in `defaults`.
    made: RefCell<FxHashMap<(usize, bool), usize>>,
    pub copies: AppendOnly<Value>,
}

#[derive(Clone, Copy)]
struct Added {
    key: &'static str,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    /// The map's own entry at this place, whose key is misspelt.
    Entry(usize),
    /// One of `copies`.
    Default(usize),
}

pub(super) fn address<T>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}

impl Filling {
    fn default_by(&self, owner: (usize, bool), make: MakeDefault) -> Option<&Value> {
        let known = self.made.borrow().get(&owner).copied();
        let index = known.unwrap_or_else(|| {
            self.defaults.push(make().map(|made| made.0));
            self.made.borrow_mut().insert(owner, self.defaults.len() - 1);
            self.defaults.len() - 1
        });
        self.defaults[index].as_ref()
    }

    /// Gives a value an address of its own, for as long as the reading lasts.
    pub fn keep(&self, value: Value) -> &Value {
        self.copies.push(value)
    }

    pub fn default_of_field(&self, field: &'static Field) -> Option<&Value> {
        self.default_by((address(field), true), field.default)
    }

    /// A map's entries, with what was added to it.
    pub fn entries<'a>(&'a self, map: &'a Value) -> Vec<(&'a str, &'a Value)> {
        let mut entries = Vec::from_iter(map.as_object().into_iter().flatten().map(|(key, value)| (&**key, value)));
        for added in self.added.borrow().get(&address(map)).into_iter().flatten() {
            match added.source {
                Source::Entry(place) => entries[place].0 = added.key,
                Source::Default(copy) => entries.push((added.key, &self.copies[copy])),
            }
        }
        entries
    }

    fn has(&self, map: &Value, key: &str) -> bool {
        let was_added = || self.added.borrow().get(&address(map)).is_some_and(|all| all.iter().any(|it| it.key == key));
        map.get(key).is_some() || was_added()
    }

    /// False if there is nothing to give. `is_taken` says which of the map's keys belong to other fields.
    fn add(&self, map: &Value, key: &'static str, default: Option<&Value>, is_taken: impl Fn(&str) -> bool) -> bool {
        let Some(entries) = map.as_object() else { return false };
        let misspelt = entries.keys().position(|other| is_same_word(other, key) && !is_taken(other));
        let copy = || {
            self.copies.push(default?.clone());
            Some(Source::Default(self.copies.len() - 1))
        };
        let source = misspelt.map(Source::Entry).or_else(copy);
        source
            .map(|source| self.added.borrow_mut().entry(address(map)).or_default().push(Added { key, source }))
            .is_some()
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn default_of(self, shape: Option<&'static Shape>) -> Option<&'a Value> {
        shape.and_then(|shape| self.session.filling.default_by((address(shape), false), shape.default))
    }

    /// For a map that is read as a struct, or as an enum with a `tag`.
    pub(super) fn filled(self, shape: Option<&'static Shape>) -> Self {
        let Some(shape) = shape else { return self };
        let Tagging::Keyed(tag, content) = shape.tagging else {
            let variant = shape.variants.first().filter(|variant| variant.names.0.is_empty());
            return self.with_fields(variant, self.default_of(Some(shape)));
        };
        let name = self.value.get(tag);
        let of_this_variant = |default: &&Value| default.get(tag) == name;
        let (outer, own) = (self.default.filter(of_this_variant), self.default_of(Some(shape)).filter(of_this_variant));
        let content_of = |value: &'a Value| content.map_or(Some(value), |key| value.get(key));
        let Some(variant) = name.and_then(|name| shape.variant(name.as_str()?)) else { return self };
        if let Some(value) = content_of(self.value).or_else(|| self.first_content(content?, variant)) {
            let inner = Reader { value, default: outer.and_then(content_of), ..self };
            let (own, is_tuple) = (own.and_then(content_of), variant.is_tuple());
            if is_tuple && variant.fields.len() > 1 {
                inner.completed_tuple(variant, own).preview(variant, None);
            } else {
                inner
                    .with_fields(Some(variant).filter(|_| !is_tuple), own)
                    .preview(variant, Some(tag).filter(|_| content.is_none()));
            }
        }
        self
    }

    /// For a variant that had no fields when it was saved.
    fn first_content(self, key: &'static str, variant: &'static Variant) -> Option<&'a Value> {
        let filling = &self.session.filling;
        if !filling.has(self.value, key) {
            let empty = match variant.fields {
                [] => return None,
                [only] if variant.is_tuple() => filling.default_of_field(only)?.clone(),
                _ if variant.is_tuple() => Value::Array(Vec::new()),
                _ => Value::Object(Map::new()),
            };
            filling.add(self.value, key, Some(&empty), |_| true);
        }
        filling.entries(self.value).into_iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// Notes what the map lacks of these fields. The reader that it gives passes the right default on to them.
    pub(super) fn with_fields(self, variant: Option<&'static Variant>, own_default: Option<&'a Value>) -> Self {
        let Some(variant) = variant.filter(|_| self.value.is_object()) else { return self };
        let (filling, default) = (&self.session.filling, self.default.filter(|it| it.is_object()).or(own_default));
        let is_own = |key: &str| variant.fields.iter().any(|field| field.names.has(key));
        let is_taken = |key: &str| is_own(key) || self.flattened.is_some_and(|it| it.taken.contains(&key));
        // A flattened `None` leaves no trace, and must stay `None`.
        let mut keys = self.value.as_object().into_iter().flat_map(Map::keys);
        if self.flattened.is_some_and(|it| it.is_optional) && !keys.any(|key| is_own(key)) {
            return self;
        }
        for field in variant.fields.iter().filter(|field| !field.is_left_to_serde && !field.is_flattened) {
            let Some(&name) = field.names.0.first() else { continue };
            if !field.names.0.iter().any(|name| filling.has(self.value, name)) {
                let in_struct = default
                    .into_iter()
                    .chain(own_default)
                    .find_map(|it| field.names.0.iter().find_map(|name| it.get(name)));
                filling.add(self.value, name, in_struct.or_else(|| filling.default_of_field(field)), is_taken);
            }
        }
        let reader = Reader { default, ..self };
        if variant.fields.iter().any(|field| field.is_flattened) {
            reader.preview(variant, None);
        }
        reader
    }

    /// For a type that is not `#[stored]`, once serde has said that it needs this field. False if that is no help.
    pub(super) fn repair(self, field: &'static str) -> bool {
        let may_fill = !self.session.filling.has(self.value, field) && !self.flattened.is_some_and(|it| it.is_optional);
        let Some(default) = self.default.filter(|_| may_fill) else { return false };
        self.session.filling.add(self.value, field, default.get(field), |key| default.get(key).is_some())
    }

    /// Reads a tuple struct or variant, which may have gained fields at its end.
    pub(super) fn visit_tuple<'de, V: Visitor<'de>>(
        self,
        variant: Option<&'static Variant>,
        own_default: Option<&'a Value>,
        visitor: V,
    ) -> Result<V::Value> {
        variant.map_or(self, |variant| self.completed_tuple(variant, own_default)).deserialize_any(visitor)
    }

    fn completed_tuple(self, variant: &'static Variant, own_default: Option<&'a Value>) -> Self {
        let reader = Reader { default: self.default.filter(|it| it.is_array()).or(own_default), ..self };
        if let Some(Meaning::Value(copy)) = self.meaning() {
            return Reader { value: &self.session.filling.copies[copy], ..reader };
        }
        // One field alone is written without the brackets.
        let items = self.value.as_array().filter(|items| !self.is_first_field_alone(items, variant));
        let items = items.map_or(std::slice::from_ref(self.value), Vec::as_slice);
        let lacking =
            variant.fields.iter().enumerate().skip(items.len()).take_while(|(_, field)| !field.is_left_to_serde);
        let mut extra = lacking
            .map_while(|(place, field)| {
                reader
                    .default
                    .and_then(|default| default.get(place))
                    .or_else(|| self.session.filling.default_of_field(field))
            })
            .peekable();
        if self.value.is_array() && extra.peek().is_none() && !std::ptr::eq(items.as_ptr(), self.value) {
            return reader;
        }
        Reader { value: self.replace(items.iter().chain(extra).cloned().collect()), ..reader }
    }

    /// From now on this value is read as that one.
    pub(super) fn replace(self, value: Value) -> &'a Value {
        let copies = &self.session.filling.copies;
        self.note(Meaning::Value(copies.len()));
        copies.push(value)
    }
}
