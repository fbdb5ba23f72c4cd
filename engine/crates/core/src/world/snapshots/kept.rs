//! A `Vec` field in a snapshot. A large one that has not changed is shared with the snapshot before.

#![allow(missing_docs, reason = "only the macros' expansions use these")]

use super::abilities::{Can, Sharing};
use crate::base::weight::LEAST_SHARED_BYTES;
use std::{ops::Deref, rc::Rc};

pub enum Kept<T> {
    Own(T),
    Shared(Rc<T>),
}

impl<T> Deref for Kept<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Own(value) => value,
            Self::Shared(value) => value,
        }
    }
}

/// Only these can be compared with certainty: a type's own `PartialEq` may pass over some of it.
impl<T: bytemuck::NoUninit> Can<Vec<T>> {
    pub const SHARE_BY_BYTES: Sharing<Vec<T>> =
        Some((is_large, |one, other| size_of::<T>() > 0 && bytes_of(one) == bytes_of(other)));
}

/// An enum without fields, such as the kinds of tile.
impl<T: Copy + PartialEq> Can<Vec<T>> {
    pub const SHARE_BY_VALUE: Sharing<Vec<T>> = if size_of::<T>() == 1 { Some((is_large, Vec::eq)) } else { None };
}

fn is_large<T>(items: &Vec<T>) -> bool {
    size_of_val(items.as_slice()) >= LEAST_SHARED_BYTES
}

fn bytes_of<T: bytemuck::NoUninit>(items: &[T]) -> &[u8] {
    bytemuck::cast_slice(items)
}

impl<T> Kept<T> {
    #[inline]
    pub fn new(ways: [Sharing<T>; 2], value: &T, before: Option<&Self>, copy: impl FnOnce() -> T) -> Self {
        let Some((is_large, is_same)) = ways[0].or(ways[1]) else { return Self::Own(copy()) };
        match before {
            _ if !is_large(value) => Self::Own(copy()),
            Some(Self::Shared(before)) if is_same(value, before) => Self::Shared(before.clone()),
            _ => Self::Shared(Rc::new(copy())),
        }
    }
}
