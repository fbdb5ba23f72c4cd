//! A hook's parameters as one type: the injected ones, and those that only some hooks have.

use super::{ConfigureRenderGraph, Draw, Hook, Needs, OnComponent, Param};
use crate::{
    Error, Result,
    graphics::Canvas,
    world::{Context, FrameGraph, This},
};
use std::{any::Any, marker::PhantomData};

/// What the loop hands to one call.
#[derive(Default)]
pub struct HookArgs<'a> {
    pub(crate) canvas: Option<&'a mut Canvas>,
    pub(crate) graph: Option<&'a mut FrameGraph>,
    pub(crate) event: Option<&'a dyn Any>,
    pub(crate) entry: u32,
}

impl HookArgs<'_> {
    #[inline]
    pub(crate) fn reborrow(&mut self, entry: u32) -> HookArgs<'_> {
        HookArgs { canvas: self.canvas.as_deref_mut(), graph: self.graph.as_deref_mut(), event: self.event, entry }
    }
}

/// As [`Param`], with access to [`HookArgs`]. Lists are nested pairs: `(((), A), B)`.
#[diagnostic::on_unimplemented(
    message = "this hook cannot be called until its parameters are mended",
    label = "see the error at the parameter"
)]
pub trait Fetch: 'static {
    type Guard<'c>;
    type Item<'a>;
    /// If not, nobody can ask where the component is while its hook runs.
    const SEES_COMPONENTS: bool = false;
    /// If not, nobody can ask which component the hook is running on.
    const MAY_ASK_WHO_CALLS: bool = false;

    fn fetch(cx: &Context) -> Result<Self::Guard<'_>>;
    fn item<'a>(guard: &'a mut Self::Guard<'_>, args: &mut HookArgs<'a>) -> Result<Self::Item<'a>>;
    fn needs(_: &mut Needs) {}

    /// The same event, if this asks for it. The compiler then knows its type, and a loop need not check that each time.
    #[inline]
    fn recognised(_event: &dyn Any) -> Option<&dyn Any> {
        None
    }
}

impl Fetch for () {
    type Guard<'c> = ();
    type Item<'a> = ();

    #[inline]
    fn fetch(_: &Context) -> Result {
        Ok(())
    }

    #[inline]
    fn item<'a>(_: &'a mut (), _: &mut HookArgs<'a>) -> Result {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<A: Fetch, B: Fetch> Fetch for (A, B) {
    type Guard<'c> = (A::Guard<'c>, B::Guard<'c>);
    type Item<'a> = (A::Item<'a>, B::Item<'a>);
    const SEES_COMPONENTS: bool = A::SEES_COMPONENTS || B::SEES_COMPONENTS;
    const MAY_ASK_WHO_CALLS: bool = A::MAY_ASK_WHO_CALLS || B::MAY_ASK_WHO_CALLS;

    #[inline]
    fn fetch(cx: &Context) -> Result<Self::Guard<'_>> {
        Ok((A::fetch(cx)?, B::fetch(cx)?))
    }

    #[inline]
    fn item<'a>((a, b): &'a mut Self::Guard<'_>, args: &mut HookArgs<'a>) -> Result<Self::Item<'a>> {
        Ok((A::item(a, args)?, B::item(b, args)?))
    }

    fn needs(needs: &mut Needs) {
        A::needs(needs);
        B::needs(needs);
    }

    #[inline]
    fn recognised(event: &dyn Any) -> Option<&dyn Any> {
        A::recognised(event).or(B::recognised(event))
    }
}

pub struct Injected<P>(PhantomData<P>);

impl<P: Param> Fetch for Injected<P> {
    type Guard<'c> = P::Guard<'c>;
    type Item<'a> = P::Item<'a>;
    const SEES_COMPONENTS: bool = P::__SEES_COMPONENTS;
    const MAY_ASK_WHO_CALLS: bool = P::__MAY_ASK_WHO_CALLS;

    #[inline]
    fn fetch(cx: &Context) -> Result<Self::Guard<'_>> {
        P::fetch(cx)
    }

    #[inline]
    fn item<'a>(guard: &'a mut Self::Guard<'_>, _: &mut HookArgs<'a>) -> Result<Self::Item<'a>> {
        Ok(P::item(guard))
    }

    fn needs(needs: &mut Needs) {
        P::needs(needs);
    }
}

pub enum TheCanvas {}
pub enum TheGraph {}
pub enum TheComponent {}
pub struct TheEvent<E>(PhantomData<E>);
pub enum Anywhere {}

