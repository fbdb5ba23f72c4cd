use std::{
    cell, fmt,
    ops::{Deref, DerefMut},
};

/// A borrowed service or component. While it lives, nothing else can change that value.
pub struct Ref<'a, T: ?Sized>(pub(crate) cell::Ref<'a, T>);

/// A service or component, borrowed to change. While it lives, nothing else can use that value.
pub struct RefMut<'a, T: ?Sized>(pub(crate) cell::RefMut<'a, T>);

impl<T: ?Sized> Deref for Ref<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized> Deref for RefMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized> DerefMut for RefMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for Ref<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for RefMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
