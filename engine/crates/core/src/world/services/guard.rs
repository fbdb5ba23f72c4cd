use crate::world::components::raw::{Lent, LentMut};
use std::{
    cell, fmt,
    ops::{Deref, DerefMut},
};

/// A borrowed service, component or part. While it lives, nothing else can change that value.
pub struct Ref<'a, T: ?Sized>(Held<'a, cell::Ref<'a, T>, Lent<'a, T>>);

/// A service, component or part, borrowed to change. While it lives, nothing else can use that value.
pub struct RefMut<'a, T: ?Sized>(Held<'a, cell::RefMut<'a, T>, LentMut<'a, T>>);

enum Held<'a, S, C> {
    Service(S),
    /// The loan tells the context that a component is borrowed.
    Component {
        value: C,
        _loan: cell::Ref<'a, ()>,
    },
}

impl<'a, T: ?Sized> Ref<'a, T> {
    #[inline]
    pub(crate) fn of_service(value: cell::Ref<'a, T>) -> Self {
        Self(Held::Service(value))
    }

    #[inline]
    pub(crate) fn of_component(value: Lent<'a, T>, loan: cell::Ref<'a, ()>) -> Self {
        Self(Held::Component { value, _loan: loan })
    }
}

impl<'a, T: ?Sized> RefMut<'a, T> {
    #[inline]
    pub(crate) fn of_service(value: cell::RefMut<'a, T>) -> Self {
        Self(Held::Service(value))
    }

    #[inline]
    pub(crate) fn of_component(value: LentMut<'a, T>, loan: cell::Ref<'a, ()>) -> Self {
        Self(Held::Component { value, _loan: loan })
    }
}

impl<T: ?Sized> Deref for Ref<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &self.0 {
            Held::Service(value) => value,
            Held::Component { value, .. } => value,
        }
    }
}

impl<T: ?Sized> Deref for RefMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &self.0 {
            Held::Service(value) => value,
            Held::Component { value, .. } => value,
        }
    }
}

impl<T: ?Sized> DerefMut for RefMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        match &mut self.0 {
            Held::Service(value) => value,
            Held::Component { value, .. } => value,
        }
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for Ref<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: ?Sized + fmt::Debug> fmt::Debug for RefMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        T::fmt(self, f)
    }
}
