//! Waiting for several things at once.

use super::{Allows, Nothing, Polled, Wait, Waiting, held::HeldAs};
use crate::machine::{
    slot::{Kept, VisitListener},
    turn::{Request, Turn},
};
use engine::Error;
use serde::{Deserialize, Serialize};
use std::marker::PhantomData;

/// Waits for several things at once, until all have ended, and gives their outputs.
///
/// It takes a tuple of two to four and gives a tuple, or an array or a `Vec` and gives a `Vec`.
pub fn all<Waits, Held>(waits: Waits) -> All<Waits, Held>
where
    All<Waits, Held>: Wait,
{
    All(waits, PhantomData)
}

/// Waits for several things at once, until one has ended. The scripts among the others are cancelled, and tweens stay
/// where they are.
///
/// For a tuple of two to four it gives a [`Winner`]. For an array or a `Vec` it gives the index and the output, and an
/// empty one ends the game with an error. In each step the scripts among them run last, so a condition that has come
/// true stops them before they do more. Otherwise a tie goes to the earlier.
pub fn first<Waits>(waits: Waits) -> First<Waits>
where
    First<Waits>: Wait,
{
    First(waits)
}

/// Which of the waits given to [`first`] has ended, with its output. A `match` needs only as many arms as there were waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Winner<A, B, C = Absent, D = Absent> {
    /// The first of the tuple.
    First(A),
    /// The second.
    Second(B),
    /// The third.
    Third(C),
    /// The fourth.
    Fourth(D),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absent {}

#[must_use = "it does nothing without `.await`"]
pub struct All<Waits, Held>(Waits, PhantomData<Held>);

#[derive(Clone, Serialize, Deserialize)]
#[must_use = "it does nothing without `.await`"]
pub struct First<Waits>(Waits);

/// The state of an [`All`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Each<Branches>(Branches);

#[derive(Clone, Serialize, Deserialize)]
pub enum Branch<State, Held> {
    Waiting(State),
    Over(Held),
}

impl<S: Waiting<Output: HeldAs<H>>, H: Clone> Branch<S, H> {
    /// True if it has ended. The waits of a group begin together, and pass no time on.
    fn poll<Lent>(&mut self, lent: Lent, turn: &mut Turn<'_>) -> bool
    where
        S: Polled<Lent>,
    {
        let carried = turn.carried.late_nanos;
        if let Self::Waiting(state) = self
            && let Some(output) = state.poll(lent, turn)
        {
            *self = Self::Over(output.hold());
        }
        turn.carried.late_nanos = carried;
        matches!(self, Self::Over(_))
    }

    fn output(&self) -> Option<S::Output> {
        let Self::Over(held) = self else { return None };
        Some(HeldAs::release(held.clone()))
    }

    fn give_up(&self, turn: &mut Turn<'_>) {
        if let Self::Waiting(state) = self {
            state.give_up(turn);
        }
    }

    fn visit_listeners(&mut self, visit: VisitListener<'_>) {
        if let Self::Waiting(state) = self {
            state.visit_listeners(visit);
        }
    }
}

macro_rules! tuples {
    ($(($($index:tt $W:ident $Held:ident $Lent:ident $Variant:ident),*);)*) => {$(
        impl<Owner, $($W: Allows<Owner>),*> Allows<Owner> for ($($W,)*) {}

        impl<$($W: Wait<Output: HeldAs<$Held>>, $Held: Kept),*> Wait for All<($($W,)*), ($($Held,)*)> {
            type Output = ($($W::Output,)*);
            type State = Each<($(Branch<$W::State, $Held>,)*)>;
            type Owners = ($($W::Owners,)*);

            fn begin(self, turn: &mut Turn<'_>) -> Self::State {
                Each(($(Branch::Waiting(self.0.$index.begin(turn)),)*))
            }
        }

        impl<$($W: Waiting<Output: HeldAs<$Held>>, $Held: Kept),*> Waiting for Each<($(Branch<$W, $Held>,)*)> {
            type Output = ($($W::Output,)*);

            fn give_up(&self, turn: &mut Turn<'_>) {
                $(self.0.$index.give_up(turn);)*
            }

            fn visit_listeners(&mut self, visit: VisitListener<'_>) {
                $(self.0.$index.visit_listeners(visit);)*
            }
        }

        impl<$($Lent, $W: Polled<$Lent, Output: HeldAs<$Held>>, $Held: Kept),*> Polled<($($Lent,)*)> for Each<($(Branch<$W, $Held>,)*)> {
            fn poll(&mut self, lent: ($($Lent,)*), turn: &mut Turn<'_>) -> Option<Self::Output> {
                let are_over = [$(self.0.$index.poll(lent.$index, turn)),*];
                if are_over.contains(&false) { None } else { Some(($(self.0.$index.output()?,)*)) }
            }
        }

        impl<$($W: Polled<Nothing, Output: HeldAs<$Held>>, $Held: Kept),*> Polled<Nothing> for Each<($(Branch<$W, $Held>,)*)> {
            fn poll(&mut self, _: Nothing, turn: &mut Turn<'_>) -> Option<Self::Output> {
                self.poll(($({ let _ = $index; Nothing },)*), turn)
            }
        }

        impl<$($W: Wait),*> Wait for First<($($W,)*)> {
            type Output = Winner<$($W::Output),*>;
            type State = First<($($W::State,)*)>;
            type Owners = ($($W::Owners,)*);

            fn begin(self, turn: &mut Turn<'_>) -> Self::State {
                First(($(self.0.$index.begin(turn),)*))
            }
        }

        impl<$($W: Waiting),*> Waiting for First<($($W,)*)> {
            type Output = Winner<$($W::Output),*>;

            fn give_up(&self, turn: &mut Turn<'_>) {
                $(self.0.$index.give_up(turn);)*
            }

            fn visit_listeners(&mut self, visit: VisitListener<'_>) {
                $(self.0.$index.visit_listeners(visit);)*
            }
        }

        impl<$($Lent, $W: Polled<$Lent>),*> Polled<($($Lent,)*)> for First<($($W,)*)> {
            fn poll(&mut self, lent: ($($Lent,)*), turn: &mut Turn<'_>) -> Option<Self::Output> {
                let winner = None$(.or_else(|| self.0.$index.poll(lent.$index, turn).map(Winner::$Variant)))*?;
                self.give_up(turn);
                Some(winner)
            }
        }

        impl<$($W: Polled<Nothing>),*> Polled<Nothing> for First<($($W,)*)> {
            fn poll(&mut self, _: Nothing, turn: &mut Turn<'_>) -> Option<Self::Output> {
                self.poll(($({ let _ = $index; Nothing },)*), turn)
            }
        }
    )*};
}

tuples! {
    (0 A HeldA LentA First, 1 B HeldB LentB Second);
    (0 A HeldA LentA First, 1 B HeldB LentB Second, 2 C HeldC LentC Third);
    (0 A HeldA LentA First, 1 B HeldB LentB Second, 2 C HeldC LentC Third, 3 D HeldD LentD Fourth);
}

/// What is lent to the waits of a list, one by one.
pub trait LentToEach {
    type Lent;

