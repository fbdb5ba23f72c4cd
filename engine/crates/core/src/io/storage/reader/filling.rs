//! Finds values for the fields that a file lacks. In turn it tries:
//!
//! 1. a key that someone typed in other letters;
//! 2. what the default of the outermost value has at that place;
//! 3. what the default of the field's own struct has;
//! 4. the default of the field's type.
//!
//! A data file gets only the first.

use super::{
    Reader,
    preview::{Meaning, address},
};
use crate::{
    base::{
        spelling::is_same_word,
        tree::{self, Mark, Node, Tree},
    },
    io::storage::{
        findings::{self, Origin},
        path::Path,
        shape::{Field, MakeDefault, Shape, Tagging, Variant},
    },
    world::AppendOnly,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

/// The file's tree stays as it is, and what it lacks is noted beside it.
#[derive(Default)]
pub(super) struct Filling {
    /// By the address of a map.
    added: RefCell<FxHashMap<usize, Vec<Added>>>,
    defaults: AppendOnly<Option<Tree>>,
    /// By the address of a shape or a field: its place in `defaults`.
    made: RefCell<FxHashMap<(usize, bool), usize>>,
    pub copies: AppendOnly<Tree>,
    /// The addresses of the fields that have been reported as zeroed.
    reported: RefCell<FxHashSet<usize>>,
}

#[derive(Clone, Copy)]
struct Added {
    key: &'static str,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// The map's own entry at this place, whose key is misspelt.
    Entry(usize),
    /// One of `copies`.
    Default(usize),
}

/// A map's entries, with what was added to it.
pub(super) struct FilledEntries<'a> {
    own: std::iter::Enumerate<tree::Entries<'a>>,
    added: Vec<Added>,
    copies: &'a AppendOnly<Tree>,
}

impl<'a> Iterator for FilledEntries<'a> {
    type Item = (&'a str, Node<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((place, (key, value))) = self.own.next() {
            let respelt = self.added.iter().find(|added| added.source == Source::Entry(place));
            return Some((respelt.map_or(key, |added| added.key), value));
        }
        loop {
            if let Added { key, source: Source::Default(copy) } = self.added.pop()? {
                return Some((key, self.copies[copy].root()));
            }
        }
    }
}

