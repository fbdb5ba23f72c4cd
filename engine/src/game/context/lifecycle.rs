//! Adding and removing components, now or as soon as what they need is free.

use super::Context;
use crate::{
    Error, Result,
    components::{Address, AnyColumn, AnyHandle, Chore, Column, Handle, flag},
    game::{
        Component,
        discovery::{ENGINE_COMPONENT_REGISTRY, Fill},
        hooks::{HookKind, HookTable, Hooks, fetch::Own},
        traits::{Field, ListFields},
    },
    services::Caller,
};
use std::any::{Any, TypeId};

const START: [HookKind; 2] = [HookKind::Initialize, HookKind::LoadContent];

pub(super) struct ComponentType {
    pub hooks: HookTable,
    pub update_order: i32,
    pub fields: ListFields,
}

impl Context {
    /// Adds a component, and runs its `initialize` and `load_content` before returning.
    ///
    /// If those need a service that the caller holds, they run as soon as the calling hook returns, and until then
    /// nothing finds the component. If they fail, or it needs a service that nothing provides, the game ends with
    /// that error. A component added during a step gets its first `update` in the next.
    pub fn add_component<C: Component>(&self, component: C) -> Handle<C> {
        let column = self.store.column_of(TypeId::of::<C>()).unwrap_or_else(|| self.add_type::<C>());
        let (draws, flags) = self.first_state(column);
        let handle = self.store.insert(column, component, C::DRAW_ORDER, draws, flags);
        if flags != 0 {
            self.do_or_put_off(Chore::Start(handle));
        }
        handle.cast()
    }

    /// Whether a new component draws, and its flags. One with nothing to start is attached at once.
    #[inline]
    fn first_state(&self, column: usize) -> (bool, u8) {
        let has = |kind| self.types[column].hooks.get(kind).is_some();
        let starts = START.into_iter().any(has) || self.is_exiting();
        (has(HookKind::Draw), if starts { flag::STARTING | flag::WAITING } else { 0 })
    }

    /// Removes a component at once: it gets no further hook but `removed`. False if the handle is stale.
    ///
    /// If it is in use, or `removed` needs a service that is, that hook runs when the calling one returns.
    pub fn remove_component(&self, handle: impl Into<AnyHandle>) -> bool {
        let handle = handle.into();
        let Some(at) = self.store.mark_removed(handle) else { return false };
        if !self.is_exiting() && !self.try_finish_removal(handle, at) {
            self.store.put_off(Chore::Remove(handle));
        }
        true
    }

    /// Removes every `C`.
    pub fn remove_components<C: Component>(&self) {
        let present = self.store.slots::<C>().filter(|slot| slot.flags.get() & flag::REMOVED == 0);
        present.for_each(|slot| _ = self.remove_component(self.store.handle(slot.entry)));
    }

