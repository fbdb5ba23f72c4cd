//! Calling hooks.

use super::{Context, GAME, Stage};
use crate::{
    Error, Result,
    base::type_name::TypeName,
    world::{
        components::{AnyHandle, flag},
        hooks::{HookFn, HookKind, Subject, fetch::HookArgs},
        services::Caller,
    },
};
use std::{
    any::{Any, TypeId},
    ops::Range,
};

/// Is given an event after its handlers, with the component that it was sent to, if it was sent.
pub(crate) type Overhearer = Box<dyn Fn(&Context, &dyn Any, Option<AnyHandle>)>;

#[derive(Clone, Copy)]
pub(crate) enum Owners {
    Services,
    Game,
    Components,
}

impl Owners {
    pub const OUTSIDE_IN: &[Self] = &[Self::Services, Self::Game, Self::Components];
    pub const INSIDE_OUT: &[Self] = &[Self::Components, Self::Game, Self::Services];
}

/// The game, a service or a component.
#[derive(Clone, Copy)]
pub(crate) enum OwnerId {
    Service(usize),
    Component(AnyHandle),
}

impl OwnerId {
    pub const GAME: Self = Self::Service(GAME);
}

impl Context {
    /// Runs user code in the name of `caller`, and gives its error or panic that origin.
    pub(super) fn call_as<T>(&self, caller: Caller, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = self.running.replace(caller);
        let timing = self.profiler.start();
        self.outer_callers.borrow_mut().push((outer, self.running_component.get()));
        let outcome = Error::catching(work);
        self.outer_callers.borrow_mut().pop();
        if let Some(timing) = timing {
            self.profiler.stop(timing, caller);
        }
        // A loop over several types names the one that it has got to.
        let caller = self.running.replace(outer);
        outcome.map_err(|error| error.with_origin(&caller.owner.to_string(), caller.hook))
    }

    /// As `call_as`, then does the work that had to wait for it.
    pub(crate) fn call_and_run_deferred<T>(&self, caller: Caller, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let earlier = self.world.deferred.len();
        let outcome = self.call_as(caller, work);
        self.run_deferred(earlier);
        outcome
    }

    /// As `call_and_run_deferred`, where an error ends the game.
    pub(crate) fn run_hook(&self, caller: Caller, work: impl FnOnce() -> Result) {
        let earlier = self.world.deferred.len();
        if let Err(error) = self.call_as(caller, work) {
            self.fail(error);
        }
        self.run_deferred(earlier);
    }

    pub(super) fn call_service(&self, slot: usize, hook: &HookFn, mut args: HookArgs<'_>) {
        args.graph.iter_mut().for_each(|graph| graph.set_owner(OwnerId::Service(slot)));
        self.run_hook(hook.caller, || {
            let services = &self.world.services;
            let mut owner = if hook.changes_owner {
                services.borrow_mut(slot, hook.caller)?
            } else {
                services.borrow_keeping_state(slot, hook.caller)?
            };
            (hook.body)(self, Subject::One(&mut *owner), args)
        });
    }

    pub(super) fn call_components(
        &self,
        column: usize,
        hook: &HookFn,
        mut range: Range<usize>,
        skip: u8,
        args: &mut HookArgs<'_>,
    ) {
        let (column, was_exiting) = (self.world.components.column(column), self.is_exiting());
        while !range.is_empty() && self.is_exiting() == was_exiting {
            // The frame graph has to know whose passes it gets, and `unload_content` goes on after an error.
            let singly = args.graph.is_some() || was_exiting;
            let mut part = range.start..if singly { range.start + 1 } else { range.end };
            if let Some(graph) = &mut args.graph {
                graph.set_owner(OwnerId::Component(self.world.components.handle(column.entry(part.start))));
            }
            let subject = Subject::Slots { column, range: &mut part, skip };
            self.run_hook(hook.caller, || (hook.body)(self, subject, args.reborrow(0)));
            range.start = if singly { range.start + 1 } else { part.start };
        }
    }

    /// As `call_components`, in runs that are all enabled or all disabled, since the two see different times.
    fn call_drawing_components(&self, column: usize, hook: &HookFn, mut range: Range<usize>, args: &mut HookArgs<'_>) {
        let slots = self.world.components.column(column);
        while !range.is_empty() && !self.is_exiting() {
            let end = slots.end_of_run(range.clone(), flag::NOT_UPDATED);
            self.with_time_for(slots.flags(range.start).get(), || {
                self.call_components(column, hook, range.start..end, flag::NOT_ATTACHED, args);
            });
            range.start = end;
        }
    }

    /// A disabled component gets no steps, so it is drawn where it is and not between the last two.
    #[inline]
    pub(crate) fn with_time_for(&self, flags: u8, draw: impl FnOnce()) {
        if flags & flag::NOT_UPDATED == 0 {
            return draw();
        }
        let time = self.world.time.replace(self.time().at_last_step());
        draw();
        self.world.time.set(time);
    }

    pub(crate) fn run_hooks(&self, kind: HookKind, owners: &[Owners]) {
        self.call_all(kind, owners, HookArgs::default());
    }

