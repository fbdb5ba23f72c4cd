//! Lets serde write and read assets. It has no way to pass `Content` down, so that waits in a scope of the thread.
//!
//! | Written as | Is |
//! |---|---|
//! | `"hero.png"` | the asset of that path |
//! | `{...}` | what it takes to make it again |
//! | `{"$asset": 3}` | in a snapshot, an entry of the file's table, so that what was shared is shared again |
//! | `{"$held": 3}` | never in a file: an asset that the scope holds, while a value is copied |

use super::{
    reader::{self, ReadErrorKind},
    writer,
};
use crate::{Error, ErrorKind, Result, base::type_name::TypeName, content::Content, world::snapshots::fields::Donor};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};
use serde_json_lenient::Value;
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
    fmt,
    rc::Rc,
};

const IN_TABLE: &str = "$asset";
const HELD: &str = "$held";
const MAX_UNKNOWN_KEYS: usize = 20;

pub(crate) enum Form<Parts> {
    Path(String),
    Parts(Parts),
    /// It was made in code from what it has not kept, so only the running game can have another.
    Unique,
}

/// A handle that goes to a file by its path if it has one.
pub(crate) trait StoredAsset: Clone + 'static {
    /// It must be written as a map or a list. Its own assets must be of other types.
    type Parts: Serialize + DeserializeOwned;

    /// The same for all clones.
    fn address(&self) -> usize;
    fn form(&self, scope: &Scope) -> Result<Form<Self::Parts>>;
    fn make(form: Form<Self::Parts>, scope: &Scope) -> Result<Self>;

    /// Whether this one, which the running game has in the same field, is better than one made from the parts.
    fn can_replace(&self, _: &Self::Parts, _: &Scope) -> bool {
        false
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Writing {
    InPlace,
    ToTable,
    #[default]
    Held,
}

#[derive(Default)]
pub(crate) struct Scope {
    content: Option<Content>,
    writing: Writing,
    pub table: RefCell<Vec<Value>>,
    /// By type and address.
    written: RefCell<FxHashMap<(TypeId, usize), Reference>>,
    /// By place in the table.
    made: RefCell<FxHashMap<usize, Box<dyn Any>>>,
    held: RefCell<Vec<Rc<dyn Any>>>,
    /// The held ones from here on are in the running game's like of the field that is being read.
    first_offered: Cell<usize>,
    /// The addresses of those that have replaced one.
    taken: RefCell<FxHashSet<usize>>,
    changes: RefCell<Vec<Box<dyn FnOnce()>>>,
    pub unknown_keys: RefCell<BTreeSet<String>>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Reference {
    Path(String),
    Numbered(BTreeMap<&'static str, usize>),
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Scope>>> = const { RefCell::new(None) };
}

/// The scope lasts until this is dropped.
pub(crate) struct Entered {
    pub scope: Rc<Scope>,
    outer: Option<Rc<Scope>>,
}

impl Drop for Entered {
    fn drop(&mut self) {
        CURRENT.set(self.outer.take());
    }
}

pub(crate) fn enter(content: Option<&Content>, writing: Writing) -> Entered {
    let scope = Rc::new(Scope { content: content.map(Content::share), writing, ..Scope::default() });
    Entered { outer: CURRENT.replace(Some(scope.clone())), scope }
}

/// For copying a value by writing and reading it.
pub(crate) fn hold() -> Entered {
    enter(None, Writing::Held)
}

pub(super) fn hold_unless_in_scope() -> Option<Entered> {
    current().is_none().then(hold)
}

fn current() -> Option<Rc<Scope>> {
    CURRENT.with_borrow(Clone::clone)
}

/// Whether a value is being written with all of its state, and not for an ordinary save.
pub(crate) fn is_for_a_snapshot() -> bool {
    current().is_some_and(|scope| scope.writing != Writing::InPlace)
}

#[cfg(feature = "inspector")]
pub(crate) fn is_held(value: &Value) -> bool {
    value.get(HELD).is_some()
}

/// The places in the table that a value names.
fn find_references(value: &Value, places: &mut Vec<usize>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| find_references(item, places)),
        Value::Object(map) => {
            places.extend(map.get(IN_TABLE).and_then(Value::as_u64).map(|place| place as usize));
            map.values().for_each(|item| find_references(item, places));
        }
        _ => {}
    }
}

/// Lets the donor's assets replace those in `value`, which is read next. `write` writes a value of that type.
pub(super) fn offer_from(donor: Donor<'_>, value: &Value, mut write: fn(&dyn Any)) {
    let (Some(scope), mut places) = (current(), Vec::new()) else { return };
    find_references(value, &mut places);
    places.retain(|place| !scope.made.borrow().contains_key(place));
    scope.first_offered.set(scope.held.borrow().len());
    if !places.is_empty() {
        let lacks_contents = |entry: &Value| entry.is_null() || entry.pointer("/source/target").is_some();
        let is_needed = places.iter().any(|&place| scope.table.borrow().get(place).is_some_and(lacks_contents));
        donor(is_needed, &mut write);
    }
}

pub(super) fn note_unknown_keys(type_name: &'static str, keys: Vec<String>) {
    if let Some(scope) = current() {
        let mut known = scope.unknown_keys.borrow_mut();
        let room = MAX_UNKNOWN_KEYS.saturating_sub(known.len());
        known.extend(keys.into_iter().take(room).map(|key| format!("`{}` no longer has `{key}`", TypeName(type_name))));
    }
}

impl Scope {
    pub fn content(&self) -> Result<&Content> {
        self.content
            .as_ref()
            .ok_or_else(|| Error::msg("`Content` is in use; load the value once that hook has returned"))
    }

    /// The path of the loaded asset for which `is_it` holds.
    pub fn path_of<T: 'static>(&self, is_it: impl Fn(&T) -> bool) -> Option<String> {
        self.content.as_ref()?.path_of(is_it)
    }

    /// Keeps a change to a loaded asset back until all of the file has been read.
    pub fn later(&self, change: impl FnOnce() + 'static) {
        self.changes.borrow_mut().push(Box::new(change));
    }

    pub fn apply_changes(&self) {
        self.changes.take().into_iter().for_each(|change| change());
    }

    fn refer_to<T: StoredAsset>(&self, asset: &T) -> Result<Reference> {
        let key = (TypeId::of::<T>(), asset.address());
        if let Some(known) = self.written.borrow().get(&key) {
            return Ok(known.clone());
        }
        let add = |entry| {
            let mut table = self.table.borrow_mut();
            table.push(entry);
            Reference::Numbered([(IN_TABLE, table.len() - 1)].into())
        };
        let reference = match asset.form(self)? {
            Form::Path(path) => Reference::Path(path),
            Form::Parts(parts) => add(writer::write_exactly(&parts).map_err(Error::invalid)?),
            Form::Unique => add(Value::Null),
        };
        self.written.borrow_mut().insert(key, reference.clone());
        Ok(reference)
    }

    fn read<T: StoredAsset>(&self, value: &Value) -> Result<T> {
        let number = |key| value.get(key)?.as_u64()?.try_into().ok();
        let missing = || Error::invalid("the asset that it names is not in the file");
        if let Some(place) = number(HELD) {
            return self
                .held
                .borrow()
                .get::<usize>(place)
                .and_then(|it| it.downcast_ref().cloned())
                .ok_or_else(missing);
        }
        let Some(place) = number(IN_TABLE) else { return T::make(form_of::<T>(value)?, self) };
        if let Some(made) = self.made.borrow().get(&place) {
            return made.downcast_ref().cloned().ok_or_else(missing);
        }
        let form = form_of::<T>(self.table.borrow().get(place).ok_or_else(missing)?)?;
        let asset = self.take_offered(&form).map_or_else(|| T::make(form, self), Ok)?;
        self.made.borrow_mut().insert(place, Box::new(asset.clone()));
        Ok(asset)
    }

    fn take_offered<T: StoredAsset>(&self, form: &Form<T::Parts>) -> Option<T> {
        let fits = |asset: &&T| match form {
            Form::Path(_) => false,
            Form::Parts(parts) => asset.can_replace(parts, self),
            Form::Unique => matches!(asset.form(self), Ok(Form::Unique)),
        };
        let held = self.held.borrow();
        let offered = held[self.first_offered.get()..].iter().filter_map(|it| it.downcast_ref::<T>());
        offered.filter(fits).find(|asset| self.taken.borrow_mut().insert(asset.address())).cloned()
    }
}