impl Filling {
    fn default_by(&self, owner: (usize, bool), make: MakeDefault) -> Option<Node<'_>> {
        let known = self.made.borrow().get(&owner).copied();
        let index = known.unwrap_or_else(|| {
            self.defaults.push(make().map(|made| made.0));
            self.made.borrow_mut().insert(owner, self.defaults.len() - 1);
            self.defaults.len() - 1
        });
        self.defaults[index].as_ref().map(Tree::root)
    }

    /// Gives a value an address of its own, for as long as the reading lasts.
    pub fn keep(&self, value: Tree) -> Node<'_> {
        self.copies.push(value).root()
    }

    pub fn default_of_field(&self, field: &'static Field) -> Option<Node<'_>> {
        self.default_by((address(field), true), field.default)
    }

    pub fn entries<'a>(&'a self, map: Node<'a>) -> FilledEntries<'a> {
        let added = self.added.borrow().get(&map.address()).cloned().unwrap_or_default();
        FilledEntries { own: map.entries().enumerate(), added, copies: &self.copies }
    }

    fn has(&self, map: Node<'_>, key: &str) -> bool {
        let was_added =
            || self.added.borrow().get(&map.address()).is_some_and(|all| all.iter().any(|it| it.key == key));
        map.get(key).is_some() || was_added()
    }

    fn add(&self, map: Node<'_>, key: &'static str, source: Source) {
        self.added.borrow_mut().entry(map.address()).or_default().push(Added { key, source });
    }

    fn add_default(&self, map: Node<'_>, key: &'static str, default: Node<'_>) {
        self.copies.push(default.to_tree());
        self.add(map, key, Source::Default(self.copies.len() - 1));
    }

    /// False if no key is like this one. `is_taken` says which of the map's keys belong to other fields.
    fn respell(&self, map: Node<'_>, key: &'static str, is_taken: impl Fn(&str) -> bool) -> bool {
        let place = map.entries().position(|(other, _)| is_same_word(other, key) && !is_taken(other));
        if let Some(place) = place {
            self.add(map, key, Source::Entry(place));
        }
        place.is_some()
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn default_of(self, shape: Option<&'static Shape>) -> Option<Node<'a>> {
        let shape = shape?;
        let default = self.session.filling.default_by((address(shape), false), shape.default)?;
        Some(Mark::of(default).filter(|_| shape.version > 1).map_or(default, |mark| mark.value))
    }

    /// The value of a field that the file lacks. `in_struct` is what the default of a type around it has.
    pub(super) fn stand_in(
        self,
        field: &'static Field,
        in_struct: Option<Node<'a>>,
        path: &Path<'_>,
    ) -> Option<Node<'a>> {
        if self.session.origin == Origin::Authored {
            return None;
        }
        let filling = &self.session.filling;
        let zero = filling.default_of_field(field);
        let value = in_struct.or(zero)?;
        let is_a_guess = Some(value) == zero && value.is_zero();
        findings::with(|findings| {
            findings.has_filled_fields = true;
            if is_a_guess && filling.reported.borrow_mut().insert(address(field)) {
                findings::add_place(&mut findings.zeroed_fields, path);
            }
        });
        Some(value)
    }

    /// For a struct that is not `#[stored]`, of which only the names of the fields are known.
    pub(super) fn respell_keys(self, fields: &'static [&'static str]) {
        let filling = &self.session.filling;
        if self.flattened.is_some() || self.value.entries().all(|(key, _)| fields.contains(&key)) {
            return;
        }
        for &field in fields.iter().filter(|field| !filling.has(self.value, field)) {
            filling.respell(self.value, field, |key| fields.contains(&key));
        }
    }

    fn is_owners_key(self, key: &str) -> bool {
        self.flattened.is_some_and(|flattened| flattened.taken.contains(&key))
    }

    /// For a map that is read as a struct, or as an enum with a `tag`.
    pub(super) fn filled(self, shape: Option<&'static Shape>) -> Self {
        let Some(shape) = shape else { return self };
        let Tagging::Keyed(tag, content) = shape.tagging else {
            let variant = shape.variants.first().filter(|variant| variant.names.0.is_empty());
            return self.with_fields(variant, self.default_of(Some(shape)));
        };
        let name = self.value.get(tag);
        let of_this_variant = |default: &Node<'a>| default.get(tag) == name;
        let outer = self.default.filter(of_this_variant);
        let own = self.default_of(Some(shape)).filter(of_this_variant);
        let content_of = |value: Node<'a>| content.map_or(Some(value), |key| value.get(key));
        let Some(variant) = name.and_then(|name| shape.variant(name.as_text()?)) else { return self };
        if let Some(value) = content_of(self.value).or_else(|| self.first_content(content?, variant)) {
            let inner = Reader { value, default: outer.and_then(content_of), ..self };
            let own = own.and_then(content_of);
            if variant.is_tuple() && variant.fields.len() > 1 {
                inner.completed_tuple(variant, own).preview(variant, None);
            } else {
                inner
                    .with_fields(Some(variant).filter(|variant| !variant.is_tuple()), own)
                    .preview(variant, Some(tag).filter(|_| content.is_none()));
            }
        }
        self
    }

    /// For a variant that had no fields when it was saved.
    fn first_content(self, key: &'static str, variant: &'static Variant) -> Option<Node<'a>> {
        let filling = &self.session.filling;
        if !filling.has(self.value, key) {
            let empty = match variant.fields {
                [] => return None,
                [only] if variant.is_tuple() => self.stand_in(only, None, &Path::Key(self.path, key))?.to_tree(),
                _ if variant.is_tuple() => Tree::list_of([]),
                _ => Tree::map_of([]),
            };
            filling.add_default(self.value, key, empty.root());
        }
        filling.entries(self.value).find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// Notes what the map lacks of these fields. The reader that it gives passes the right default on to them.
    pub(super) fn with_fields(self, variant: Option<&'static Variant>, own_default: Option<Node<'a>>) -> Self {
        let Some(variant) = variant.filter(|_| self.value.is_map()) else { return self };
        let reader = Reader { default: self.default.filter(|it| it.is_map()).or(own_default), ..self };
        let keys = || self.value.entries().map(|(key, _)| key);
        if keys().eq(variant.fields.iter().filter_map(|field| field.names.0.first().copied())) {
            return reader;
        }
        // A flattened `None` leaves no trace, and must stay `None`.
        if self.flattened.is_some_and(|it| it.is_optional) && !keys().any(|key| variant.has_field(key)) {
            return self;
        }
        for field in variant.fields.iter().filter(|field| !field.is_flattened) {
            reader.fill(field, variant, own_default);
        }
        if variant.fields.iter().any(|field| field.is_flattened) {
            reader.preview(variant, None);
        }
        reader
    }

    fn fill(self, field: &'static Field, variant: &Variant, own_default: Option<Node<'a>>) {
        let filling = &self.session.filling;
        let names = field.names.0;
        let is_taken = |key: &str| variant.has_field(key) || self.is_owners_key(key);
        // Where fields share a map, one that may be absent must not take another's key.
        let is_shared = self.flattened.is_some() || variant.fields.iter().any(|field| field.is_flattened);
        if names.iter().any(|name| filling.has(self.value, name)) || (field.is_left_to_serde && is_shared) {
            return;
        }
        let is_respelt = names.iter().any(|name| filling.respell(self.value, name, is_taken));
        if is_respelt || field.is_left_to_serde {
            return;
        }
        let Some(&name) = names.first() else { return };
        let in_struct =
            self.default.into_iter().chain(own_default).find_map(|it| names.iter().find_map(|name| it.get(name)));
        if let Some(value) = self.stand_in(field, in_struct, &Path::Key(self.path, name)) {
            filling.add_default(self.value, name, value);
        }
    }

    /// For a type that is not `#[stored]`, once serde has said that it needs this field. False if that is no help.
    pub(super) fn repair(self, field: &'static str) -> bool {
        let filling = &self.session.filling;
        let may_fill = self.value.is_map()
            && !filling.has(self.value, field)
            && !self.flattened.is_some_and(|it| it.is_optional)
            && self.session.origin != Origin::Authored;
        let Some(value) = self.default.filter(|_| may_fill).and_then(|default| default.get(field)) else {
            return false;
        };
        filling.add_default(self.value, field, value);
        findings::with(|findings| {
            findings.has_filled_fields = true;
            if value.is_zero() {
                findings::add_place(&mut findings.zeroed_fields, Path::Key(self.path, field));
            }
        });
        true
    }

    /// For a tuple struct or variant, which may have gained fields at its end.
    pub(super) fn for_tuple(self, variant: Option<&'static Variant>, own_default: Option<Node<'a>>) -> Self {
        variant.map_or(self, |variant| self.completed_tuple(variant, own_default))
    }

    fn completed_tuple(self, variant: &'static Variant, own_default: Option<Node<'a>>) -> Self {
        let reader = Reader { default: self.default.filter(|it| it.is_list()).or(own_default), ..self };
        if let Some(Meaning::Value(copy)) = self.meaning() {
            return Reader { value: self.session.filling.copies[copy].root(), ..reader };
        }
        // One field alone is written without the brackets.
        let is_alone = !self.value.is_list() || self.is_first_field_alone(variant);
        let count = if is_alone { 1 } else { self.value.items().count() };
        let lacking = variant.fields.iter().enumerate().skip(count).take_while(|(_, field)| !field.is_left_to_serde);
        let extra = Vec::from_iter(lacking.map_while(|(place, field)| {
            let in_struct = reader.default.and_then(|default| default.items().nth(place));
            self.stand_in(field, in_struct, &Path::Index(self.path, place))
        }));
        let completed = match is_alone {
            true => Tree::list_of([self.value].into_iter().chain(extra)),
            false if extra.is_empty() => return reader,
            false => Tree::list_of(self.value.items().chain(extra)),
        };
        // From now on this value is read as that one.
        self.note(Meaning::Value(self.session.filling.copies.len()));
        Reader { value: self.session.filling.keep(completed), ..reader }
    }
}
