//! Finds out at compile time what a field's type can do, without demanding any of it.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

use super::fields::{FieldInfo, FieldView};
use std::{any::Any, fmt::Debug, marker::PhantomData};

pub type Copying<T> = Option<fn(&T) -> T>;
pub type Comparing = Option<fn(&dyn Any, &dyn Any) -> bool>;
pub type Describing = Option<fn(&dyn Any) -> Option<String>>;

/// `Can::<T>::CLONE` and the rest are the inherent constants if `T` has the trait, and [`Cannot`]'s otherwise.
pub struct Can<T>(PhantomData<T>);

pub trait Cannot<T> {
    const CLONE: Copying<T> = None;
    /// A `#[stored]` type is copied by saving and loading it.
    const STORED: Copying<T> = None;
    const DEFAULT: Option<fn() -> T> = None;
    const EQUALS: Comparing = None;
    const DEBUG: Describing = None;
    /// Its text in a save.
    const WRITTEN: Describing = None;
}

impl<T> Cannot<T> for Can<T> {}

impl<T: Clone> Can<T> {
    pub const CLONE: Copying<T> = Some(T::clone);
}

impl<T: Default> Can<T> {
    pub const DEFAULT: Option<fn() -> T> = Some(T::default);
}

impl<T: Any + PartialEq> Can<T> {
    pub const EQUALS: Comparing = Some(|one, other| one.downcast_ref::<T>() == other.downcast_ref());
}

impl<T: Any + Debug> Can<T> {
    pub const DEBUG: Describing = Some(|value| value.downcast_ref::<T>().map(|value| describe(value)));
}

fn describe(value: &dyn Debug) -> String {
    format!("{value:?}")
}

impl<T: Any> Can<T> {
    #[inline(always)]
    pub fn copy(clone: Copying<T>, stored: Copying<T>, value: &T) -> T {
        match (clone, stored) {
            (Some(copy), _) | (_, Some(copy)) => copy(value),
            _ => was_refused(),
        }
    }

    #[inline(always)]
    pub fn fresh(default: Option<fn() -> T>) -> T {
        match default {
            Some(default) => default(),
            None => was_refused(),
        }
    }

    pub fn state(name: &'static str, clone: Copying<T>, stored: Copying<T>) -> FieldInfo {
        let can_be_made = clone.is_some() || stored.is_some();
        FieldInfo { name, type_name: std::any::type_name::<T>(), is_transient: false, can_be_made }
    }

    pub fn transient(name: &'static str, default: Option<fn() -> T>) -> FieldInfo {
        FieldInfo { name, type_name: std::any::type_name::<T>(), is_transient: true, can_be_made: default.is_some() }
    }

    pub fn view<'a>(
        name: &'static str,
        value: &'a T,
        equals: Comparing,
        debug: Describing,
        written: Describing,
    ) -> FieldView<'a> {
        FieldView { name, value, equals, describe: if debug.is_some() { debug } else { written } }
    }
}

#[cold]
fn was_refused() -> ! {
    unreachable!("a type with such a field is refused before it is copied")
}
