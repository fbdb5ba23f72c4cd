//! Lets serde write and read assets. It has no way to pass `Content` down, so that waits in a scope of the thread.
//!
//! | Written as | Is |
//! |---|---|
//! | `"hero.png"` | the asset of that path |
//! | `{...}` | what it takes to make it again |
//! | `{"$asset": 3}` | in a snapshot, an entry of the file's table, so that what was shared is shared again |
//! | `{"$held": 3}` | never in a file: an asset that the scope holds, while a value is copied |

use super::{
    findings::{Findings, Origin},
    reader, writer,
};
use crate::{
    Error, Result,
    base::{
        digest::{Digest, is_digest},
        tree::{Node, Tree},
        type_name::TypeName,
    },
    content::Content,
    world::{LooseComponent, snapshots::fields::Donor},
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    path::Path,
    rc::Rc,
};

const IN_TABLE: &str = "$asset";
/// The key under which an asset is written that stays in memory.
pub const HELD: &str = "$held";

/// How an asset is stored.
pub enum Form<Parts> {
    /// By the path that it was loaded from.
    Path(String),
    /// As what it is made of.
    Parts(Parts),
    /// It was made in code from what it has not kept, so only the running game can have another.
    Unique,
}

/// A handle that goes to a file by its path if it has one.
pub trait StoredAsset: Clone + 'static {
    /// It must be written as a map or a list. Its own assets must be of other types.
    type Parts: Serialize + DeserializeOwned;

    /// The same for all clones.
    fn address(&self) -> usize;
    /// How this asset is to be stored.
    ///
    /// # Errors
    ///
    /// If its parts cannot be read.
    fn form(&self, scope: &Scope) -> Result<Form<Self::Parts>>;
    /// Makes an asset from what was stored.
    ///
    /// # Errors
    ///
    /// If the path cannot be loaded, or the parts do not fit.
    fn make(form: Form<Self::Parts>, scope: &Scope) -> Result<Self>;

    /// What it counts as in a checksum. What all clones share is not the world's state, so the path is enough.
    fn digest(&self, scope: &Scope) -> u64 {
        Digest::of(&scope.path_of(Self::address, self.address()))
    }

    /// Whether [`can_replace`](Self::can_replace) could hold for any asset. It saves asking each of many.
    fn is_replaceable(_: &Self::Parts) -> bool {
        false
    }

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

/// Sorted: the address of each loaded asset of some type, or of a part of it, and the asset's path.
type PathIndex = Vec<(usize, Rc<Path>)>;

/// What assets can reach while a file is written or read.
#[derive(Default)]
pub struct Scope {
    content: Option<Content>,
    writing: Writing,
    pub(crate) table: RefCell<Vec<Tree>>,
    /// By the type and the function that gives the address.
    paths: RefCell<FxHashMap<(TypeId, usize), PathIndex>>,
    /// By type and address: the place in the table.
    written: RefCell<FxHashMap<(TypeId, usize), usize>>,
    /// By type and address.
    digests: RefCell<FxHashMap<(TypeId, usize), u64>>,
    /// By place in the table.
    made: RefCell<FxHashMap<usize, Box<dyn Any>>>,
    held: RefCell<Vec<Rc<dyn Any>>>,
    /// The held ones from here on are in the running game's like of the field that is being read.
    first_offered: Cell<usize>,
    /// Where to start looking among them, since they are mostly wanted in their order.
    next_offered: Cell<usize>,
    /// The addresses of those that have replaced one.
    taken: RefCell<FxHashSet<usize>>,
    changes: RefCell<Vec<Box<dyn FnOnce()>>>,
    /// Those of the snapshot that is being loaded.
    pub(crate) origin: Cell<Origin>,
    pub(crate) findings: RefCell<Findings>,
    pub(crate) checks_coverage: Cell<bool>,
    /// Whether the world itself is being summed up, and not a snapshot of it.
    pub is_for_the_live_world: Cell<bool>,
    /// Those that have been read, and whose types are still to be found.
    pub(crate) loose_components: RefCell<Vec<LooseComponent>>,
}

