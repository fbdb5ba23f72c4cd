//! The little of copying that is compiled for each type. It uses no iterator and no `Vec`, each of which would be dozens
//! of functions more in the game's crate.

use super::abilities::Parts;
use crate::{
    base::{digest::Digest, reach::expect_field_values},
    world::{
        components::{
            Column, flag,
            raw::{Lent, RawColumn, Run},
        },
        hooks::Owner,
    },
};
use std::{any::Any, marker::PhantomData, slice::IterMut};

/// Is given the variant's name, and the values of the fields that are state.
pub type Show<'s> = &'s mut dyn FnMut(&'static str, &[&dyn Any]);

/// Values of the running game.
pub(super) enum Live<'a, 'run> {
    Run(&'a mut Run<'run>),
    /// A `T`, or a service's `Box<T>`.
    One(&'a dyn Any),
}

/// Values of the running game that are assigned to.
pub(super) enum Target<'a, 'run> {
    /// It has at least the indices of the states.
    Run(&'a mut Run<'run>),
    /// A `Box<T>`.
    Service(&'a mut dyn Any),
}

/// What is kept of a value is called its state.
pub(super) trait Typed {
    /// Fills the slots of these values. A state may share parts with the one at its index in `before`.
    fn save(&self, live: Live<'_, '_>, saved: &mut RawColumn, before: Option<&RawColumn>);
    fn assign(&self, target: Target<'_, '_>, states: &mut Run<'_>);
    /// Makes a component, and puts it into an empty slot or else a box.
    fn build(&self, state: &dyn Any, slot: Option<(&RawColumn, usize)>) -> Option<Box<dyn Any>>;
    /// `live` is a service's `Box<T>`, or a component's `Column`.
    fn digest(&self, live: &dyn Any, header: &mut Digest, fields: &mut [Digest]);
    fn show(&self, state: &dyn Any, show: Show<'_>);
    /// Fills the last slot.
    #[cfg(feature = "storage")]
    fn assemble(&self, variant: &str, parts: &mut Parts, saved: &RawColumn);
}

/// What the attribute writes for a `T`, whose state is an `S`. `SHARES` says whether `save` looks at the state before.
pub(super) struct Functions<T, K, S, Save, Assign, Build, Sum, Shown, Assemble, const SHARES: bool> {
    pub save: Save,
    pub assign: Assign,
    pub build: Build,
    pub sum: Sum,
    pub show: Shown,
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    pub assemble: Assemble,
    pub types: PhantomData<fn(T, K, S)>,
}

#[cold]
fn wrong_type() -> ! {
    unreachable!("a copier is given its own type")
}

fn own<T: Any>(value: &dyn Any) -> &T {
    let Some(value) = value.downcast_ref() else { wrong_type() };
    value
}

fn state_before(before: Option<&RawColumn>, index: usize) -> Option<Lent<'_, dyn Any>> {
    before.filter(|before| index < before.len())?.borrow_any(index)
}

// The conditions are constant, so that only one branch of each is compiled.
impl<T: Any, K: Owner, S: Any, Save, Assign, Build, Sum, Shown, Assemble, const SHARES: bool> Typed
    for Functions<T, K, S, Save, Assign, Build, Sum, Shown, Assemble, SHARES>
where
    Save: Fn(&T, Option<&S>) -> S,
    Assign: Fn(&mut T, &S),
    Build: Fn(&S) -> T,
    Sum: Fn(&T, &mut Digest, &mut IterMut<'_, Digest>),
    Shown: Fn(&S, Show<'_>),
    Assemble: Fn(&str, &mut Parts) -> S,
{
    fn save(&self, live: Live<'_, '_>, saved: &mut RawColumn, before: Option<&RawColumn>) {
        let (start, values): (usize, &[T]) = match live {
            Live::Run(run) => (run.indices().start, run.values()),
            Live::One(value) if const { K::IS_COMPONENT } => (0, std::slice::from_ref(own(value))),
            Live::One(value) => match value.downcast_ref::<Box<T>>() {
                Some(boxed) => (0, std::slice::from_ref(boxed)),
                None => (0, std::slice::from_ref(own(value))),
            },
        };
        saved.fill(start, values, |value, index| {
            if const { SHARES }
                && let Some(before) = state_before(before, index)
            {
                return (self.save)(value, Some(own(&*before)));
            }
            (self.save)(value, None)
        });
    }

    fn assign(&self, target: Target<'_, '_>, states: &mut Run<'_>) {
        let first = states.indices().start;
        let states: &[S] = states.values();
        if const { K::IS_COMPONENT } {
            let Target::Run(survivors) = target else { wrong_type() };
            let values: &mut [T] = survivors.values_at(first, states.len());
            let mut index = 0;
            while index < states.len() && index < values.len() {
                (self.assign)(&mut values[index], &states[index]);
                index += 1;
            }
        } else {
            let Target::Service(service) = target else { wrong_type() };
            let Some(service) = service.downcast_mut::<Box<T>>() else { wrong_type() };
            (self.assign)(service, &states[0]);
        }
    }

    fn build(&self, state: &dyn Any, slot: Option<(&RawColumn, usize)>) -> Option<Box<dyn Any>> {
        if const { K::IS_COMPONENT } {
            let component = (self.build)(own(state));
            let Some((column, index)) = slot else { return Some(Box::new(component)) };
            column.put(index, component);
        }
        None
    }

    fn digest(&self, live: &dyn Any, header: &mut Digest, fields: &mut [Digest]) {
        expect_field_values();
        if const { K::IS_COMPONENT } {
            let column: &Column = own(live);
            let Some(components) = column.values::<T>() else { wrong_type() };
            for slot in column.slots() {
                if slot.flags.get() & flag::REMOVED == 0
                    && let Some(component) = components.borrow(slot.index)
                {
                    header.add(u64::from(slot.entry) << 8 | u64::from(slot.flags.get()));
                    (self.sum)(&component, header, &mut fields.iter_mut());
                }
            }
        } else {
            (self.sum)(own::<Box<T>>(live), header, &mut fields.iter_mut());
        }
    }

    fn show(&self, state: &dyn Any, show: Show<'_>) {
        (self.show)(own(state), show);
    }

    #[cfg(feature = "storage")]
    fn assemble(&self, variant: &str, parts: &mut Parts, saved: &RawColumn) {
        saved.put(saved.len() - 1, (self.assemble)(variant, parts));
    }
}
