use std::{fmt, hash::Hash, marker::PhantomData};

/// Names one component of any type. Once that is removed, the handle finds nothing, for good.
///
/// Handles are ordered as their components were added. The default one names no component.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnyHandle {
    /// Counts from 1, and is never used twice.
    pub(crate) serial: u64,
    pub(crate) entry: u32,
}

/// Names one component of the type `C`. Once that is removed, the handle finds nothing, for good.
///
/// Handles are ordered as their components were added. The default one names no component.
///
/// ```
/// # use engine::prelude::*;
/// # #[component] struct Door { is_open: bool }
/// fn open(door: Handle<Door>, cx: &Context) {
///     if let Some(mut door) = cx.get_mut(door) {
///         door.is_open = true;
///     }
/// }
/// ```
pub struct Handle<C> {
    any: AnyHandle,
    component: PhantomData<fn() -> C>,
}

impl AnyHandle {
    /// The same handle, for looking up a `C`. If its component is of another type, it finds nothing.
    pub fn cast<C>(self) -> Handle<C> {
        Handle { any: self, component: PhantomData }
    }
}

impl<C> From<Handle<C>> for AnyHandle {
    fn from(handle: Handle<C>) -> Self {
        handle.any
    }
}

impl fmt::Debug for AnyHandle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.serial)
    }
}

// By hand, because deriving would ask the same of `C`.
impl<C> Clone for Handle<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Handle<C> {}

impl<C> Default for Handle<C> {
    fn default() -> Self {
        AnyHandle::default().cast()
    }
}

impl<C> PartialEq for Handle<C> {
    fn eq(&self, other: &Self) -> bool {
        self.any == other.any
    }
}

impl<C> Eq for Handle<C> {}

impl<C> PartialOrd for Handle<C> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<C> Ord for Handle<C> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.any.cmp(&other.any)
    }
}

impl<C> Hash for Handle<C> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.any.hash(state);
    }
}

impl<C> fmt::Debug for Handle<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.any.fmt(f)
    }
}

/// As its serial and its entry. It names the same component after a snapshot is loaded, and not after an ordinary save.
#[cfg(feature = "serde")]
mod stored {
    use super::{AnyHandle, Handle};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    impl Serialize for AnyHandle {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            (self.serial, self.entry).serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for AnyHandle {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Deserialize::deserialize(deserializer).map(|(serial, entry)| Self { serial, entry })
        }
    }

    impl<C> Serialize for Handle<C> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.any.serialize(serializer)
        }
    }

    impl<'de, C> Deserialize<'de> for Handle<C> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            AnyHandle::deserialize(deserializer).map(AnyHandle::cast)
        }
    }
}
