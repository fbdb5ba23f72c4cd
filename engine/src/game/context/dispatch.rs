//! Calling hooks.

use super::{Context, GAME, Stage};
use crate::{
    Error, Result,
    components::{AnyHandle, flag},
    game::hooks::{HookFn, HookKind, Subject, fetch::Own},
    graphics::Canvas,
    services::Caller,
    type_name::TypeName,
};
use std::{
    any::{Any, TypeId},
    ops::Range,
};

#[derive(Clone, Copy)]
pub(in crate::game) enum Group {
    Services,
    Game,
    Components,
}

impl Group {
    pub const OUTSIDE_IN: &[Self] = &[Self::Services, Self::Game, Self::Components];
    pub const INSIDE_OUT: &[Self] = &[Self::Components, Self::Game, Self::Services];
}

/// The game, a service or a component.
#[derive(Clone, Copy)]
pub(in crate::game) enum OwnerId {
    Service(usize),
    Component(AnyHandle),
}

impl OwnerId {
    pub const GAME: Self = Self::Service(GAME);
}

impl Context {
    /// Runs user code in the name of `caller`, and gives its error or panic that origin.
    pub(in crate::game) fn attempt<T>(&self, caller: Caller, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = self.running.replace(caller);
        let timing = self.reporter.start();
        let outcome = Error::catching(work);
        if let Some(timing) = timing {
            self.reporter.stop(timing, caller);
        }
        self.running.set(outer);
        outcome.map_err(|error| error.arising_in(&caller.owner.to_string(), caller.hook))
    }

    /// As `attempt`, then does the chores that had to wait for it.
    pub(in crate::game) fn attempt_and_settle<T>(&self, caller: Caller, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let chores = self.store.chores.borrow().len();
        let outcome = self.attempt(caller, work);
        self.settle(chores);
        outcome
    }

    /// As `attempt_and_settle`, where an error ends the game.
    fn run_hook(&self, caller: Caller, work: impl FnOnce() -> Result) {
        let chores = self.store.chores.borrow().len();
        if let Err(error) = self.attempt(caller, work) {
            self.fail(error);
        }
        self.settle(chores);
    }

    pub(super) fn call_service(&self, slot: usize, hook: &HookFn, mut own: Own<'_>) {
        own.graph.iter_mut().for_each(|graph| graph.set_owner(OwnerId::Service(slot)));
        self.run_hook(hook.caller, || {
            (hook.body)(self, Subject::One(&mut *self.container.borrow_mut(slot, hook.caller)?), own)
        });
    }

    pub(super) fn call_components(
        &self,
        column: usize,
        hook: &HookFn,
        mut range: Range<usize>,
        skip: u8,
        own: &mut Own<'_>,
    ) {
        let (column, was_exiting) = (self.store.column(column), self.is_exiting());
        while !range.is_empty() && self.is_exiting() == was_exiting {
            // The frame graph has to know whose passes it gets, and `unload_content` goes on after an error.
            let singly = own.graph.is_some() || was_exiting;
            let mut part = range.start..if singly { range.start + 1 } else { range.end };
            if let Some(graph) = &mut own.graph {
                graph.set_owner(OwnerId::Component(self.store.handle(column.entry(part.start))));
            }
            let subject = Subject::Slots { column, range: &mut part, skip };
            self.run_hook(hook.caller, || (hook.body)(self, subject, own.reborrow(0)));
            range.start = if singly { range.start + 1 } else { part.start };
        }
    }

    /// Calls one kind of hook on everyone in the groups who has it.
    pub(in crate::game) fn call_all(&self, kind: HookKind, groups: &[Group], mut own: Own<'_>) {
        let event = own.event.map(<dyn Any>::type_id);
        let may_run = || kind == HookKind::UnloadContent || !self.is_exiting();
        let is_update = matches!(kind, HookKind::Update | HookKind::LateUpdate | HookKind::PausedUpdate);
        let skip = flag::NOT_ATTACHED | if is_update { flag::DISABLED } else { 0 };
        for group in groups {
            let slots = match group {
                Group::Game => GAME..GAME + 1,
                Group::Services => GAME + 1..self.providers.len(),
                Group::Components => {
                    for &column in &self.update_order {
                        for hook in self.types[column].hooks.matching(kind, event).filter(|_| may_run()) {
                            self.call_components(column, hook, self.store.column(column).walk(), skip, &mut own);
                        }
                    }
                    continue;
                }
            };
            for slot in slots.filter(|&slot| self.providers[slot].stage.get() == Stage::Attached) {
                for hook in self.providers[slot].hooks.matching(kind, event).filter(|_| may_run()) {
                    self.call_service(slot, hook, own.reborrow(0));
                }
            }
        }
    }

    pub(in crate::game) fn raise(&self, event: &dyn Any) {
        self.call_all(HookKind::Event, Group::OUTSIDE_IN, Own { event: Some(event), ..Own::default() });
    }

    pub(in crate::game) fn has_handler<E: Any>(&self) -> bool {
        let services = self.providers.iter().filter(|it| it.stage.get() == Stage::Attached).map(|it| &it.hooks);
        let mut tables = services.chain((0..self.types.len()).map(|column| &self.types[column].hooks));
        tables.any(|hooks| hooks.matching(HookKind::Event, Some(TypeId::of::<E>())).next().is_some())
    }

    /// The default pass: the game, then the visible components.
    pub(in crate::game) fn draw_all(&self, canvas: &mut Canvas) {
        self.call_all(HookKind::Draw, &[Group::Game], Own { canvas: Some(canvas), ..Own::default() });
        let (canvas_state, mut items) = (&canvas.save(), self.store.draw_list());
        while let Some(first) = items.first().filter(|_| !self.is_exiting()) {
            let hook = self.types[first.column as usize].hooks.get(HookKind::Draw).expect("only what draws is listed");
            let subject =
                Subject::Listed { column: self.store.column(first.column as usize), items: &mut items, canvas_state };
            self.run_hook(hook.caller, || (hook.body)(self, subject, Own { canvas: Some(canvas), ..Own::default() }));
        }
    }

    /// Lends an owner to one of its passes: a service as a `Box<T>`, a component as itself. A removed one is skipped.
    pub(in crate::game) fn with_owner(&self, owner: OwnerId, work: impl FnOnce(&mut dyn Any, TypeName) -> Result) {
        let hook = "configure_render_graph";
        match owner {
            OwnerId::Service(slot) => {
                let caller = Caller { owner: self.providers[slot].key.name, hook };
                self.run_hook(caller, || work(&mut *self.container.borrow_mut(slot, caller)?, caller.owner));
            }
            OwnerId::Component(handle) => {
                let Some(at) = self.store.find(handle) else { return };
                let caller = Caller { owner: self.types[at.column].hooks.owner, hook };
                self.run_hook(caller, || {
                    let component = self.store.column(at.column).borrow_any(at.index);
                    component.map_or(Ok(()), |mut component| work(&mut *component, caller.owner))
                });
            }
        }
    }
}
