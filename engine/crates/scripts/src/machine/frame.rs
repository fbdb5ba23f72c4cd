//! Puts a script's slots, its body and its parameters together. Only this file is compiled for each script.

use super::{Batch, Frame, Outcome, progress::Progress, slot::AnySlot, turn::Turn};
use engine::{
    __private::{Annotated, Event},
    Component, Ref, RefMut, Result, Service,
    hooks::{
        OnComponent, OnGame, OnService, Owner,
        fetch::{AllowedIn, Fetch, HookParam},
    },
    plugin::Visits,
};
use std::{marker::PhantomData, rc::Rc};

/// A script that takes `&mut self`.
pub enum Changing {}
/// A script that takes `&self`.
pub enum Reading {}

/// How an owner of the kind `K` is borrowed.
pub trait Access<C, K>: 'static {
    type Loan<'c>;
    type Receiver<'a>;

    /// # Errors
    ///
    /// If it is a service that is in use.
    fn borrow<'c>(visits: &Visits<'c>, turn: &Turn<'_>) -> Result<Option<Self::Loan<'c>>>;
    fn receiver<'a>(loan: &'a mut Self::Loan<'_>) -> Self::Receiver<'a>;
}

macro_rules! access {
    ($Access:ident, $Loan:ident, [$($mutable:tt)?], $component:ident, $service:ident) => {
        access!($Access, $Loan, [$($mutable)?], Component, OnComponent, |visits, turn| Ok(visits.$component(turn.owner, turn.must_be_enabled)));
        access!($Access, $Loan, [$($mutable)?], Service, OnService, |visits, _| visits.cx().$service().map(Some));
        access!($Access, $Loan, [$($mutable)?], Service, OnGame, |visits, _| visits.cx().$service().map(Some));
    };
    ($Access:ident, $Loan:ident, [$($mutable:tt)?], $Trait:ident, $Kind:ident, |$visits:ident, $turn:pat_param| $borrow:expr) => {
        impl<C: $Trait> Access<C, $Kind> for $Access {
            type Loan<'c> = $Loan<'c, C>;
            type Receiver<'a> = &'a $($mutable)? C;

            #[inline]
            fn borrow<'c>($visits: &Visits<'c>, $turn: &Turn<'_>) -> Result<Option<$Loan<'c, C>>> {
                $borrow
            }

            #[inline]
            fn receiver<'a>(loan: &'a mut $Loan<'_, C>) -> &'a $($mutable)? C {
                loan
            }
        }
    };
}

access!(Changing, RefMut, [mut], component_mut, get_service_mut);
access!(Reading, Ref, [], component, get_service);

/// Each parameter is a call of its own, so that a wrong one is reported at its own type.
pub struct Builder<C, A, F>(PhantomData<(C, A, F)>);

impl<C, A> Builder<C, A, ()> {
    pub const START: Self = Self(PhantomData);
}

impl<C: Annotated, A: Access<C, C::Kind>, F> Builder<C, A, F> {
    #[inline]
    pub fn param<P: HookParam + AllowedIn<C::Kind, Event>>(self) -> Builder<C, A, (F, P::Fetch)> {
        Builder(PhantomData)
    }

    /// `body` comes before `find`, since it is what gives the slots their types.
    pub fn finish<S: 'static, P: Progress<Output: 'static>>(
        self,
        slots: S,
        body: impl for<'a> Fn(&mut S, &mut Turn<'_>, A::Receiver<'a>, F::Item<'a>) -> P + 'static,
        find: impl 'static + Fn(&S, usize) -> &dyn AnySlot,
    ) -> Rc<dyn Frame>
    where
        F: Fetch,
    {
        Rc::new(Typed { slots, body, find, builder: self })
    }
}

struct Typed<C, A, F, S, Body, Find> {
    slots: S,
    body: Body,
    find: Find,
    #[expect(dead_code, reason = "it only holds types")]
    builder: Builder<C, A, F>,
}

impl<C: Annotated, A: Access<C, C::Kind>, F: Fetch, S: 'static, P, Body, Find> Frame for Typed<C, A, F, S, Body, Find>
where
    P: Progress<Output: 'static>,
    Body: for<'a> Fn(&mut S, &mut Turn<'_>, A::Receiver<'a>, F::Item<'a>) -> P + 'static,
    Find: 'static + Fn(&S, usize) -> &dyn AnySlot,
{
    fn slot(&self, number: usize) -> &dyn AnySlot {
        (self.find)(&self.slots, number)
    }

    fn is_of_component(&self) -> bool {
        C::Kind::IS_COMPONENT
    }

    fn runner(&self) -> fn(&Visits<'_>, &mut dyn Batch) -> Result {
        |visits, batch| {
            let mut guard = F::fetch(visits.cx())?;
            batch.run_each(visits, &mut |frame, turn| {
                let Some(Self { slots, body, .. }) = frame.downcast_mut() else { super::slot::was_empty() };
                let Some(mut owner) = A::borrow(visits, turn)? else { return Ok(Outcome::NotRun) };
                let parameters = Visits::parameters::<F>(&mut guard, turn.owner)?;
                Ok(match body(slots, turn, A::receiver(&mut owner), parameters).into_output() {
                    Some(output) => Outcome::Returned(Box::new(output)),
                    None => Outcome::Waiting,
                })
            })
        }
    }
}
