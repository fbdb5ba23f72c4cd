use crate::{Result, world::Context};

use crate::world::{
    GameTime, Service, ServicePlan,
    services::{Ref, RefMut, ServiceKey},
};

/// A type that hooks and [`Context::call`] can ask for.
///
/// The engine has `&GameTime`, `&Context`, `&S` and `&mut S` of a service, an `Option` of those two, and
/// `&dyn Game` and `&mut dyn Game`. A parameter is fetched once for all the components of a type, and lent to each.
#[diagnostic::on_unimplemented(
    message = "a hook cannot ask for `{Self}`",
    label = "the engine has no such value to give",
    note = "ask for `&GameTime`, `&Context`, `&S` or `&mut S` of a service, or an `Option` of such a reference",
    note = "for a component, take `cx: &Context` and call `cx.get_component::<T>()`; for a type that the game has one of, put `#[service]` on it",
    note = "a method with parameters of its own is a helper: move it to a plain `impl` block"
)]
pub trait Param: 'static {
    /// What is held while hooks use the parameter.
    type Guard<'c>;
    /// The parameter itself: `Self`, with the lifetime of one call.
    type Item<'a>;

    /// Whether a hook could read a component through it.
    #[doc(hidden)]
    const __SEES_COMPONENTS: bool = true;

    /// Whether it could hold a `RunningHook`. That has to be dropped, so a value that needs no drop cannot.
    #[doc(hidden)]
    const __MAY_ASK_WHO_CALLS: bool = true;

    /// Borrows what the parameter needs.
    ///
    /// # Errors
    ///
    /// If that cannot be borrowed, such as a service that is missing or in use.
    fn fetch(cx: &Context) -> Result<Self::Guard<'_>>;

    /// Lends the parameter for one call.
    fn item<'a>(guard: &'a mut Self::Guard<'_>) -> Self::Item<'a>;

    /// Names the services that [`fetch`](Self::fetch) borrows, so that they are built and checked ahead. A parameter
    /// made of others passes this on to them.
    fn needs(needs: &mut Needs) {
        let _ = needs;
    }
}

/// The services that a hook borrows. See [`Param::needs`].
#[derive(Default)]
pub struct Needs(pub(crate) Vec<Need>);

#[derive(Clone, Copy)]
pub(crate) struct Need {
    pub key: ServiceKey,
    pub plan: Option<fn() -> ServicePlan>,
    pub mutable: bool,
    pub optional: bool,
}

impl Needs {
    pub(crate) fn of(list: fn(&mut Self)) -> Vec<Need> {
        let mut needs = Self::default();
        list(&mut needs);
        needs.0
    }

    pub(crate) fn add(&mut self, key: ServiceKey, plan: Option<fn() -> ServicePlan>, mutable: bool, optional: bool) {
        self.0.push(Need { key, plan, mutable, optional });
    }
}

/// The body of a [`Param`] impl.
macro_rules! param {
    (|$cx:ident| -> $guard:ty { $fetch:expr } |$held:ident| -> $item:ty { $lend:expr } $(needs $service:ty, $mutable:literal, $optional:literal)?) => {
        type Guard<'c> = $guard;
        type Item<'a> = $item;

        #[inline]
        fn fetch($cx: &Context) -> Result<Self::Guard<'_>> {
            $fetch
        }

        #[inline]
        fn item<'a>($held: &'a mut Self::Guard<'_>) -> Self::Item<'a> {
            $lend
        }

        $(fn needs(needs: &mut Needs) {
            needs.add(ServiceKey::of::<$service>(), <$service>::__PLAN, $mutable, $optional);
        })?
    };
}

impl Param for &'static Context {
    param!(|cx| -> &'c Context { Ok(cx) } |cx| -> &'a Context { cx });
}

impl Param for &'static GameTime {
    const __SEES_COMPONENTS: bool = false;
    const __MAY_ASK_WHO_CALLS: bool = false;
    param!(|cx| -> GameTime { Ok(cx.time()) } |time| -> &'a GameTime { time });
}

impl<S: Service + ?Sized> Param for &'static S {
    const __SEES_COMPONENTS: bool = false;
    const __MAY_ASK_WHO_CALLS: bool = std::mem::needs_drop::<S>();
    param!(|cx| -> Ref<'c, S> { cx.get_service() } |service| -> &'a S { service } needs S, false, false);
}

impl<S: Service + ?Sized> Param for &'static mut S {
    const __SEES_COMPONENTS: bool = false;
    const __MAY_ASK_WHO_CALLS: bool = std::mem::needs_drop::<S>();
    param!(|cx| -> RefMut<'c, S> { cx.get_service_mut() } |service| -> &'a mut S { service } needs S, true, false);
}

impl<S: Service + ?Sized> Param for Option<&'static S> {
    const __SEES_COMPONENTS: bool = false;
    const __MAY_ASK_WHO_CALLS: bool = std::mem::needs_drop::<S>();
    param!(
        |cx| -> Option<Ref<'c, S>> { cx.has_service::<S>().then(|| cx.get_service()).transpose() }
        |service| -> Option<&'a S> { service.as_deref() }
        needs S, false, true
    );
}

impl<S: Service + ?Sized> Param for Option<&'static mut S> {
    const __SEES_COMPONENTS: bool = false;
    const __MAY_ASK_WHO_CALLS: bool = std::mem::needs_drop::<S>();
    param!(
        |cx| -> Option<RefMut<'c, S>> { cx.has_service::<S>().then(|| cx.get_service_mut()).transpose() }
        |service| -> Option<&'a mut S> { service.as_deref_mut() }
        needs S, true, true
    );
}

opaque_debug!(Needs);