thread_local! {
    static CURRENT: RefCell<Option<Rc<Scope>>> = const { RefCell::new(None) };
}

/// The scope lasts until this is dropped.
pub struct Entered {
    pub(crate) scope: Rc<Scope>,
    outer: Option<Rc<Scope>>,
}

impl Drop for Entered {
    fn drop(&mut self) {
        CURRENT.set(self.outer.take());
    }
}

pub(crate) fn enter(content: Option<Content>, writing: Writing) -> Entered {
    let scope = Rc::new(Scope { content, writing, ..Scope::default() });
    Entered { outer: CURRENT.replace(Some(scope.clone())), scope }
}

/// For copying a value by writing and reading it.
pub fn hold() -> Entered {
    enter(None, Writing::Held)
}

pub(super) fn hold_unless_in_scope() -> Option<Entered> {
    current().is_none().then(hold)
}

pub(super) fn current() -> Option<Rc<Scope>> {
    CURRENT.with_borrow(Clone::clone)
}

/// Whether a value is being written with all of its state, and not for an ordinary save.
pub(crate) fn is_for_a_snapshot() -> bool {
    current().is_some_and(|scope| scope.writing != Writing::InPlace)
}

/// Whether a value is being written to a snapshot's file, and not only to be copied, weighed or compared.
pub fn is_for_a_snapshot_file() -> bool {
    current().is_some_and(|scope| scope.writing == Writing::ToTable)
}

/// Loads an asset that the file being read names.
///
/// # Errors
///
/// If no file is being read, or the asset cannot be loaded.
pub fn load_named<T: crate::content::Asset>(path: &str) -> Result<T> {
    current().ok_or_else(|| Error::msg(NO_SCOPE))?.content()?.load(path)
}

/// The path by which the file being written names an asset, if that has one.
pub fn stored_path<T: StoredAsset>(asset: &T) -> Option<String> {
    current()?.path_of(T::address, asset.address())
}

/// Says that what follows in this scope is of the world itself.
pub(crate) fn note_live_world() {
    if let Some(scope) = current() {
        scope.is_for_the_live_world.set(true);
    }
}

pub(super) fn is_held(value: Node<'_>) -> bool {
    value.get(HELD).is_some()
}

/// The places in the table that a value names.
fn find_references(value: Node<'_>, places: &mut Vec<usize>) {
    places.extend(value.get(IN_TABLE).and_then(Node::as_number::<usize>));
    for part in value.parts().filter(|part| part.has_parts()) {
        find_references(part, places);
    }
}

impl Scope {
    /// The service that loads assets.
    ///
    /// # Errors
    ///
    /// If a hook is using it.
    pub fn content(&self) -> Result<&Content> {
        self.content
            .as_ref()
            .ok_or_else(|| Error::msg("`Content` is in use; load the value once that hook has returned"))
    }

