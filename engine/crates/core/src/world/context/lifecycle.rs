//! Adding and removing components, now or as soon as what they need is free.

use super::{
    Context,
    kind::{ComponentKind, ComponentType, ErasedComponent},
};
use crate::{
    Error, Result,
    world::{
        Component, Transform,
        components::{Address, AnyHandle, Handle, flag},
        deferred::Deferred,
        discovery::{ENGINE_COMPONENT_REGISTRY, Fill},
        hooks::{HookFn, HookKind, HookTable, fetch::HookArgs},
        services::Caller,
        traits::Field,
    },
};
use std::{
    any::{Any, TypeId},
    cell::Cell,
};

const START: [HookKind; 3] = [HookKind::Initialize, HookKind::LoadContent, HookKind::Entered];
const END: [HookKind; 2] = [HookKind::Removed, HookKind::Left];

impl Context {
    /// Adds a component, and runs its `initialize` and `load_content` before returning.
    ///
    /// If those need a service that the caller holds, they run as soon as the calling hook returns, and until then
    /// nothing finds the component. They also wait if they look up a component that is borrowed, such as the caller,
    /// but then only until the caller borrows the new one. If they fail, or it needs a service that nothing provides, the game ends with
    /// that error. A component added during a step gets its first `update` in the next.
    ///
    /// While a scene is on top, the component belongs to it: see [`set_default_parent`](Self::set_default_parent).
    pub fn add_component<C: Component>(&self, component: C) -> Handle<C> {
        self.add(self.default_parent(), component, 0).cast()
    }

    /// Adds a component that its `new` hook builds, or else its `Default`.
    ///
    /// # Errors
    ///
    /// As [`new_component`](Self::new_component).
    pub fn add_new<C: Component>(&self) -> Result<Handle<C>> {
        self.new_component().map(|component| self.add_component(component))
    }

    /// Builds a component with its `new` hook, or else its `Default`, to change it or give it a parent before it is added.
    ///
    /// # Errors
    ///
    /// If the type has neither, if `new` needs a service that is missing or in use, or if `new` fails.
    pub fn new_component<C: Component>(&self) -> Result<C> {
        let built =
            self.with_type(&const { ComponentKind::always_linked::<C>() }, &mut |about| self.construct(&about.hooks))?;
        let Ok(component) = built.downcast() else { unreachable!("a constructor builds its own type") };
        Ok(*component)
    }

    /// It does not add the type to the world.
    fn with_type<R>(&self, kind: &ComponentKind, work: &mut dyn FnMut(&ComponentType) -> R) -> R {
        match self.world.components.column_of(kind.id) {
            Some(column) => work(&self.world.component_types[column]),
            None => work(&(kind.erase)().about),
        }
    }

    #[inline]
    pub(super) fn add<C: Component>(&self, parent: Option<AnyHandle>, component: C, extra_flags: u8) -> AnyHandle {
        let store = &self.world.components;
        let column = match store.column_of(const { TypeId::of::<C>() }) {
            Some(column) => column,
            None => self.add_type(ErasedComponent::of::<C>),
        };
        let (draws, flags) = self.first_state(column);
        let handle = store.insert(column, component, C::DRAW_ORDER, draws, flags | extra_flags);
        if flags == 0 {
            self.post_component_notices(column, handle, true);
        }
        if parent.is_some() || flags != 0 {
            self.attach(handle, parent, flags != 0);
        }
        handle
    }

    #[inline]
    fn post_component_notices(&self, column: usize, handle: AnyHandle, is_added: bool) {
        let about = &self.world.component_types[column];
        self.post_notices(&about.notices, &about.listening, handle, is_added);
    }

    fn attach(&self, handle: AnyHandle, parent: Option<AnyHandle>, starts: bool) {
        if parent.is_some_and(|parent| !self.exists(parent)) {
            self.remove_component(handle);
            return;
        }
        self.world.components.set_parent(handle, parent);
        if starts {
            self.run_or_defer(Deferred::Start(handle));
        }
    }

    /// Whether a new component draws, and its flags. One with nothing to start is attached at once.
    #[inline]
    fn first_state(&self, column: usize) -> (bool, u8) {
        let has = |kind| self.world.component_types[column].hooks.get(kind).is_some();
        let starts = START.into_iter().any(has) || self.is_exiting();
        (has(HookKind::Draw), if starts { flag::STARTING | flag::WAITING } else { 0 })
    }

    /// Removes a component and its children at once: they get no further hook but `removed`, the children first. False
    /// if the handle is stale.
    ///
    /// If one is in use, or its `removed` needs a service or looks up a component that is, that hook runs when the calling one returns.
    pub fn remove_component(&self, handle: impl Into<AnyHandle>) -> bool {
        // Once a child has to wait, so do those after it, to keep the children first.
        let is_waiting = Cell::new(false);
        self.world.components.mark_removed(handle.into(), |handle, at| {
            if !self.is_exiting() && (is_waiting.get() || !self.try_finish_removal(handle, at)) {
                is_waiting.set(true);
                self.world.deferred.push(Deferred::Remove(handle));
            }
        })
    }

