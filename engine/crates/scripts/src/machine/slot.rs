//! Where a variable is while its script waits.

use engine::plugin::snapshot_format::ErasedCodec;
use serde::{Deserialize, Serialize};
use std::{
    any::{Any, TypeId},
    cell::RefCell,
    marker::PhantomData,
};

/// A value that a script can keep while it waits: one that is `Clone` and `#[stored]`, as standard and engine types are.
#[diagnostic::on_unimplemented(
    message = "a script cannot keep a `{Self}` while it waits",
    label = "this is still needed after a wait, so it has to be in snapshots",
    note = "a type of your own needs `#[stored]` and `#[derive(Clone)]`",
    note = "make a closure again after the wait, and take a `Result` apart with `?` before it",
    note = "nothing can stay borrowed: clone the value, or look it up again after the wait"
)]
pub trait Kept: Clone + Serialize + Deserialize<'static> + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Clone + Serialize + Deserialize<'static> + 'static> Kept for T {}

/// A wait that something outside the script can end.
pub trait Listener: Any {
    /// The type that it takes.
    fn topic(&self) -> TypeId;
    /// False if it does not want the value.
    fn offer(&mut self, value: &dyn Any) -> bool;
}

pub type VisitListener<'a> = &'a mut dyn FnMut(&mut dyn Listener);

/// What a slot is for.
pub trait Role<T>: 'static {
    fn visit_listeners(_: &mut T, _: VisitListener<'_>) {}
}

pub enum Variable {}

impl<T> Role<T> for Variable {}

/// The compiler infers `T` from the script's own code.
pub struct Slot<T, R = Variable>(RefCell<Option<T>>, PhantomData<R>);

impl<T, R> Slot<T, R> {
    #[inline]
    pub const fn empty() -> Self {
        Self(RefCell::new(None), PhantomData)
    }

    #[inline]
    pub(crate) fn value(&mut self) -> &mut Option<T> {
        self.0.get_mut()
    }
}

impl<T> Slot<T> {
    #[inline]
    pub const fn variable() -> Self {
        Self::empty()
    }

    #[inline]
    pub fn set(&mut self, value: T) {
        *self.value() = Some(value);
    }

    #[inline]
    pub fn take(&mut self) -> T {
        self.value().take().unwrap_or_else(|| was_empty())
    }

    #[inline]
    pub fn clear(&mut self) {
        *self.value() = None;
    }

    /// An argument stays in its slot, so that the script can start again.
    pub fn copy(&mut self) -> T
    where
        T: Kept,
    {
        self.value().clone().unwrap_or_else(|| was_empty())
    }

    /// Gives it the type of a variable.
    #[inline]
    pub fn is_for(&self, _: &T) {}
}

#[cold]
pub fn was_empty() -> ! {
    unreachable!("a script keeps all that it needs")
}

pub fn kept<T: Kept>(slot: &Slot<T>) -> &dyn AnySlot {
    slot
}

/// A slot of any type. Only a frame that no snapshot shares may be changed through it.
pub trait AnySlot: Any {
    fn codec(&self) -> ErasedCodec;
    fn value(&self) -> std::cell::Ref<'_, dyn Any>;
    /// The value must be of its type.
    fn fill(&self, value: Box<dyn Any>);
    fn copy_from(&self, other: &dyn AnySlot);
    fn visit_listeners(&self, visit: VisitListener<'_>);
}

impl<T: Kept, R: Role<T>> AnySlot for Slot<T, R> {
    fn codec(&self) -> ErasedCodec {
        const { ErasedCodec::of::<T>() }
    }

    fn value(&self) -> std::cell::Ref<'_, dyn Any> {
        std::cell::Ref::map(self.0.borrow(), |value| value.as_ref().unwrap_or_else(|| was_empty()))
    }

    fn fill(&self, value: Box<dyn Any>) {
        self.0.replace(value.downcast().ok().map(|value| *value));
    }

    fn copy_from(&self, other: &dyn AnySlot) {
        self.0.replace(other.value().downcast_ref().cloned());
    }

    fn visit_listeners(&self, visit: VisitListener<'_>) {
        if let Some(value) = &mut *self.0.borrow_mut() {
            R::visit_listeners(value, visit);
        }
    }
}