    /// Calls one kind of hook on each of the owners that has it.
    pub(crate) fn call_all(&self, kind: HookKind, owners: &[Owners], args: HookArgs<'_>) {
        self.call_all_but(if kind.is_update() { flag::NOT_UPDATED } else { 0 }, kind, owners, args);
    }

    /// It leaves out the components that have one of the flags.
    fn call_all_but(&self, flags: u8, kind: HookKind, owners: &[Owners], mut args: HookArgs<'_>) {
        let event = args.event.map(<dyn Any>::type_id);
        let is_for_the_end = kind == HookKind::UnloadContent || event == Some(TypeId::of::<crate::world::GameEnding>());
        let may_run = || is_for_the_end || !self.is_exiting();
        let is_drawing = matches!(kind, HookKind::BeginFrame | HookKind::ConfigureRenderGraph | HookKind::EndFrame);
        let skip = flag::NOT_ATTACHED | flags;
        for kind_of_owner in owners.iter().filter(|owners| matches!(owners, Owners::Services) || self.sides.has_world())
        {
            let slots = match kind_of_owner {
                Owners::Game => GAME..GAME + 1,
                Owners::Services => GAME + 1..self.world.providers.len(),
                Owners::Components => {
                    for &column in &self.world.update_order {
                        for hook in self.world.component_types[column].hooks.matching(kind, event).filter(|_| may_run())
                        {
                            let range = self.world.components.column(column).walk();
                            if is_drawing {
                                self.call_drawing_components(column, hook, range, &mut args);
                            } else {
                                self.call_components(column, hook, range, skip, &mut args);
                            }
                        }
                    }
                    continue;
                }
            };
            for slot in
                slots.filter(|&slot| self.world.providers[slot].stage.get() == Stage::Attached && self.takes_part(slot))
            {
                for hook in self.world.providers[slot].hooks().matching(kind, event).filter(|_| may_run()) {
                    self.call_service(slot, hook, args.reborrow(0));
                }
            }
        }
    }

    pub(crate) fn raise(&self, event: &dyn Any) {
        self.call_all(HookKind::Event, Owners::OUTSIDE_IN, HookArgs { event: Some(event), ..HookArgs::default() });
        self.tell_overhearers(event, None);
    }

    pub(crate) fn overhear_events(&self, hear: impl Fn(&Context, &dyn Any, Option<AnyHandle>) + 'static) {
        self.overhearers.push(Box::new(hear));
    }

    pub(super) fn tell_overhearers(&self, event: &dyn Any, receiver: Option<AnyHandle>) {
        for index in 0..self.overhearers.len() {
            if self.sides.has_world() && !self.is_exiting() {
                self.overhearers[index](self, event, receiver);
            }
        }
    }

    pub(super) fn raise_to_enabled(&self, event: &dyn Any) {
        let args = HookArgs { event: Some(event), ..HookArgs::default() };
        self.call_all_but(flag::NOT_UPDATED, HookKind::Event, Owners::OUTSIDE_IN, args);
    }

    pub(crate) fn raise_to_services(&self, event: &dyn Any) {
        self.call_all(HookKind::Event, &[Owners::Services], HookArgs { event: Some(event), ..HookArgs::default() });
    }

    pub(crate) fn has_handler<E: Any>(&self) -> bool {
        self.has_handler_for(TypeId::of::<E>())
    }

    pub(crate) fn has_handler_for(&self, event: TypeId) -> bool {
        let services = self.world.providers.iter().filter(|it| it.stage.get() == Stage::Attached).map(|it| it.hooks());
        let mut tables = services
            .chain((0..self.world.component_types.len()).map(|column| &self.world.component_types[column].hooks));
        tables.any(|hooks| hooks.matching(HookKind::Event, Some(event)).next().is_some())
    }

    /// Lends an owner to one of its passes: a service as a `Box<T>`, a component as itself. A removed one is skipped.
    pub(crate) fn with_owner(&self, owner: OwnerId, work: impl FnOnce(&mut dyn Any, TypeName) -> Result) {
        let hook = "configure_render_graph";
        match owner {
            OwnerId::Service(slot) => {
                let caller = Caller { owner: self.world.providers[slot].key.name, hook };
                self.run_hook(caller, || work(&mut *self.world.services.borrow_mut(slot, caller)?, caller.owner));
            }
            OwnerId::Component(handle) => {
                let Some(at) = self.world.components.find(handle) else { return };
                let caller = Caller { owner: self.world.component_types[at.column].hooks.owner, hook };
                let column = self.world.components.column(at.column);
                let lend = || {
                    let lending = self.world.components.motion.begin_lending();
                    column.transform(at.index).into_iter().for_each(|transform| lending.lend(handle.entry, transform));
                    column.borrow_any(at.index).map_or(Ok(()), |mut component| work(&mut *component, caller.owner))
                };
                self.with_time_for(column.flags(at.index).get(), || self.run_hook(caller, lend));
            }
        }
    }
}