    /// Removes every `C`.
    pub fn remove_components<C: Component>(&self) {
        let present = self.world.components.slots::<C>().filter(|slot| slot.flags.get() & flag::REMOVED == 0);
        present.for_each(|slot| _ = self.remove_component(self.world.components.handle(slot.entry)));
    }

    /// The names of the `#[component]` types that are registered for this game.
    pub fn component_names(&self) -> Vec<&'static str> {
        self.scope.select(ENGINE_COMPONENT_REGISTRY.iter()).into_iter().map(|entry| entry.name()).collect()
    }

    /// Adds a component by the name of its type, built by its `new` hook or `Default` and then changed by `fill`.
    ///
    /// # Errors
    ///
    /// If no type has that name or several have, if the component cannot be built, or if `fill` fails.
    pub fn spawn(&self, name: &str, mut fill: impl FnMut(&mut [Field<'_>]) -> Result) -> Result<AnyHandle> {
        let mut named =
            self.scope.select(ENGINE_COMPONENT_REGISTRY.iter()).into_iter().filter(|entry| entry.name() == name);
        let fault = match (named.next(), named.next()) {
            (Some(entry), None) => return self.spawn_kind(&entry.kind, &mut fill),
            (Some(one), Some(other)) => format!("two components have one name; rename {one} or {other}"),
            (None, _) => format!("no component is named `{name}`; there are {:?}", self.component_names()),
        };
        Err(Error::new(crate::ErrorKind::Registration, fault))
    }

    /// Builds one, shows its fields to the closure, and adds it.
    pub(super) fn spawn_kind(&self, kind: &ComponentKind, fill: Fill<'_>) -> Result<AnyHandle> {
        self.with_type(kind, &mut |about| {
            let mut component = self.construct(&about.hooks)?;
            let transform = kind.parts.iter().find(|field| field.place.id() == TypeId::of::<Transform>());
            let transform = transform.map(|field| std::ptr::from_ref(&*component).addr() + field.place.offset());
            let mut fields = (about.fields)(&mut *component);
            for field in &mut fields {
                field.is_transform =
                    field.value.is::<Transform>() && Some(std::ptr::from_ref(field.value).addr()) == transform;
            }
            fill(&mut fields)?;
            Ok((about.add_boxed)(self, component, 0))
        })
    }

    pub(crate) fn construct(&self, hooks: &HookTable) -> Result<Box<dyn Any>> {
        let constructor = hooks.constructor.as_ref().ok_or_else(|| {
            Error::msg(format!("the engine cannot build a `{}`; derive `Default` or give it a `new` hook", hooks.owner))
        })?;
        let caller = Caller { owner: hooks.owner, hook: "new" };
        self.check_needs(caller, constructor.place, &constructor.needs)?;
        // The hook belongs to the new value, so it may find the component that asks for that.
        let outer = self.running_component.take();
        let built = self.call_as(caller, || (constructor.build)(self));
        self.running_component.set(outer);
        built
    }

    /// Gives its column.
    pub(crate) fn reserve_column(&self, ErasedComponent { about, column }: ErasedComponent) -> usize {
        let (column, types) = (self.world.components.reserve_column(about.id, column), &self.world.component_types);
        types.get(column).unwrap_or_else(|| types.push(about));
        column
    }

    #[cold]
    fn add_type(&self, erase: fn() -> ErasedComponent) -> usize {
        let column = self.reserve_column(erase());
        let found = &self.world.component_types[column];
        self.world.components.note_arrival(found.id, column);
        self.world.listeners_version.update(|version| version + 1);
        if let Some(fault) = &found.fault {
            self.fail(Error::new(crate::ErrorKind::Registration, fault));
        }
        if !self.is_exiting()
            && let Err(error) = self.prepare(&found.hooks, |slot| self.provide(slot))
        {
            self.fail(error);
        }
        column
    }

    pub(super) fn run_or_defer(&self, work: Deferred) {
        if !self.try_deferred(&work) {
            self.world.deferred.push(work);
        }
    }

    /// Does what can be done of the deferred work from `first` on. What is earlier belongs to a hook that is still running.
    #[inline]
    pub(super) fn run_deferred(&self, first: usize) {
        if self.world.deferred.interrupted.get() {
            self.run_deferred_from(first);
        }
    }

    fn run_deferred_from(&self, first: usize) {
        let queue = &self.world.deferred.work;
        let mut index = first;
        while let Some(work) = { queue.borrow().get(index).cloned() } {
            if work.is_some_and(|work| self.try_deferred(&work)) {
                queue.borrow_mut()[index] = None;
            }
            index += 1;
        }
        let mut queue = queue.borrow_mut();
        let first = first.min(queue.len());
        queue.extract_if(first.., |work| work.is_none()).for_each(drop);
        self.world.deferred.interrupted.set(self.is_exiting() || !queue.is_empty());
    }

    /// False if it has to wait.
    fn try_deferred(&self, work: &Deferred) -> bool {
        match *work {
            _ if self.is_exiting() => true,
            Deferred::Start(handle) => self.world.components.find(handle).is_none_or(|at| self.try_start(at)),
            Deferred::Remove(handle) => {
                self.world.components.find(handle).is_none_or(|at| self.try_finish_removal(handle, at))
            }
            Deferred::Place(handle) => self.world.components.try_finish_move(handle),
            Deferred::CheckLoan(handle) => !self.exists(handle) || self.check_last_loan(handle.entry),
            Deferred::Retry(ref work) => work(self),
            Deferred::StartServices => self.start_due_services(),
        }
    }

    fn try_start(&self, at: Address) -> bool {
        let flags = self.world.components.column(at.column).flags(at.index).get();
        if flags & flag::NOT_ATTACHED != flag::STARTING {
            return true;
        }
        let hooks = &self.world.component_types[at.column].hooks;
        if !self.can_start(at) || self.postpone_start(at, START.into_iter().flat_map(|kind| hooks.of_kind(kind))) {
            return false;
        }
        self.start_component(at);
        true
    }

    pub(super) fn can_start(&self, at: Address) -> bool {
        let hooks = &self.world.component_types[at.column].hooks;
        self.check_free(hooks.needs_of(&START)).is_ok() && !self.world.components.is_under_running_transform(at)
    }

    pub(super) fn start_component(&self, at: Address) {
        let store = &self.world.components;
        let flags = store.column(at.column).flags(at.index);
        let handle = store.handle(store.column(at.column).entry(at.index));
        self.forget_postponed(handle);
        // What is given to a covered scene adds its own parts to that scene, and not to the one on top.
        let is_group = flags.get() & flag::GROUP != 0;
        let owner = if is_group { Some(handle) } else { store.disabled_group_of(at) };
        let default_parent = &store.default_parent;
        let outer = owner.map(|group| default_parent.replace(Some(group)));
        let newest_before = store.last_serial();
        self.starting.borrow_mut().push(handle);
        self.run_start_hooks(at);
        self.starting.borrow_mut().pop();
        if let Some(outer) = outer {
            default_parent.set(outer);
        }
        if self.is_exiting() {
            // It may not have filled in the components that it added, so they must not be saved either.
            self.world.components.mark_unstarted_after(newest_before);
            flags.update(|flags| flags | flag::WAITING);
        } else {
            flags.update(|flags| flags & !flag::STARTING);
            if store.find(handle).is_some() {
                self.post_component_notices(at.column, handle, true);
            }
        }
    }

    /// Stops early if the component is removed, or the game ends.
    fn run_start_hooks(&self, at: Address) {
        let hooks = &self.world.component_types[at.column].hooks;
        let flags = self.world.components.column(at.column).flags(at.index);
        let has_load_content = hooks.get(HookKind::LoadContent).is_some();
        let last_own_hook = if has_load_content { HookKind::LoadContent } else { HookKind::Initialize };
        for kind in START {
            if self.is_exiting() || flags.get() & flag::REMOVED != 0 {
                return;
            }
            if kind == last_own_hook {
                flags.update(|flags| flags & !flag::WAITING);
            }
            for hook in hooks.of_kind(kind) {
                self.call_components(at.column, hook, at.index..at.index + 1, flag::REMOVED, &mut HookArgs::default());
            }
        }
    }

    fn try_finish_removal(&self, handle: AnyHandle, at: Address) -> bool {
        let column = self.world.components.column(at.column);
        let (hooks, has_started) =
            (&self.world.component_types[at.column].hooks, column.flags(at.index).get() & flag::WAITING == 0);
        let end_hooks = END.map(|kind| if has_started { hooks.of_kind(kind) } else { &[] });
        let must_wait = |hook: &HookFn| self.check_free(&hook.needs).is_err() || self.would_miss_component(hook);
        if column.is_in_use(at.index) || end_hooks.into_iter().flatten().any(must_wait) {
            return false;
        }
        for hook in end_hooks.into_iter().flatten() {
            self.call_components(at.column, hook, at.index..at.index + 1, 0, &mut HookArgs::default());
        }
        self.forget_postponed(handle);
        self.remove_added_parts(handle);
        if column.flags(at.index).get() & flag::STARTING == 0 {
            self.post_component_notices(at.column, handle, false);
        }
        self.world.components.discard(handle, at);
        true
    }
}
