//! What `#[hooks]` expands to. Each parameter is a call of its own, so that a wrong one is reported at its own type.

use super::{
    Built, Constructor, Hook, HookFn, HookKind, HookTable, Hooks, LookUp, Needs, Outcome, Owner, Param,
    fetch::{AllowedIn, Fetch, HookArgs, HookParam, Injected, TheEvent},
    walk::{self, Call, Changing, Reading},
};
use crate::{
    Result,
    base::registry::Place,
    world::{Context, services::Caller},
};
use std::{
    any::{Any, TypeId},
    marker::PhantomData,
};

pub use super::kinds::Event;

pub struct HookBuilder<'h, T, K, H, F> {
    draft: Draft<'h>,
    types: PhantomData<(T, K, H, F)>,
}

struct Draft<'h> {
    table: &'h mut HookTable,
    name: &'static str,
    place: Place,
    event: Option<TypeId>,
    look_ups: Vec<LookUp>,
}

impl Draft<'_> {
    fn finish(self, kind: HookKind, needs: fn(&mut Needs), changes_owner: bool, body: super::table::Body) {
        let caller = Caller { owner: self.table.owner, hook: self.name };
        let hook =
            HookFn { caller, place: self.place, needs: Needs::of(needs), look_ups: self.look_ups, changes_owner, body };
        self.table.insert(kind, self.event, hook);
    }
}

impl<T: 'static, K: Owner> Hooks<T, K> {
    #[doc(hidden)]
    #[track_caller]
    pub fn __hook<H>(&mut self, name: &'static str) -> HookBuilder<'_, T, K, H, ()> {
        HookBuilder {
            draft: Draft { table: &mut self.table, name, place: Place::of_caller(), event: None, look_ups: Vec::new() },
            types: PhantomData,
        }
    }
}

impl<'h, T: 'static, K: Owner, H: Hook, F> HookBuilder<'h, T, K, H, F> {
    pub fn looks_up<C: 'static>(mut self, changes: bool) -> Self {
        self.draft.look_ups.push(LookUp::Of { component: TypeId::of::<C>(), changes });
        self
    }

    pub fn looks_up_any(mut self) -> Self {
        self.draft.look_ups.push(LookUp::Any);
        self
    }

    pub fn param<P: HookParam + AllowedIn<K, H>>(self) -> HookBuilder<'h, T, K, H, (F, P::Fetch)> {
        HookBuilder { draft: self.draft, types: PhantomData }
    }

    pub fn injected<P: Param>(self) -> HookBuilder<'h, T, K, H, (F, Injected<P>)> {
        HookBuilder { draft: self.draft, types: PhantomData }
    }

    pub fn event<E: Any>(self) -> HookBuilder<'h, T, K, H, (F, TheEvent<E>)> {
        HookBuilder { draft: Draft { event: Some(TypeId::of::<E>()), ..self.draft }, types: PhantomData }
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
        } else if const { H::KIND.is_update() || matches!(H::KIND, HookKind::Event) } {
            walk::own_loop::<T, F, C>(hook)
        } else {
            walk::shared_loop::<T, F, C>(hook)
        };
        self.draft.finish(H::KIND, F::needs, C::CHANGES_OWNER, body);
    }

    pub fn build<R: Built<T>>(self, new: impl for<'a> Fn(F::Item<'a>) -> R + 'static)
    where
        F: Fetch,
    {
        let build = move |cx: &Context| -> Result<Box<dyn Any>> {
            let built = new(F::item(&mut F::fetch(cx)?, &mut HookArgs::default())?).into_built()?;
            Ok(Box::new(Box::new(built)))
        };
        let Draft { table, place, .. } = self.draft;
        table.is_built_by_default = false;
        table.constructor = Some(Constructor { place, needs: Needs::of(F::needs), build: Box::new(build) });
    }
}