    fn each(self) -> impl Iterator<Item = Self::Lent>;
}

impl LentToEach for Nothing {
    type Lent = Self;

    fn each(self) -> impl Iterator<Item = Self> {
        std::iter::repeat(self)
    }
}

impl<Lent, const N: usize> LentToEach for [Lent; N] {
    type Lent = Lent;

    fn each(self) -> impl Iterator<Item = Lent> {
        self.into_iter()
    }
}

macro_rules! lists {
    ($($list:ty [$($length:tt)*];)*) => {$(
        impl<W: Wait<Output: HeldAs<Held>>, Held: Kept, $($length)*> Wait for All<$list, Held> {
            type Output = Vec<W::Output>;
            type State = Each<Vec<Branch<W::State, Held>>>;
            type Owners = W::Owners;

            fn begin(self, turn: &mut Turn<'_>) -> Self::State {
                Each(self.0.into_iter().map(|wait| Branch::Waiting(wait.begin(turn))).collect())
            }
        }

        impl<W: Wait, $($length)*> Wait for First<$list> {
            type Output = (usize, W::Output);
            type State = First<Vec<W::State>>;
            type Owners = W::Owners;

            fn begin(self, turn: &mut Turn<'_>) -> Self::State {
                if self.0.is_empty() {
                    turn.requests.push(Request::Fail(Error::msg("it waits for the first of none; check that the list has any")));
                }
                First(self.0.into_iter().map(|wait| wait.begin(turn)).collect())
            }
        }
    )*};
}

lists! {
    Vec<W> [];
    [W; N] [const N: usize];
}

impl<S: Waiting<Output: HeldAs<Held>>, Held: Kept> Waiting for Each<Vec<Branch<S, Held>>> {
    type Output = Vec<S::Output>;

    fn give_up(&self, turn: &mut Turn<'_>) {
        for branch in &self.0 {
            branch.give_up(turn);
        }
    }

    fn visit_listeners(&mut self, visit: VisitListener<'_>) {
        for branch in &mut self.0 {
            branch.visit_listeners(visit);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<L: LentToEach, S: Polled<L::Lent, Output: HeldAs<Held>>, Held: Kept> Polled<L> for Each<Vec<Branch<S, Held>>> {
    fn poll(&mut self, lent: L, turn: &mut Turn<'_>) -> Option<Self::Output> {
        let mut are_over = true;
        for (branch, lent) in self.0.iter_mut().zip(lent.each()) {
            are_over &= branch.poll(lent, turn);
        }
        if are_over { self.0.iter().map(Branch::output).collect() } else { None }
    }
}

impl<S: Waiting> Waiting for First<Vec<S>> {
    type Output = (usize, S::Output);

    fn give_up(&self, turn: &mut Turn<'_>) {
        for state in &self.0 {
            state.give_up(turn);
        }
    }

    fn visit_listeners(&mut self, visit: VisitListener<'_>) {
        for state in &mut self.0 {
            state.visit_listeners(visit);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<L: LentToEach, S: Polled<L::Lent>> Polled<L> for First<Vec<S>> {
    fn poll(&mut self, lent: L, turn: &mut Turn<'_>) -> Option<Self::Output> {
        let mut each = self.0.iter_mut().zip(lent.each()).enumerate();
        let winner = each.find_map(|(index, (state, lent))| Some((index, state.poll(lent, turn)?)))?;
        self.give_up(turn);
        Some(winner)
    }
}
