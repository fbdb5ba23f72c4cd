//! Functions whose parameters are found by their types.

use super::{
    Hook, Needs, Outcome, Owner, Param,
    builder::{Event, HookBuilder},
    fetch::{Allowed, Fetch, HookParam},
};
use crate::{Result, world::Context};
use std::any::Any;

/// A function or closure that [`Context::call`] can call: it has up to 12 parameters, each a [`Param`].
///
/// `Marker` only tells the implementations apart; leave it to inference.
#[diagnostic::on_unimplemented(
    message = "the parameters of this function cannot be injected",
    note = "give each its type: `&GameTime`, `&Context`, `&S` or `&mut S` of a service, or an `Option` of such a reference",
    note = "a type is a service once it has `#[service]` or `#[startup]`"
)]
pub trait Injectable<Marker> {
    /// What it returns.
    type Output;

    #[doc(hidden)]
    fn call_with(self, cx: &Context) -> Result<Self::Output>;

    #[doc(hidden)]
    fn needs(needs: &mut Needs);
}

/// A method that can be the hook `H` of a `T`: it takes `&self` or `&mut self`, then up to 12 parameters.
pub trait Handler<T, K, H, Marker> {
    #[doc(hidden)]
    fn add_to(self, builder: HookBuilder<'_, T, K, H, ()>);
}

/// A method that can handle an event: as a [`Handler`], with a reference to the event after `self`.
pub trait EventHandler<T, K, Marker> {
    #[doc(hidden)]
    fn add_to(self, builder: HookBuilder<'_, T, K, Event, ()>);
}

type ItemOf<'a, P> = <<P as HookParam>::Fetch as Fetch>::Item<'a>;

// Each function is bound twice. The first bound lets the compiler infer the parameters' types, and the second is the
// one that is called; passing it through `invoke` picks that one.
macro_rules! handlers {
    ($run:ident [$($mutable:tt)?] $($P:ident $p:ident)*) => {
        impl<T: 'static, K: Owner, H: Hook, R: Outcome + 'static, F, $($P: HookParam<Rule: Allowed<K, H>>),*>
            Handler<T, K, H, fn(&'static $($mutable)? (), $($P),*) -> R> for F
        where
            F: Fn(&$($mutable)? T, $($P),*) -> R + for<'a> Fn(&'a $($mutable)? T, $(ItemOf<'a, $P>),*) -> R + 'static,
        {
            fn add_to(self, builder: HookBuilder<'_, T, K, H, ()>) {
                #[allow(clippy::too_many_arguments)]
                fn invoke<S, R, $($P),*>(f: &impl Fn(S, $($P),*) -> R, me: S, $($p: $P),*) -> R {
                    f(me, $($p),*)
                }
                builder$(.param::<$P>())*.$run(move |me, nest!((); $($p)*)| {
                    invoke::<&$($mutable)? T, R, $(ItemOf<'_, $P>),*>(&self, me, $($p),*)
                });
            }
        }

        impl<T: 'static, K: Owner, E: Any, R: Outcome + 'static, F, $($P: HookParam<Rule: Allowed<K, Event>>),*>
            EventHandler<T, K, fn(&'static $($mutable)? (), E, $($P),*) -> R> for F
        where
            F: Fn(&$($mutable)? T, &E, $($P),*) -> R + for<'a, 'me, 'event> Fn(&'me $($mutable)? T, &'event E, $(ItemOf<'a, $P>),*) -> R + 'static,
        {
            fn add_to(self, builder: HookBuilder<'_, T, K, Event, ()>) {
                #[allow(clippy::too_many_arguments)]
                fn invoke<S, V, R, $($P),*>(f: &impl Fn(S, V, $($P),*) -> R, me: S, event: V, $($p: $P),*) -> R {
                    f(me, event, $($p),*)
                }
                builder.event::<E>()$(.param::<$P>())*.$run(move |me, nest!(((), event); $($p)*)| {
                    invoke::<&$($mutable)? T, &E, R, $(ItemOf<'_, $P>),*>(&self, me, event, $($p),*)
                });
            }
        }
    };
}

macro_rules! injectables {
    ($($P:ident $p:ident)*) => {
        impl<R, F, $($P: Param),*> Injectable<fn($($P),*) -> R> for F
        where
            F: FnOnce($($P),*) -> R + for<'a> FnOnce($($P::Item<'a>),*) -> R,
        {
            type Output = R;

            #[allow(unused_variables)]
            fn call_with(self, cx: &Context) -> Result<R> {
                #[allow(clippy::too_many_arguments)]
                fn invoke<R, $($P),*>(f: impl FnOnce($($P),*) -> R, $($p: $P),*) -> R {
                    f($($p),*)
                }
                $(let mut $p = $P::fetch(cx)?;)*
                Ok(invoke::<R, $($P::Item<'_>),*>(self, $($P::item(&mut $p)),*))
            }

            #[allow(unused_variables)]
            fn needs(needs: &mut Needs) {
                $($P::needs(needs);)*
            }
        }
    };
}

macro_rules! for_each_length {
    ($($P:ident $p:ident)*) => {
        injectables!($($P $p)*);
        handlers!(run_shared [] $($P $p)*);
        handlers!(run [mut] $($P $p)*);
        for_each_length!(@shorter $($P $p)*);
    };
    (@shorter) => {};
    (@shorter $First:ident $first:ident $($rest:tt)*) => { for_each_length!($($rest)*); };
}

for_each_length!(P0 p0 P1 p1 P2 p2 P3 p3 P4 p4 P5 p5 P6 p6 P7 p7 P8 p8 P9 p9 P10 p10 P11 p11);
