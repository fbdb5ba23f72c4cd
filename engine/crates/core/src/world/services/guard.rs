use std::{
    cell, fmt,
    ops::{Deref, DerefMut},
};

/// A borrowed service or component. While it lives, nothing else can change that value.
pub struct Ref<'a, T: ?Sized> {
    value: cell::Ref<'a, T>,
    _loan: Loan<'a>,
}

/// A service or component, borrowed to change. While it lives, nothing else can use that value.
pub struct RefMut<'a, T: ?Sized> {
    value: cell::RefMut<'a, T>,
    _loan: Loan<'a>,
}

/// For a component: tells the context that one is borrowed.
type Loan<'a> = Option<cell::Ref<'a, ()>>;

impl<'a, T: ?Sized> Ref<'a, T> {
    #[inline]
    pub(crate) fn new(value: cell::Ref<'a, T>, loan: Loan<'a>) -> Self {
        Self { value, _loan: loan }
    }
}

impl<'a, T: ?Sized> RefMut<'a, T> {
    #[inline]
    pub(crate) fn new(value: cell::RefMut<'a, T>, loan: Loan<'a>) -> Self {
        Self { value, _loan: loan }
    }
}

impl<T: ?Sized> Deref for Ref<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: ?Sized> Deref for RefMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: ?Sized> DerefMut for RefMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for Ref<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for RefMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value.fmt(f)
    }
}
