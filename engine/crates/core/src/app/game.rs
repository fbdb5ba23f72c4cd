//! The trait that `#[game]` implements, and how hooks ask for a game whose type they do not know.

use super::Options;
use crate::{
    Context, Ref, RefMut, Result, Service,
    hooks::{GameHooks, Needs, Param},
    reflect::Field,
    world::{ServiceKey, Upcast},
};
use std::any::Any;

/// A game. [`#[game]`](macro@crate::game) implements it; by hand, start it with [`run`](crate::run).
///
/// A game is a service too, so other hooks can ask for it.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a game", label = "put `#[game]` on its struct")]
pub trait Game: Any {
    /// The options that it has unless the caller or the environment gives others.
    fn options() -> Options
    where
        Self: Sized,
    {
        Options::new()
    }

    /// Lists its hooks.
    fn hooks(hooks: &mut GameHooks<Self>)
    where
        Self: Sized,
    {
        let _ = hooks;
    }

    /// Its fields, for tools that fill or show them.
    fn fields(&mut self) -> Vec<Field<'_>> {
        Vec::new()
    }

    /// Stands for a game that its `new` hook, or else its `Default`, builds once the services are there.
    fn unbuilt() -> GameSource<Self>
    where
        Self: Sized,
    {
        GameSource(None)
    }
}

/// A game to start: a value, which converts into this, or [`Game::unbuilt`].
///
/// ```no_run
/// use engine::prelude::*;
///
/// #[game]
/// struct Gallery {
///     picture: Texture,
/// }
///
/// #[hooks]
/// impl Gallery {
///     fn new(content: &Content) -> engine::Result<Self> {
///         Ok(Self { picture: content.load("picture.png")? })
///     }
/// }
///
/// fn main() -> engine::Result {
///     Gallery::unbuilt().run()
/// }
/// ```
#[must_use]
pub struct GameSource<G>(pub(super) Option<G>);

impl<G: Game> From<G> for GameSource<G> {
    fn from(game: G) -> Self {
        Self(Some(game))
    }
}

opaque_debug!(GameSource<G>);

impl dyn Game {
    /// The game, if it is a `G`.
    pub fn downcast_ref<G: Game>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref()
    }

    /// The game to change, if it is a `G`.
    pub fn downcast_mut<G: Game>(&mut self) -> Option<&mut G> {
        (self as &mut dyn Any).downcast_mut()
    }
}

#[diagnostic::do_not_recommend]
impl<G: Game> Service for G {
    fn fields(&mut self) -> Vec<Field<'_>> {
        Game::fields(self)
    }
}

pub(super) fn upcast<G: Game>() -> Upcast<dyn Game> {
    Upcast {
        shared: |boxed| Some(&**boxed.downcast_ref::<Box<G>>()?),
        unique: |boxed| Some(&mut **boxed.downcast_mut::<Box<G>>()?),
    }
}

impl Param for &'static dyn Game {
    type Guard<'c> = Ref<'c, dyn Game>;
    type Item<'a> = &'a dyn Game;

    fn fetch(cx: &Context) -> Result<Self::Guard<'_>> {
        cx.game_as()
    }

    fn item<'a>(game: &'a mut Self::Guard<'_>) -> Self::Item<'a> {
        &**game
    }

    fn needs(needs: &mut Needs) {
        needs.add(ServiceKey::of::<dyn Game>(), None, false, false);
    }
}

impl Param for &'static mut dyn Game {
    type Guard<'c> = RefMut<'c, dyn Game>;
    type Item<'a> = &'a mut dyn Game;

    fn fetch(cx: &Context) -> Result<Self::Guard<'_>> {
        cx.game_as_mut()
    }

    fn item<'a>(game: &'a mut Self::Guard<'_>) -> Self::Item<'a> {
        &mut **game
    }

    fn needs(needs: &mut Needs) {
        needs.add(ServiceKey::of::<dyn Game>(), None, true, false);
    }
}