fn form_of<T: StoredAsset>(value: &Value) -> Result<Form<T::Parts>> {
    Ok(match value {
        Value::String(path) => Form::Path(path.clone()),
        Value::Null => Form::Unique,
        parts => match reader::read(parts, None) {
            Ok((parts, _)) => Form::Parts(parts),
            Err(error) if error.kind == ReadErrorKind::Unreadable => return Err(Error::msg(error)),
            Err(error) => return Err(Error::invalid(error)),
        },
    })
}

/// For a form that the type does not have, or cannot be made from.
pub(crate) fn cannot_make<T>() -> Error {
    let name = TypeName::of::<T>();
    Error::invalid(format!(
        "this `{name}` was made in code, and the running game has no other in its place; load it from a file, or make it \
         in the owner's `new` hook"
    ))
}

/// `Storage` knows this cause by its type. The save is whole, and stays where it is.
pub(super) struct AssetUnavailable(Error);

impl fmt::Display for AssetUnavailable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

const NO_SCOPE: &str = "an asset can be stored only by `Storage` or `Timeline`";

pub(crate) fn serialize<T: StoredAsset, S: Serializer>(asset: &T, serializer: S) -> Result<S::Ok, S::Error> {
    use serde::ser::Error;
    let scope = current().ok_or_else(|| Error::custom(NO_SCOPE))?;
    match scope.writing {
        Writing::Held => {
            let place = scope.held.borrow().len();
            scope.held.borrow_mut().push(Rc::new(asset.clone()));
            Reference::Numbered([(HELD, place)].into()).serialize(serializer)
        }
        Writing::ToTable => scope.refer_to(asset).map_err(Error::custom)?.serialize(serializer),
        Writing::InPlace => match asset.form(&scope).map_err(Error::custom)? {
            Form::Path(path) => path.serialize(serializer),
            Form::Parts(parts) => parts.serialize(serializer),
            Form::Unique => Err(Error::custom(format_args!(
                "this `{}` was made in code and has no path; load it with `Content`, or leave it out of the save",
                TypeName::of::<T>()
            ))),
        },
    }
}