    /// The names of the `#[component]` types that are registered for this game.
    pub fn component_names(&self) -> Vec<&'static str> {
        self.scope.select(ENGINE_COMPONENT_REGISTRY).into_iter().map(|entry| entry.name()).collect()
    }

    /// Adds a component by the name of its type, built by its `new` hook or `Default` and then changed by `fill`.
    ///
    /// Fails if no type has that name or several have, if it cannot be built, or if `fill` fails.
    pub fn spawn(&self, name: &str, mut fill: impl FnMut(&mut [Field<'_>]) -> Result) -> Result<AnyHandle> {
        let mut named = self.scope.select(ENGINE_COMPONENT_REGISTRY).into_iter().filter(|entry| entry.name() == name);
        let fault = match (named.next(), named.next()) {
            (Some(entry), None) => return (entry.spawn)(self, &mut fill),
            (Some(one), Some(other)) => format!("two components have one name; rename {one} or {other}"),
            (None, _) => format!("no component is named `{name}`; there are {:?}", self.component_names()),
        };
        Err(Error::new(crate::ErrorKind::Registration, fault))
    }

    #[doc(hidden)]
    pub fn __spawn<C: Component>(&self, fill: Fill<'_>) -> Result<AnyHandle> {
        let built = self.construct(&Hooks::collect(C::hooks))?;
        let mut component = *built.downcast::<Box<C>>().expect("a constructor builds its own type");
        fill(&mut component.fields())?;
        Ok(self.add_component(*component).into())
    }

    fn construct(&self, hooks: &HookTable) -> Result<Box<dyn Any>> {
        let constructor = hooks.constructor.as_ref().ok_or_else(|| {
            Error::msg(format!("the engine cannot build a `{}`; derive `Default` or give it a `new` hook", hooks.owner))
        })?;
        let caller = Caller { owner: hooks.owner, hook: "new" };
        self.check_needs(caller, constructor.place, &constructor.needs)?;
        self.attempt(caller, || (constructor.build)(self))
    }

    #[cold]
    fn add_type<C: Component>(&self) -> usize {
        let found = ComponentType {
            hooks: Hooks::collect(C::hooks),
            update_order: C::UPDATE_ORDER,
            fields: |any| any.downcast_mut().map_or_else(Vec::new, C::fields),
        };
        self.add_erased_type(TypeId::of::<C>(), Box::new(Column::<C>::default()), found)
    }

    fn add_erased_type(&self, id: TypeId, column: Box<dyn AnyColumn>, found: ComponentType) -> usize {
        let (column, found) = (self.store.add_column(id, column), self.types.push(found));
        if !self.is_exiting()
            && let Err(error) = self.prepare(&found.hooks, |slot| self.provide(slot))
        {
            self.fail(error);
        }
        column
    }

    pub(super) fn do_or_put_off(&self, chore: Chore) {
        if !self.try_chore(chore) {
            self.store.put_off(chore);
        }
    }

    /// Does what can be done of the chores from `first` on. Earlier ones belong to a hook that is still running.
    #[inline]
    pub(super) fn settle(&self, first: usize) {
        if self.store.interrupted.get() {
            self.do_chores(first);
        }
    }

    fn do_chores(&self, first: usize) {
        let chores = &self.store.chores;
        let mut index = first;
        while let Some(chore) = { chores.borrow().get(index).copied() } {
            if chore.is_some_and(|chore| self.try_chore(chore)) {
                chores.borrow_mut()[index] = None;
            }
            index += 1;
        }
        let mut chores = chores.borrow_mut();
        let first = first.min(chores.len());
        chores.extract_if(first.., |chore| chore.is_none()).for_each(drop);
        self.store.interrupted.set(self.is_exiting() || !chores.is_empty());
    }

    /// False if it has to wait.
    fn try_chore(&self, chore: Chore) -> bool {
        match chore {
            _ if self.is_exiting() => true,
            Chore::Start(handle) => self.store.find(handle).is_none_or(|at| self.try_start(at)),
            Chore::Remove(handle) => self.store.find(handle).is_none_or(|at| self.try_finish_removal(handle, at)),
            Chore::StartServices => self.catch_up_services(),
        }
    }

    fn try_start(&self, at: Address) -> bool {
        let (hooks, flags) = (&self.types[at.column].hooks, self.store.column(at.column).flags(at.index));
        if flags.get() & flag::REMOVED != 0 {
            return true;
        }
        if self.check_free(hooks.needs_of(&START)).is_err() {
            return false;
        }
        flags.update(|flags| flags & !flag::WAITING);
        for hook in START.iter().filter_map(|&kind| hooks.get(kind)) {
            if self.is_exiting() {
                return true;
            }
            self.call_components(at.column, hook, at.index..at.index + 1, flag::REMOVED, &mut Own::default());
        }
        if self.error.borrow().is_none() {
            flags.update(|flags| flags & !flag::STARTING);
        }
        true
    }

    fn try_finish_removal(&self, handle: AnyHandle, at: Address) -> bool {
        let column = self.store.column(at.column);
        let has_started = |_: &_| column.flags(at.index).get() & flag::WAITING == 0;
        let hook = self.types[at.column].hooks.get(HookKind::Removed).filter(has_started);
        if column.is_in_use(at.index) || hook.is_some_and(|hook| self.check_free(&hook.needs).is_err()) {
            return false;
        }
        if let Some(hook) = hook {
            self.call_components(at.column, hook, at.index..at.index + 1, 0, &mut Own::default());
        }
        self.store.discard(handle, at);
        true
    }
}
