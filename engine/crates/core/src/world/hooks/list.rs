use super::{HookTable, OnComponent, OnGame, OnService, Outcome, Owner};
use crate::{Error, base::type_name::TypeName, world::Services};
use std::marker::PhantomData;

/// The list of a type's hooks. Their parameters are injected, as under `#[hooks]`.
pub struct Hooks<T, K> {
    pub(in crate::world) table: HookTable,
    types: PhantomData<(T, K)>,
}

/// The list of a game's hooks.
pub type GameHooks<G> = Hooks<G, OnGame>;
/// The list of a service's hooks.
pub type ServiceHooks<S> = Hooks<S, OnService>;
/// The list of a component's hooks.
pub type ComponentHooks<C> = Hooks<C, OnComponent>;

impl<T: 'static, K: Owner> Hooks<T, K> {
    pub(crate) fn collect(list: fn(&mut Self)) -> HookTable {
        let mut hooks = Self { table: HookTable::for_owner(TypeName::of::<T>()), types: PhantomData };
        list(&mut hooks);
        hooks.table
    }

    /// Says which plugin the type belongs to, as the attributes' `plugin` option does. Files then call it
    /// `plugin::Type`, whichever crate or module it is in.
    pub fn plugin(&mut self, plugin: &'static str) -> &mut Self {
        self.table.plugin = Some(plugin);
        self.table.stored_name = format!("{plugin}::{}", self.table.owner).into();
        self
    }

    #[doc(hidden)]
    pub fn __configure<R: Outcome>(&mut self, method: impl Fn(&mut T, &mut Services) -> R + 'static) {
        self.table.configure = Some(Box::new(move |boxed, services| {
            let game = boxed.and_then(|boxed| boxed.downcast_mut::<Box<T>>());
            let unbuilt =
                || Error::msg("it runs before `new` has built the game; take only `&mut Services`, and no `self`");
            method(game.ok_or_else(unbuilt)?, services).into_result()
        }));
    }

    #[doc(hidden)]
    pub fn __configure_unbuilt<R: Outcome>(&mut self, function: impl Fn(&mut Services) -> R + 'static) {
        self.table.configure = Some(Box::new(move |_, services| function(services).into_result()));
    }
}

impl<G: 'static> Hooks<G, OnGame> {
    /// Makes `method` the `configure` hook.
    pub fn configure<R: Outcome>(&mut self, method: impl Fn(&mut G, &mut Services) -> R + 'static) -> &mut Self {
        self.__configure(method);
        self
    }
}

opaque_debug!(Hooks<T, K>);
