//! What `#[stored]` tells the reader of a type: its fields, and the defaults of those that a file may lack.

#![allow(missing_docs, reason = "only the macro's expansion uses these")]

use super::{reader::Reader, writer::write_default};
use crate::{
    Registration,
    base::{
        registry::slice,
        spelling::is_same_word,
        tree::{Node, Tree},
    },
    world::{
        parts::added::{PartAbilities, PartKind},
        snapshots::{
            abilities::Abilities,
            fields::Codec,
            record::{STORED_TYPES, StoredType},
        },
    },
};

use serde::{Serialize, de::DeserializeOwned};
use std::{
    any::{Any, TypeId},
    marker::PhantomData,
};

pub struct Shape {
    /// As `std::any::type_name` gives it. A generic type has no one name, and goes by its registration's.
    pub type_name: Option<fn() -> &'static str>,
    pub default: MakeDefault,
    pub tagging: Tagging,
    /// A struct has one, with no name.
    pub variants: &'static [Variant],
    pub old_names: &'static [&'static str],
    pub version: u32,
    pub can_migrate: bool,
    /// For when it waits as an event in a snapshot, or is a service or component that must migrate.
    pub as_whole: Option<(TypeId, Codec)>,
    /// For when it is added to a component as a part.
    pub as_part: Option<PartKind>,
}

/// How serde tells an enum's variants apart.
pub enum Tagging {
    External,
    /// The key of the variant's name, and the key of its content unless that lies beside it.
    Keyed(&'static str, Option<&'static str>),
}

pub struct Variant {
    pub names: Spellings,
    pub fields: &'static [Field],
}

pub struct Field {
    pub names: Spellings,
    /// Whether serde's attributes say what its absence means.
    pub is_left_to_serde: bool,
    pub is_flattened: bool,
    /// That of its type.
    pub default: MakeDefault,
    /// Reads a value as its type, and says only whether that worked.
    pub read: ReadAs,
}

/// What a field or variant may be called in a file: its name, and then its aliases.
pub struct Spellings(pub &'static [&'static str]);

pub type MakeDefault = fn() -> Option<DefaultValue>;
pub type ReadAs = fn(AnyReader<'_, '_>) -> bool;
pub struct DefaultValue(pub(super) Tree);
pub struct AnyReader<'a, 'p>(pub(super) Reader<'a, 'p>);

impl Spellings {
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains(&name)
    }
}

impl Variant {
    pub(super) fn has_field(&self, key: &str) -> bool {
        self.fields.iter().any(|field| field.names.has(key))
    }

    pub(super) fn is_tuple(&self) -> bool {
        self.fields.first().is_some_and(|field| field.names.0.is_empty())
    }
}

impl Shape {
    /// For a struct: a field that the map lacks and serde would need, and a key that belongs to no field.
    pub(super) fn mismatch<'a>(&'static self, map: Node<'a>) -> Option<(&'static str, &'a str)> {
        let fields = self.variants.first().filter(|variant| variant.names.0.is_empty())?.fields;
        let keys = || map.entries().map(|(key, _)| key);
        let is_for =
            |field: &Field, key: &str| field.is_flattened || field.names.0.iter().any(|name| is_same_word(name, key));
        let is_needed = |field: &&Field| {
            !field.is_left_to_serde && !(field.default)().is_some_and(|default| default.0.root().is_null())
        };
        let key = keys().find(|key| !fields.iter().any(|field| is_for(field, key)))?;
        let field = fields.iter().filter(is_needed).find(|field| !keys().any(|key| is_for(field, key)))?;
        Some((field.names.0.first()?, key))
    }

    pub(super) fn variant(&'static self, name: &str) -> Option<&'static Variant> {
        self.variants.iter().find(|variant| variant.names.has(name))
    }
}

slice! {
    ENGINE_STORED_REGISTRY: [Registration<Shape>] = Registration::__new(
        "",
        (module_path!(), file!(), line!()),
        None,
        Shape {
            type_name: Some(|| ""),
            default: || None,
            tagging: Tagging::External,
            variants: &[],
            old_names: &[],
            version: 1,
            can_migrate: false,
            as_whole: None,
            as_part: None,
        },
    );
}

crate::register!(STORED_TYPES, name = "stored types", value = stored_types, plugin = "engine");

pub(crate) fn stored_types() -> Vec<StoredType> {
    let describe = |shape: &Shape| {
        let Shape { old_names, version, can_migrate, as_part, .. } = *shape;
        let (id, codec) = shape.as_whole?;
        Some(StoredType { id, name: shape.type_name?(), old_names, version, can_migrate, codec, as_part })
    };
    ENGINE_STORED_REGISTRY.iter().map(Registration::value).filter_map(describe).collect()
}

/// Whether a type that is past its first version has this name, or had it.
pub(super) fn is_versioned_type(name: &str) -> bool {
    let mut versioned = ENGINE_STORED_REGISTRY.iter().filter(|entry| entry.version > 1);
    versioned.any(|entry| entry.name() == name || entry.old_names.contains(&name))
}

/// The shape of the type that serde is about to build. For an enum with a `tag`, that is a helper type which has the
/// enum's name in its own.
pub(super) fn find(type_name: &str, is_helper: bool) -> Option<&'static Shape> {
    let is_path = |c: char| c.is_alphanumeric() || "_:{}".contains(c);
    let paths = || type_name.split(|c| !is_path(c)).take(if is_helper { usize::MAX } else { 1 });
    let is_it = |entry: &&Registration<Shape>| match entry.type_name {
        _ if is_helper && !matches!(entry.tagging, Tagging::Keyed(_, None)) => false,
        Some(name) => name() == type_name || (is_helper && paths().any(|path| path == name())),
        None => paths().any(|path| path.starts_with(entry.module()) && path.rsplit("::").next() == Some(entry.name())),
    };
    // Two generic types of one name may both match, and the one in the inner module is the better guess.
    ENGINE_STORED_REGISTRY
        .iter()
        .filter(is_it)
        .max_by_key(|entry| (entry.module().len(), entry.line()))
        .map(Registration::value)
}

/// `Probe::<T>::DEFAULT` and `READ` are the inherent constants if `T` has the traits, and [`NoProbe`]'s otherwise.
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: Default + Serialize> Probe<T> {
    pub const DEFAULT: MakeDefault = || write_default(&T::default()).map(DefaultValue);
}

impl<T: DeserializeOwned> Probe<T> {
    pub const READ: ReadAs = |reader| T::deserialize(reader.0).is_ok();
}

impl<T: Any + Serialize + DeserializeOwned> Probe<T> {
    pub const AS_WHOLE: Option<(TypeId, Codec)> = Some((TypeId::of::<T>(), Codec::of::<T>()));
}

impl<T: Any + Serialize + DeserializeOwned> PartAbilities<T> for Probe<T> {
    const ALL: Abilities = (None, None, None, Some(Codec::of::<T>()), None, false);
}

impl<T: Any + Clone + Serialize + DeserializeOwned> Probe<T> {
    pub const AS_PART: Option<PartKind> = Some(PartKind::of::<T, Self>());
}

pub trait NoProbe {
    const AS_PART: Option<PartKind> = None;
    const AS_WHOLE: Option<(TypeId, Codec)> = None;
    const DEFAULT: MakeDefault = || None;
    const READ: ReadAs = |_| true;
}

impl<T: ?Sized> NoProbe for Probe<T> {}
