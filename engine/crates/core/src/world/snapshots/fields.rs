//! What is known of one field: whether a snapshot can hold it, and how it compares with another.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

#[cfg(feature = "storage")]
use crate::base::{
    reach::SNAPSHOT_FILES,
    tree::{Node, Tree},
};
use crate::{
    Error, Result,
    base::{digest::Digest, reach::FIELD_VALUES, type_name::TypeName, weight::Weight},
};
use std::{any::Any, fmt::Debug};

pub type Comparing = Option<fn(&dyn Any, &dyn Any) -> bool>;
pub type Describing = Option<fn(&dyn Any) -> Option<&dyn Debug>>;
pub type Making = Option<fn() -> Box<dyn Any>>;
/// Gives the bytes of a collection's items, and whether those own more.
pub type Counting = Option<fn(&dyn Any) -> (usize, bool)>;

/// The name of the one field of a type that is copied whole.
pub(crate) const WHOLE: &str = "self";

/// A struct has one, whose name is empty.
pub struct VariantInfo {
    /// Its name, and then those that it had before.
    pub names: &'static [&'static str],
    pub fields: &'static [FieldInfo],
}

#[derive(Clone, Copy)]
pub struct FieldInfo {
    /// Its name, and then those that it had before.
    pub names: &'static [&'static str],
    pub(crate) type_name: fn() -> &'static str,
    pub(crate) is_transient: bool,
    pub(super) can_be_copied: bool,
    pub(super) owns_memory: bool,
    pub(crate) default: Making,
    /// What the field's own attribute gives it where a file lacks it.
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    pub(crate) declared_default: Making,
    pub(super) equals: Comparing,
    pub(super) debug: Describing,
    pub codec: Option<Codec>,
    pub(super) items: Counting,
    /// Whether only a `&mut` can change it.
    pub(super) needs_mut: bool,
    /// A `#[player]` field is transient as far as the world goes.
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    pub(crate) is_players: bool,
}

/// Takes a value to a file and back.
#[cfg(feature = "storage")]
#[derive(Clone, Copy)]
pub struct Codec {
    /// It and `reader` work only once `SNAPSHOT_FILES` is set, which the methods see to.
    pub(crate) writer: fn(&dyn Any) -> Result<Tree>,
    pub(crate) reader: fn(Node<'_>, Donor<'_>) -> Result<Box<dyn Any>>,
    /// An estimate of what it has on the heap.
    pub(crate) weigh: fn(&dyn Any) -> Weight,
    pub(crate) digest: fn(&dyn Any) -> u64,
    pub swap: fn(&mut dyn Any, &mut dyn Any),
}

#[cfg(feature = "storage")]
impl Codec {
    pub fn write(self, value: &dyn Any) -> Result<Tree> {
        SNAPSHOT_FILES.set();
        (self.writer)(value)
    }

    pub fn read(self, value: Node<'_>) -> Result<Box<dyn Any>> {
        SNAPSHOT_FILES.set();
        (self.reader)(value, &|_, _| ())
    }
}

/// Shows a like value of the running game, which may have what a file cannot hold, such as a render target. It is
/// told whether it should make one if there is none.
#[cfg(feature = "storage")]
pub(crate) type Donor<'a> = &'a dyn Fn(bool, &mut dyn FnMut(&dyn Any));

#[cfg(not(feature = "storage"))]
#[derive(Clone, Copy)]
pub enum Codec {}

impl VariantInfo {
    /// Those that a snapshot holds.
    pub(crate) fn state(&self) -> impl Iterator<Item = &'static FieldInfo> + use<> {
        self.fields.iter().filter(|field| !field.is_transient)
    }

    /// As in `Door::Open::angle`.
    pub(crate) fn path_of(&self, owner: TypeName, field: &FieldInfo) -> String {
        path(owner, self.names[0], field.names[0])
    }

    pub(crate) fn fault(&self, owner: TypeName, field: &FieldInfo, fix: &str) -> String {
        format!("`{}`, a `{}`: {fix}", self.path_of(owner, field), TypeName((field.type_name)()))
    }
}

pub(crate) fn path(owner: TypeName, variant: &str, field: &str) -> String {
    let parts = [variant, field].into_iter().filter(|&name| !name.is_empty() && name != WHOLE);
    parts.fold(owner.to_string(), |path, name| format!("{path}::{name}"))
}

/// `None` for a value that neither serde nor `Debug` can look into.
pub(crate) fn digest_of(codec: Option<Codec>, debug: Describing, value: &dyn Any) -> Option<u64> {
    match codec {
        #[cfg(feature = "storage")]
        Some(codec) => Some((codec.digest)(value)),
        _ => debug?(value).map(Digest::of_debug),
    }
}

impl FieldInfo {
    pub const fn for_player(self) -> Self {
        Self { is_players: true, ..self }
    }

    pub fn can_be_looked_into(&self) -> bool {
        self.codec.is_some() || self.debug.is_some()
    }

    pub(super) const fn weighed_if(self, may_be_large: bool) -> Self {
        Self { owns_memory: self.owns_memory && may_be_large, ..self }
    }

    pub const fn or_else(self, make: fn() -> Box<dyn Any>) -> Self {
        Self { declared_default: Some(make), ..self }
    }