#[cold]
fn asked_twice(what: &str) -> Error {
    Error::msg(format!("it asks for {what} twice; keep one"))
}

/// The body of a [`Fetch`] impl for something in [`HookArgs`].
macro_rules! handed_over {
    ($what:literal, |$own:ident| -> $item:ty { $take:expr }) => {
        type Guard<'c> = ();
        type Item<'a> = $item;

        #[inline]
        fn fetch(_: &Context) -> Result {
            Ok(())
        }

        #[inline]
        fn item<'a>(_: &'a mut (), $own: &mut HookArgs<'a>) -> Result<$item> {
            $take.ok_or_else(|| asked_twice($what))
        }
    };
}

impl Fetch for TheCanvas {
    handed_over!("the canvas", |args| -> &'a mut Canvas { args.canvas.take() });
}

impl Fetch for TheGraph {
    handed_over!("the frame graph", |args| -> &'a mut FrameGraph { args.graph.take() });
}

impl<E: Any> Fetch for TheEvent<E> {
    handed_over!("the event", |args| -> &'a E { args.event.and_then(<dyn Any>::downcast_ref) });

    #[inline]
    fn recognised(event: &dyn Any) -> Option<&dyn Any> {
        Some(event.downcast_ref::<E>()?)
    }
}

impl Fetch for TheComponent {
    type Guard<'c> = This;
    type Item<'a> = &'a This;
    const SEES_COMPONENTS: bool = true;

    #[inline]
    fn fetch(cx: &Context) -> Result<This> {
        Ok(cx.this())
    }

    #[inline]
    fn item<'a>(this: &'a mut This, args: &mut HookArgs<'a>) -> Result<&'a This> {
        this.entry = args.entry;
        Ok(this)
    }
}

/// A type that some hook can ask for.
#[diagnostic::on_unimplemented(
    message = "a hook cannot ask for `{Self}`",
    label = "the engine has no such value to give",
    note = "ask for `&GameTime`, `&Context`, `&S` or `&mut S` of a service, or an `Option` of such a reference",
    note = "for a component, take `cx: &Context` and call `cx.get_component::<T>()`; for a type that the game has one of, put `#[service]` on it",
    note = "a method with parameters of its own is a helper: move it to a plain `impl` block"
)]
pub trait HookParam: 'static {
    type Fetch: Fetch;
    /// Says which hooks can, through [`Allowed`].
    type Rule;
}

#[diagnostic::do_not_recommend]
impl<P: Param> HookParam for P {
    type Fetch = Injected<P>;
    type Rule = Anywhere;
}

#[diagnostic::do_not_recommend]
impl HookParam for &'static mut Canvas {
    type Fetch = TheCanvas;
    type Rule = TheCanvas;
}

#[diagnostic::do_not_recommend]
impl HookParam for &'static mut FrameGraph {
    type Fetch = TheGraph;
    type Rule = TheGraph;
}

#[diagnostic::do_not_recommend]
impl HookParam for &'static This {
    type Fetch = TheComponent;
    type Rule = TheComponent;
}

/// A bound on the parameter itself, so that the compiler points at it.
pub trait AllowedIn<K, H> {}

impl<K, H, P: HookParam<Rule: Allowed<K, H>>> AllowedIn<K, H> for P {}

pub trait Allowed<K, H> {}

impl<K, H> Allowed<K, H> for Anywhere {}
impl<K, H: Draws> Allowed<K, H> for TheCanvas {}
impl<K, H: AddsPasses> Allowed<K, H> for TheGraph {}
impl<K: IsComponent, H: Hook> Allowed<K, H> for TheComponent {}

#[diagnostic::on_unimplemented(
    message = "only `draw` can ask for `&mut Canvas`",
    label = "nothing can be drawn from this hook",
    note = "keep what should be drawn in a field, and draw it in `fn draw(&self, canvas: &mut Canvas)`"
)]
pub trait Draws {}
#[diagnostic::do_not_recommend]
impl Draws for Draw {}

#[diagnostic::on_unimplemented(
    message = "only `configure_render_graph` can ask for `&mut FrameGraph`",
    label = "add the passes in that hook"
)]
pub trait AddsPasses {}
#[diagnostic::do_not_recommend]
impl AddsPasses for ConfigureRenderGraph {}

#[diagnostic::on_unimplemented(
    message = "only a component can ask for `&This`",
    label = "a game or a service has no handle",
    note = "to change a component from here, take `cx: &Context` and use the handle that `add_component` gave"
)]
pub trait IsComponent {}
#[diagnostic::do_not_recommend]
impl IsComponent for OnComponent {}