    /// The path of the loaded asset for which `address_of` gives this address. One from outside the game's assets has
    /// none, since no file may name it.
    pub fn path_of<T: 'static>(&self, address_of: fn(&T) -> usize, address: usize) -> Option<String> {
        let content = self.content.as_ref()?;
        let mut paths = self.paths.borrow_mut();
        let index = paths.entry((TypeId::of::<T>(), address_of as usize)).or_insert_with(|| {
            let mut index = content.paths_by(address_of);
            index.sort_unstable();
            index
        });
        let (found, path) = index.get(index.partition_point(|(other, _)| *other < address))?;
        if *found == address { content.stored_spelling(path) } else { None }
    }

    /// Lets the donor's assets replace those in `value`, which is read next. `write` writes a value of that type.
    pub(super) fn offer_from(&self, donor: Donor<'_>, value: Node<'_>, write: fn(&dyn Any) -> Option<Tree>) {
        let mut places = Vec::new();
        find_references(value, &mut places);
        places.retain(|place| !self.made.borrow().contains_key(place));
        self.first_offered.set(self.held.borrow().len());
        self.next_offered.set(0);
        if places.is_empty() {
            return;
        }
        let is_target = |entry: Node<'_>| entry.get("source").is_some_and(|source| source.get("target").is_some());
        let lacks_contents = |entry: &Tree| entry.root().is_null() || is_target(entry.root());
        let is_needed = places.iter().any(|&place| self.table.borrow().get(place).is_some_and(lacks_contents));
        donor(is_needed, &mut |like| _ = write(like));
    }

    /// Keeps a change to a loaded asset back until all of the file has been read.
    pub fn later(&self, change: impl FnOnce() + 'static) {
        self.changes.borrow_mut().push(Box::new(change));
    }

    pub(crate) fn apply_changes(&self) {
        self.changes.take().into_iter().for_each(|change| change());
    }

    /// No more assets can be written then.
    pub(crate) fn finish_table(&self) -> Vec<Tree> {
        drop((self.paths.take(), self.written.take(), self.made.take()));
        self.table.take()
    }

    fn digest_of<T: StoredAsset>(&self, asset: &T) -> u64 {
        let key = (TypeId::of::<T>(), asset.address());
        if let Some(&known) = self.digests.borrow().get(&key) {
            return known;
        }
        let digest = asset.digest(self);
        self.digests.borrow_mut().insert(key, digest);
        digest
    }

    fn write_to_table<T: StoredAsset, S: Serializer>(&self, asset: &T, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::Error;
        let key = (TypeId::of::<T>(), asset.address());
        let known = self.written.borrow().get(&key).copied();
        if let Some(place) = known {
            return serializer.collect_map([(IN_TABLE, place)]);
        }
        let entry = match asset.form(self).map_err(Error::custom)? {
            Form::Path(path) => return path.serialize(serializer),
            Form::Parts(parts) => writer::write_exactly(&parts).map_err(Error::custom)?,
            Form::Unique => Node::NULL.to_tree(),
        };
        let place = self.table.borrow().len();
        self.table.borrow_mut().push(entry);
        self.written.borrow_mut().insert(key, place);
        // So that it need not be made again when its field is read back.
        self.made.borrow_mut().insert(place, Box::new(asset.clone()));
        serializer.collect_map([(IN_TABLE, place)])
    }

    fn read<T: StoredAsset>(&self, value: Node<'_>) -> Result<T> {
        let number = |key| value.get(key)?.as_number::<usize>();
        let missing = || Error::invalid("the asset that it names is not in the file");
        if let Some(place) = number(HELD) {
            return self.held.borrow().get(place).and_then(|it| it.downcast_ref().cloned()).ok_or_else(missing);
        }
        let Some(place) = number(IN_TABLE) else { return T::make(form_of::<T>(value)?, self) };
        if let Some(made) = self.made.borrow().get(&place) {
            return made.downcast_ref().cloned().ok_or_else(missing);
        }
        let form = form_of::<T>(self.table.borrow().get(place).ok_or_else(missing)?.root())?;
        let asset = self.take_offered(&form).map_or_else(|| T::make(form, self), Ok)?;
        self.made.borrow_mut().insert(place, Box::new(asset.clone()));
        Ok(asset)
    }

    fn take_offered<T: StoredAsset>(&self, form: &Form<T::Parts>) -> Option<T> {
        let parts = match form {
            Form::Parts(parts) if T::is_replaceable(parts) => Some(parts),
            Form::Unique => None,
            _ => return None,
        };
        let fits = |asset: &T| match parts {
            Some(parts) => asset.can_replace(parts, self),
            None => matches!(asset.form(self), Ok(Form::Unique)),
        };
        let held = self.held.borrow();
        let offered = &held[self.first_offered.get()..];
        let next = self.next_offered.get().min(offered.len());
        for place in (next..offered.len()).chain(0..next) {
            if let Some(asset) = offered[place].downcast_ref::<T>()
                && fits(asset)
                && self.taken.borrow_mut().insert(asset.address())
            {
                self.next_offered.set(place + 1);
                return Some(asset.clone());
            }
        }
        None
    }
}

fn form_of<T: StoredAsset>(value: Node<'_>) -> Result<Form<T::Parts>> {
    Ok(match value.as_text() {
        Some(path) => Form::Path(path.into()),
        None if value.is_null() => Form::Unique,
        None => Form::Parts(reader::read(value).map_err(Error::invalid)?),
    })
}

