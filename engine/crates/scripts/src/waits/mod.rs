//! What a script can wait for.
//!
//! The awaited expression is evaluated once, and gives a state that is kept. A closure or a `&mut` that is its first
//! argument is evaluated again at each look, and lent to the state. So nothing stays borrowed.

pub mod condition;
pub mod dialogue;
pub mod event;
pub mod group;
mod held;
pub mod motion;
#[cfg(feature = "audio")]
mod sound;
pub mod time;

use crate::machine::{
    slot::{AnySlot, Kept, Role, Slot, VisitListener, was_empty},
    turn::Turn,
};
use engine::hooks::{OnComponent, OnGame, OnService};
use std::marker::PhantomData;

/// Something that a script can `.await`. It gives an `Output`.
///
/// Beside what this module's functions return, that is a [`Script`](crate::Script), a
/// [`ScriptHandle`](crate::ScriptHandle), a `Sequence<()>`, a `Voice`, and what `audio.play` returns.
#[diagnostic::on_unimplemented(
    message = "a script cannot wait for `{Self}`",
    label = "a script is not a future, and no future could be in a snapshot",
    note = "wait for `wait`, `steps`, `until`, `event`, `tween`, `animation`, `say`, a sound, or a function that is marked `#[script]`",
    note = "`all` and `first` take a tuple of two to four waits, an array or a `Vec`; collect an iterator first",
    note = "for work on another thread, have it post its result, and wait for that with `until`"
)]
pub trait Wait {
    /// What `.await` gives.
    type Output;
    #[doc(hidden)]
    type State: Waiting<Output = Self::Output>;
    /// Whose scripts may wait for it.
    #[doc(hidden)]
    type Owners;

    #[doc(hidden)]
    fn begin(self, turn: &mut Turn<'_>) -> Self::State;
}

/// A wait that is under way.
pub trait Waiting: Kept {
    type Output;

    /// Another of the group has ended first.
    fn give_up(&self, _: &mut Turn<'_>) {}

    fn visit_listeners(&mut self, _: VisitListener<'_>) {}
}

#[diagnostic::on_unimplemented(
    message = "this wait cannot be looked at again in each step",
    label = "write its closure or its `&mut` right here, in the call that is awaited",
    note = "as in `until(|| self.is_open).await` or `tween(&mut self.lift, 64.0, 1.0).await`",
    note = "for a list of any length, put the wait in a script that takes an index, and await `all` of those scripts"
)]
pub trait Polled<Lent>: Waiting {
    /// It may be called several times in a step.
    fn poll(&mut self, lent: Lent, turn: &mut Turn<'_>) -> Option<Self::Output>;
}

/// What is lent to a wait that has no closure and no `&mut`.
#[derive(Clone, Copy)]
pub struct Nothing;

pub enum Anyone {}
/// For a script of a `C`, which is of the kind `K`.
pub struct OwnedBy<K, C>(PhantomData<(K, C)>);

#[diagnostic::on_unimplemented(
    message = "this is a script of another component, not of `{Owner}`",
    label = "say which one runs it, with `.on(handle)`"
)]
pub trait Allows<Owner> {}

impl<Owner> Allows<Owner> for Anyone {}
#[diagnostic::do_not_recommend]
impl<Owner, C> Allows<Owner> for OwnedBy<OnService, C> {}
#[diagnostic::do_not_recommend]
impl<Owner, C> Allows<Owner> for OwnedBy<OnGame, C> {}
#[diagnostic::do_not_recommend]
impl<C> Allows<C> for OwnedBy<OnComponent, C> {}

/// The role of a wait's own slot.
pub enum Awaited {}

impl<S: Waiting> Role<S> for Awaited {
    fn visit_listeners(state: &mut S, visit: VisitListener<'_>) {
        state.visit_listeners(visit);
    }
}

#[doc(hidden)]
pub fn awaited<S: Waiting>(slot: &Slot<S, Awaited>) -> &dyn AnySlot {
    slot
}

#[doc(hidden)]
#[inline]
pub fn begin<Owner, W: Wait<Owners: Allows<Owner>>>(
    wait: W,
    slot: &mut Slot<W::State, Awaited>,
    turn: &mut Turn<'_>,
    place: usize,
) {
    turn.begin_wait(place);
    *slot.value() = Some(wait.begin(turn));
}

#[doc(hidden)]
#[inline]
pub fn poll<Lent, S: Polled<Lent>>(slot: &mut Slot<S, Awaited>, lent: Lent, turn: &mut Turn<'_>) -> Option<S::Output> {
    let Some(state) = slot.value() else { was_empty() };
    let output = state.poll(lent, turn)?;
    *slot.value() = None;
    Some(output)
}

#[doc(hidden)]
#[inline]
pub fn output_of<T>(output: T) -> T {
    output
}

/// Implements [`Wait`] for a type that is its own state.
macro_rules! waits_as_it_is {
    ($([$($generics:tt)*] $type:ty => $output:ty;)*) => {$(
        impl<$($generics)*> $crate::waits::Wait for $type {
            type Output = $output;
            type State = Self;
            type Owners = $crate::waits::Anyone;

            #[inline]
            fn begin(self, _: &mut $crate::machine::turn::Turn<'_>) -> Self {
                self
            }
        }
    )*};
}
pub(crate) use waits_as_it_is;