    /// `is_rebuilt` says that the owner may have to be made anew, as a component that was removed is.
    pub(super) fn fix(&self, owner: TypeName, is_rebuilt: bool) -> Option<&'static str> {
        Some(match (self.is_transient, self.can_be_copied) {
            (true, _) if is_rebuilt && self.default.is_none() => {
                "it is `#[transient]` and has no `Default`; give it one, or put it in an `Option`"
            }
            (false, false) if (self.type_name)().contains("content::loading::Loading<") => {
                "keep it in a `#[transient]` `Option`, and start the load again in the `restored` hook"
            }
            (false, false) if owner.0.contains('<') => {
                "derive `Clone` for its type and make that a bound, or mark the field `#[transient]`"
            }
            (false, false) => "derive `Clone` for its type, or mark the field `#[transient]`",
            (false, true) if is_shared_and_mutable((self.type_name)()) => {
                "a clone would share its value, and not rewind; own the value, or mark the field `#[transient]`"
            }
            _ => return None,
        })
    }

    #[cfg(feature = "storage")]
    pub(crate) fn fix_for_disk(&self, owner: TypeName) -> Option<&'static str> {
        let is_long =
            |after: &str| after.split(']').next().is_some_and(|length| length.parse().is_ok_and(|it: u64| it > 32));
        self.codec.is_none().then(|| match (self.type_name)() {
            name if name.split("; ").any(is_long) => "an array of more than 32 cannot be stored; make it a `Vec`",
            name if name.contains("alloc::rc::") || name.contains("alloc::sync::") => {
                "a file cannot say what is shared; own the value, or mark the field `#[transient]`"
            }
            _ if owner.0.contains('<') => {
                "put `#[stored]` on its type and make `Stored` a bound, or mark the field `#[transient]`"
            }
            _ => "put `#[stored]` on its type, or mark the field `#[transient]`",
        })
    }
}

fn is_shared_and_mutable(type_name: &str) -> bool {
    let mut contents = ["alloc::rc::Rc<", "alloc::rc::Weak<", "alloc::sync::Arc<", "alloc::sync::Weak<"]
        .into_iter()
        .flat_map(|it| type_name.split(it).skip(1));
    contents.any(|content| {
        let path = content.split(['<', '>', ',']).next().unwrap_or_default();
        path.starts_with("core::cell::")
            || path.starts_with("core::sync::atomic::")
            || (path.starts_with("std::sync::") && (path.ends_with("Mutex") || path.ends_with("RwLock")))
    })
}

/// One error for all of them.
pub(crate) fn refuse_faults(faults: Vec<String>) -> Result {
    if faults.is_empty() {
        return Ok(());
    }
    Err(Error::invalid(format!("a snapshot cannot hold these:\n- {}", faults.join("\n- "))))
}

/// A field with its value.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    pub info: &'static FieldInfo,
    pub value: &'a dyn Any,
}

impl FieldView<'_> {
    pub fn text(&self) -> Option<String> {
        FIELD_VALUES.set();
        match self.info.debug {
            Some(debug) => debug(self.value).map(|value| format!("{value:?}")),
            None => self.stored_text(),
        }
    }

    /// As JSON, with the keys of each map sorted.
    pub fn stored_text(&self) -> Option<String> {
        cfg_select! {
            feature = "storage" => {
                let mut written = serde_json_lenient::to_value(self.info.codec?.write(self.value).ok()?).ok()?;
                written.sort_all_objects();
                Some(written.to_string())
            }
            _ => None,
        }
    }

    pub fn digest(&self) -> Option<u64> {
        FIELD_VALUES.set();
        digest_of(self.info.codec, self.info.debug, self.value)
    }

    pub fn can_be_compared(&self) -> bool {
        self.info.equals.is_some() || self.info.can_be_looked_into()
    }

    /// `None` if `PartialEq` cannot tell. What holds a NaN is not even equal to itself.
    pub fn equals(&self, other: &FieldView<'_>) -> Option<bool> {
        self.info.equals.filter(|equals| equals(self.value, self.value)).map(|equals| equals(self.value, other.value))
    }

    /// An estimate of what it has on the heap.
    pub(crate) fn weight(&self) -> Weight {
        let (items, may_own_more) = self.info.items.map_or((0, self.info.owns_memory), |items| items(self.value));
        let mut weight = Weight::default();
        match self.info.codec {
            _ if !may_own_more => {}
            #[cfg(feature = "storage")]
            Some(codec) => weight = (codec.weigh)(self.value),
            _ => weight.is_partly_unseen = true,
        }
        weight.add(items);
        weight
    }
}

#[cfg(test)]
mod tests {
    use std::{
        any::type_name,
        cell::*,
        rc::Rc,
        sync::{atomic::AtomicU32, *},
    };

    #[test]
    fn only_what_is_both_shared_and_mutable_is_taken_for_that() {
        let shared = [
            type_name::<Rc<Cell<u8>>>(),
            type_name::<Vec<Rc<RefCell<u8>>>>(),
            type_name::<Option<Arc<Mutex<u8>>>>(),
            type_name::<Arc<RwLock<u8>>>(),
            type_name::<Arc<AtomicU32>>(),
        ];
        let owned = [type_name::<Rc<str>>(), type_name::<RefCell<Rc<u8>>>(), type_name::<(Arc<u8>, Cell<u8>)>()];
        assert!(
            shared.into_iter().all(super::is_shared_and_mutable)
                && !owned.into_iter().any(super::is_shared_and_mutable)
        );
    }
}