/// For the part of an asset that no longer fits its file.
pub fn note_loss(remark: String) {
    super::findings::with(|findings| {
        findings.is_partial = true;
        findings.add_remark(remark);
    });
}

/// For a form that the type does not have, or cannot be made from.
pub fn cannot_make<T>() -> Error {
    let name = TypeName::of::<T>();
    Error::invalid(format!(
        "this `{name}` was made in code, and the running game has no other in its place; load it from a file, or make it \
         in the owner's `new` hook"
    ))
}

const NO_SCOPE: &str = "an asset can be stored only by `Storage` or `Timeline`";

/// Writes an asset, for an `impl` of `Serialize`.
///
/// # Errors
///
/// If the asset cannot be stored, or the serializer fails.
pub fn serialize<T: StoredAsset, S: Serializer>(asset: &T, serializer: S) -> Result<S::Ok, S::Error> {
    use serde::ser::Error;
    if is_digest::<S>() {
        // Within one run, the address will do.
        return serializer.serialize_u64(current().map_or(asset.address() as u64, |scope| scope.digest_of(asset)));
    }
    let scope = current().ok_or_else(|| Error::custom(NO_SCOPE))?;
    match scope.writing {
        Writing::Held => {
            let place = scope.held.borrow().len();
            scope.held.borrow_mut().push(Rc::new(asset.clone()));
            serializer.collect_map([(HELD, place)])
        }
        Writing::ToTable => scope.write_to_table(asset, serializer),
        Writing::InPlace => match asset.form(&scope).map_err(Error::custom)? {
            Form::Path(path) => path.serialize(serializer),
            Form::Parts(parts) => parts.serialize(serializer),
            Form::Unique => Err(Error::custom(format_args!(
                "this `{}` was made or changed in code, or is from outside the game's assets, so it has no path; load it \
                 from there, or leave it out of the save",
                TypeName::of::<T>()
            ))),
        },
    }
}

/// Reads an asset, for an `impl` of `Deserialize`.
///
/// # Errors
///
/// If what is stored is not such an asset, or cannot be loaded.
pub fn deserialize<'de, T: StoredAsset, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    use serde::de::Error;
    let scope = current().ok_or_else(|| Error::custom(NO_SCOPE))?;
    scope.read(Tree::deserialize(deserializer)?.root()).map_err(Error::custom)
}

/// Implements serde's traits for types that are a [`StoredAsset`].
#[doc(hidden)]
#[macro_export]
macro_rules! __stored_as_asset {
    ($($type:ty $(where $parameter:ident: $bound:path)?),*) => {$(
        impl$(<$parameter: $bound>)? serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                $crate::plugin::assets::serialize(self, serializer)
            }
        }

        impl<'de $(, $parameter: $bound)?> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                $crate::plugin::assets::deserialize(deserializer)
            }
        }
    )*};
}
pub use __stored_as_asset as stored_as_asset;

/// Implements [`StoredAsset`] and serde's traits for an asset that has nothing but its path.
#[doc(hidden)]
#[macro_export]
macro_rules! __stored_by_path {
    ($type:ty $(where $parameter:ident: $bound:path)?, $address:expr) => {
        const _: () = {
            use $crate::plugin::assets::{Form, Scope, StoredAsset, cannot_make, stored_as_asset};

            impl$(<$parameter: $bound>)? StoredAsset for $type {
                type Parts = [(); 0];

                fn address(&self) -> usize {
                    ($address)(self)
                }

                fn form(&self, scope: &Scope) -> $crate::Result<Form<Self::Parts>> {
                    let path = scope.path_of(<Self as StoredAsset>::address, StoredAsset::address(self));
                    Ok(path.map_or(Form::Unique, Form::Path))
                }

                fn make(form: Form<Self::Parts>, scope: &Scope) -> $crate::Result<Self> {
                    if let Form::Path(path) = form { scope.content()?.load(path) } else { Err(cannot_make::<Self>()) }
                }
            }

            stored_as_asset!($type $(where $parameter: $bound)?);
        };
    };
}
pub use __stored_by_path as stored_by_path;
