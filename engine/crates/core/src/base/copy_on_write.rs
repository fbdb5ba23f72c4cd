use std::{fmt, ops::Deref, sync::Arc};

/// A large value that seldom changes. Snapshots share it, and so copy, compare, weigh and sum it up at no cost.
#[derive(Clone, Default)]
pub struct CopyOnWrite<T>(Arc<Block<T>>);

#[derive(Clone, Default)]
struct Block<T> {
    value: T,
    notes: Notes,
}

/// What has been worked out about the value since it was last changed.
#[derive(Clone, Default)]
struct Notes {
    #[cfg(feature = "storage")]
    digest: std::sync::OnceLock<u64>,
    #[cfg(feature = "storage")]
    bytes: std::sync::OnceLock<usize>,
}

impl<T: Clone> CopyOnWrite<T> {
    /// Wraps a value.
    pub fn new(value: T) -> Self {
        Self(Arc::new(Block { value, notes: Notes::default() }))
    }

    /// The value, to change. It is copied first if a snapshot shares it.
    pub fn edit(&mut self) -> &mut T {
        let block = Arc::make_mut(&mut self.0);
        block.notes = Notes::default();
        &mut block.value
    }
}

impl<T> Deref for CopyOnWrite<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: PartialEq> PartialEq for CopyOnWrite<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl<T: fmt::Debug> fmt::Debug for CopyOnWrite<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        T::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for CopyOnWrite<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[cfg(feature = "storage")]
        {
            use super::{digest, weigher};
            let Block { value, notes } = &*self.0;
            if digest::is_digest::<S>() {
                return serializer.serialize_u64(*notes.digest.get_or_init(|| digest::Digest::of(value)));
            }
            if weigher::is_weigher::<S>() {
                let bytes = *notes.bytes.get_or_init(|| weigher::weigh(value).alone());
                return weigher::shared_block(serializer, Arc::as_ptr(&self.0).addr(), bytes);
            }
        }
        T::serialize(self, serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de> + Clone> serde::Deserialize<'de> for CopyOnWrite<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}