pub(crate) fn deserialize<'de, T: StoredAsset, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    use serde::de::Error;
    let scope = current().ok_or_else(|| Error::custom(NO_SCOPE))?;
    scope.read(&Value::deserialize(deserializer)?).map_err(|error| match error.kind() {
        ErrorKind::InvalidData => Error::custom(error),
        _ => Error::custom(AssetUnavailable(error)),
    })
}

/// Implements serde's traits for types that are a [`StoredAsset`].
macro_rules! stored_as_asset {
    ($($type:ty $(where $parameter:ident: $bound:path)?),*) => {$(
        impl$(<$parameter: $bound>)? serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                $crate::io::storage::assets::serialize(self, serializer)
            }
        }

        impl<'de $(, $parameter: $bound)?> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::io::storage::assets::deserialize(deserializer)
            }
        }
    )*};
}
pub(crate) use stored_as_asset;

/// Implements [`StoredAsset`] and serde's traits for an asset that has nothing but its path.
macro_rules! stored_by_path {
    ($type:ty $(where $parameter:ident: $bound:path)?, $address:expr) => {
        const _: () = {
            use $crate::io::storage::assets::{Form, Scope, StoredAsset, cannot_make, stored_as_asset};

            impl$(<$parameter: $bound>)? StoredAsset for $type {
                type Parts = [(); 0];

                fn address(&self) -> usize {
                    ($address)(self)
                }

                fn form(&self, scope: &Scope) -> $crate::Result<Form<Self::Parts>> {
                    let is_it = |other: &Self| StoredAsset::address(other) == StoredAsset::address(self);
                    Ok(scope.path_of(is_it).map_or(Form::Unique, Form::Path))
                }

                fn make(form: Form<Self::Parts>, scope: &Scope) -> $crate::Result<Self> {
                    if let Form::Path(path) = form { scope.content()?.load(path) } else { Err(cannot_make::<Self>()) }
                }
            }

            stored_as_asset!($type $(where $parameter: $bound)?);
        };
    };
}
pub(crate) use stored_by_path;
