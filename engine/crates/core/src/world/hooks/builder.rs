//! What `#[hooks]` expands to. Each parameter is a call of its own, so that a wrong one is reported at its own type.

use super::{
    Built, Hook, HookKind, HookTable, Hooks, LookUp, Outcome, Owner, Param,
    fetch::{AllowedIn, Fetch, HookArgs, HookParam, Injected, TheEvent},
    walk::{self, Call, Changing, Reading},
};
use crate::{Result, world::Context};
use std::{
    any::{Any, TypeId},
    marker::PhantomData,
};

pub use super::kinds::Event;

/// It is only a reference, so that each of the many calls that pass it on is a few instructions.
pub struct HookBuilder<'h, T, K, H, F> {
    table: &'h mut HookTable,
    types: PhantomData<(T, K, H, F)>,
}

impl<T: 'static, K: Owner> Hooks<T, K> {
    #[doc(hidden)]
    #[track_caller]
    pub fn __hook<H>(&mut self, name: &'static str) -> HookBuilder<'_, T, K, H, ()> {
        self.table.begin_hook(name);
        HookBuilder { table: &mut self.table, types: PhantomData }
    }
}

impl<'h, T: 'static, K: Owner, H: Hook, F> HookBuilder<'h, T, K, H, F> {
    pub fn looks_up<C: 'static>(self, changes: bool) -> Self {
        self.table.note_look_up(LookUp::Of { component: const { TypeId::of::<C>() }, changes });
        self
    }

    pub fn looks_up_any(self) -> Self {
        self.table.note_look_up(LookUp::Any);
        self
    }

    pub fn param<P: HookParam + AllowedIn<K, H>>(self) -> HookBuilder<'h, T, K, H, (F, P::Fetch)> {
        HookBuilder { table: self.table, types: PhantomData }
    }

    pub fn injected<P: Param>(self) -> HookBuilder<'h, T, K, H, (F, Injected<P>)> {
        HookBuilder { table: self.table, types: PhantomData }
    }

    pub fn event<E: Any>(self) -> HookBuilder<'h, T, K, H, (F, TheEvent<E>)> {
        self.table.draft.event = Some(const { TypeId::of::<E>() });
        HookBuilder { table: self.table, types: PhantomData }
    }

    pub fn run<R: Outcome + 'static>(self, hook: impl for<'a> Fn(&'a mut T, F::Item<'a>) -> R + 'static)
    where
        F: Fetch,
    {
        self.finish(Changing(hook, PhantomData::<R>));
    }

    /// For a hook that takes `&self`.
    pub fn run_shared<R: Outcome + 'static>(self, hook: impl for<'a> Fn(&'a T, F::Item<'a>) -> R + 'static)
    where
        F: Fetch,
    {
        self.finish(Reading(hook, PhantomData::<R>));
    }

    fn finish<C: Call<T, F>>(self, hook: C)
    where
        F: Fetch,
    {
        // Constant conditions, so that only one of the loops is compiled.
        let body = if const { !K::IS_COMPONENT } {
            walk::one::<T, F, C>(hook)
        } else if const { matches!(H::KIND, HookKind::Draw) } {
            walk::listed::<T, F, C>(hook)
        } else if const { H::KIND.is_update() && !F::SEES_COMPONENTS } {
            walk::dense_updates::<T, F, C>(hook)
        } else if const { matches!(H::KIND, HookKind::Event) && !F::SEES_COMPONENTS } {
            walk::dense_events::<T, F, C>(hook)
        } else if const { H::KIND.is_update() || matches!(H::KIND, HookKind::Event) } {
            walk::own_loop::<T, F, C>(hook)
        } else {
            walk::shared_loop::<T, F, C>(hook)
        };
        self.table.finish_hook(H::KIND, F::needs, C::CHANGES_OWNER, F::SEES_COMPONENTS, body);
    }

    pub fn build<R: Built<T>>(self, new: impl for<'a> Fn(F::Item<'a>) -> R + 'static)
    where
        F: Fetch,
    {
        let build = move |cx: &Context| -> Result<Box<dyn Any>> {
            let built = new(F::item(&mut F::fetch(cx)?, &mut HookArgs::default())?).into_built()?;
            Ok(super::table::boxed_as::<T, K>(built))
        };
        self.table.finish_constructor(F::needs, Box::new(build));
    }
}
