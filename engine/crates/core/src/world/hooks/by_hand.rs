//! The methods with which a hand-written impl lists its hooks.

use super::{Built, EventHandler, Handler, HookOn, Hooks, Injectable, Owner, kinds::Event, table::boxed_as};
use crate::{Result, base::registry::Place, world::Context};
use std::any::Any;

impl<T: 'static, K: Owner> Hooks<T, K> {
    /// Makes `method` the given hook, in place of any earlier one.
    #[track_caller]
    pub fn on<H: HookOn<K>, M>(&mut self, _hook: H, method: impl Handler<T, K, H, M>) -> &mut Self {
        method.add_to(self.__hook(H::KIND.name()));
        self
    }

    /// Calls `method` for each event of the type of its first parameter.
    #[track_caller]
    pub fn on_event<M, F: EventHandler<T, K, M>>(&mut self, method: F) -> &mut Self {
        let name = std::any::type_name::<F>().rsplit("::").next().unwrap_or_default();
        method.add_to(self.__hook::<Event>(name));
        self
    }

    /// Makes `new` the way in which the engine builds one.
    #[track_caller]
    pub fn constructor<M, F>(&mut self, new: F) -> &mut Self
    where
        F: Injectable<M, Output: Built<T>> + Copy + 'static,
    {
        let build =
            move |cx: &Context| -> Result<Box<dyn Any>> { Ok(boxed_as::<T, K>(new.call_with(cx)?.into_built()?)) };
        self.table.begin_hook("new");
        self.table.finish_constructor(F::needs, Box::new(build));
        self
    }

    #[track_caller]
    pub(crate) fn default_constructor(&mut self)
    where
        T: Default,
    {
        fn build<T: Any + Default, K: Owner>() -> Box<dyn Any> {
            boxed_as::<T, K>(T::default())
        }
        self.table.set_default_constructor(Place::of_caller(), build::<T, K>);
    }
}
