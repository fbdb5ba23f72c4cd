//! Finds out at compile time what a field's type can do, without demanding any of it.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

use super::fields::{Codec, Comparing, Counting, Describing, FieldInfo, Making, digest_of};
use crate::base::digest::Digest;
use crate::base::reach::expect_field_values;
use std::{
    any::Any,
    collections::{BTreeMap, HashMap, HashSet, VecDeque},
    fmt::Debug,
    marker::PhantomData,
    mem::needs_drop,
    panic::RefUnwindSafe,
};

pub type Copying<T> = Option<fn(&T) -> T>;
pub type Summing<T> = Option<fn(&T) -> u64>;
/// Says whether a value is large enough to share between snapshots, and whether two are the same.
pub type Sharing<T> = Option<(fn(&T) -> bool, fn(&T, &T) -> bool)>;
/// The values of a struct's or a variant's fields, in order, but for the transient ones.
pub type Parts = std::vec::IntoIter<Box<dyn Any>>;

/// `Can::<T>::CLONE` and the rest are the inherent constants if `T` has the trait, and [`Cannot`]'s otherwise.
pub struct Can<T>(PhantomData<T>);

pub trait Cannot<T> {
    const CLONE: Copying<T> = None;
    /// A `#[stored]` type is copied by saving and loading it.
    const STORED: Copying<T> = None;
    const DEFAULT: Making = None;
    const EQUALS: Comparing = None;
    const DEBUG: Describing = None;
    const CODEC: Option<Codec> = None;
    /// As the codec's `digest`, for a loop that can inline it.
    const SUM: Summing<T> = None;
    const ITEMS: Counting = None;
    const NEEDS_MUT: bool = false;
    const SHARE_BY_BYTES: Sharing<T> = None;
    const SHARE_BY_VALUE: Sharing<T> = None;
}

impl<T> Cannot<T> for Can<T> {}

impl<T: Clone> Can<T> {
    pub const CLONE: Copying<T> = Some(T::clone);
}

/// The standard library gives no `Cell` that trait, and no `Mutex` or atomic a `Clone`.
impl<T: Clone + RefUnwindSafe> Can<T> {
    /// Whether only a `&mut` can change it.
    pub const NEEDS_MUT: bool = true;
}

impl<T: Any + Default> Can<T> {
    pub const DEFAULT: Making = Some(|| Box::new(T::default()));
}

impl<T: Any + PartialEq> Can<T> {
    pub const EQUALS: Comparing = Some(|one, other| one.downcast_ref::<T>() == other.downcast_ref());
}

impl<T: Any + Debug> Can<T> {
    pub const DEBUG: Describing = Some(|value| {
        expect_field_values();
        Some(value.downcast_ref::<T>()?)
    });
}

macro_rules! collections {
    ($($name:ident<$($parameter:ident),*> of $item:ty, $slots:expr;)*) => {$(
        impl<$($parameter: Any),*> Can<$name<$($parameter),*>> {
            pub const ITEMS: Counting = Some(|value| {
                let count = value.downcast_ref::<$name<$($parameter),*>>().map_or(0, $slots);
                (count * size_of::<$item>(), needs_drop::<$item>())
            });
        }
    )*};
}

collections! {
    Vec<T> of T, Vec::capacity;
    VecDeque<T> of T, VecDeque::capacity;
    HashSet<T, S> of T, |set| buckets(set.capacity());
    HashMap<K, V, S> of (K, V), |map| buckets(map.capacity());
    BTreeMap<K, V> of (K, V), |map| map.len() * 2;
}

/// The clone of a hash table has all its buckets, however few are full. A tenth is added for their control bytes.
fn buckets(capacity: usize) -> usize {
    if capacity == 0 { 0 } else { capacity.next_power_of_two() / 10 * 11 + 2 }
}

/// The constants of one type's [`Can`], but for those that copy it.
pub type Abilities = (Making, Comparing, Describing, Option<Codec>, Counting, bool);

impl<T: Any> Can<T> {
    #[inline(always)]
    pub fn copy(clone: Copying<T>, stored: Copying<T>, value: &T) -> T {
        match (clone, stored) {
            (Some(copy), _) | (_, Some(copy)) => copy(value),
            _ => was_refused(),
        }
    }

    /// Adds a field to the next of the sums.
    #[inline(always)]
    pub fn digest(by_serde: Summing<T>, debug: Describing, value: &T, sums: &mut std::slice::IterMut<'_, Digest>) {
        if let Some(sum) = sums.next() {
            sum.add(match by_serde {
                Some(word_of) => word_of(value),
                None => digest_of(None, debug, value).unwrap_or(0),
            });
        }
    }

    pub fn fresh(default: Making) -> T {
        Self::unbox(default.map(|default| default()))
    }

    pub fn boxed(value: T) -> Box<dyn Any> {
        Box::new(value)
    }

    pub fn take(parts: &mut Parts) -> T {
        Self::unbox(parts.next())
    }

    fn unbox(boxed: Option<Box<dyn Any>>) -> T {
        match boxed.map(Box::<dyn Any>::downcast) {
            Some(Ok(value)) => *value,
            _ => was_refused(),
        }
    }

    /// `copying` is `None` for a transient field.
    pub const fn field(
        names: &'static [&'static str],
        copying: Option<[Copying<T>; 2]>,
        (default, equals, debug, codec, items, needs_mut): Abilities,
    ) -> FieldInfo {
        FieldInfo {
            names,
            type_name: std::any::type_name::<T>,
            is_transient: copying.is_none(),
            can_be_copied: matches!(copying, Some([Some(_), _] | [_, Some(_)])),
            owns_memory: needs_drop::<T>(),
            default,
            declared_default: None,
            equals,
            debug,
            codec,
            items,
            needs_mut,
            is_players: false,
        }
    }
}

#[cold]
pub fn was_refused() -> ! {
    unreachable!("a type with such a field is refused before it is copied")
}
