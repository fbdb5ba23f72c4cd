//! Building and starting services: all that are known to be needed before the first frame, and others on demand.

use super::{Context, GAME};
use crate::{
    Error, ErrorKind, Result,
    base::{
        reach::SNAPSHOT_FILES,
        registry::{Place, Registration},
    },
    world::{
        ServicePlan,
        deferred::Deferred,
        discovery::{Building, Planned, ServiceEntry},
        hooks::{HookKind, HookTable, Need, fetch::HookArgs},
        services::{Busy, Caller, ServiceKey},
    },
};
use std::{
    any::TypeId,
    cell::{Cell, OnceCell},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Planned,
    Built,
    Initialized,
    Attached,
}

pub(crate) struct Provider {
    pub key: ServiceKey,
    /// Its plan, or only the outline of one until code names the service.
    first_plan: ServicePlan,
    is_outline: bool,
    named_plan: OnceCell<ServicePlan>,
    pub stage: Cell<Stage>,
    entry: Option<&'static Registration<ServiceEntry>>,
    /// Whether it was there from the start, so that the engine may not be able to build it.
    #[cfg_attr(not(feature = "storage"), expect(dead_code))]
    pub is_given: bool,
    /// Whether the services that its hooks name have been checked and built.
    pub prepared: Cell<bool>,
}

impl Provider {
    pub fn new(Planned { plan, is_outline, entry }: Planned, exists: bool) -> Self {
        let stage = Cell::new(if exists { Stage::Built } else { Stage::Planned });
        Self {
            key: plan.key,
            first_plan: plan,
            is_outline,
            named_plan: OnceCell::new(),
            stage,
            entry,
            is_given: exists,
            prepared: Cell::new(false),
        }
    }

    #[inline]
    pub fn plan(&self) -> &ServicePlan {
        self.named_plan.get().unwrap_or(&self.first_plan)
    }

    pub fn is_startup(&self) -> bool {
        self.entry.is_some_and(|entry| matches!(entry.building, Building::AtStartup(_)))
    }

    #[inline]
    pub fn hooks(&self) -> &HookTable {
        &self.plan().hooks
    }

    fn fill_outline(&self, plan: impl FnOnce(&ServiceEntry) -> Option<ServicePlan>) {
        if let Some(entry) = self.entry.filter(|_| self.is_outline && self.named_plan.get().is_none())
            && let Some(plan) = plan(entry)
        {
            self.named_plan.get_or_init(|| entry.complete(plan));
        }
    }
}

impl Context {
    /// The slot of a service that code has named, whose plan is known from now on.
    pub(super) fn find_named(&self, id: TypeId, plan: Option<fn() -> ServicePlan>) -> Option<usize> {
        let slot = self.world.services.find(id)?;
        self.world.providers[slot].fill_outline(|_| plan.map(|plan| plan()));
        Some(slot)
    }

    fn find_needed(&self, need: &Need) -> Option<usize> {
        self.find_named(need.key.id, need.plan)
    }

    /// Every service with its plan, whether code has named it or not. A game that can get here links them all.
    pub(crate) fn registered_providers(&self) -> &[Provider] {
        SNAPSHOT_FILES.set();
        for provider in &self.world.providers {
            provider.fill_outline(
                |entry| if let Building::WhenNeeded(plan) = entry.building { Some(plan()) } else { None },
            );
        }
        &self.world.providers
    }

    /// Builds every service that is known to be needed. No hook but `new` runs.
    pub(crate) fn build_services(&self) -> Result {
        self.world.providers[GAME].stage.set(Stage::Attached);
        (0..self.world.providers.len())
            .filter(|&slot| self.world.providers[slot].is_startup())
            .try_for_each(|slot| self.build(slot))?;
        self.prepare_built()
    }

    pub(crate) fn start_services(&self) {
        self.stage.set(Stage::Initialized);
        self.start_due_services();
        // Its `new` finds the services initialized, and their `attach` finds the game.
        if !self.world.services.is_filled(GAME)
            && !self.is_exiting()
            && let Err(error) = self.provide(GAME)
        {
            self.fail(error);
        }
        self.stage.set(Stage::Attached);
        self.start_due_services();
    }

    /// Builds a service that is asked for late, and starts it as far as the others are.
    #[cold]
    pub(crate) fn provide(&self, slot: usize) -> Result {
        if self.is_exiting() {
            let provider = &self.world.providers[slot];
            let name = provider.key.name;
            let message = if provider.stage.get() == Stage::Planned {
                format!("the game is ending, and nothing has needed `{name}` before")
            } else {
                format!("the game is ending, and `{name}` has not finished starting")
            };
            return Err(Error::new(ErrorKind::MissingService, message));
        }
        self.check_can_build(slot, &mut Vec::new())?;
        self.build(slot)?;
        // Inside a constructor, what is being built is not there yet for the hooks that may name it.
        if self.building.borrow().is_empty() { self.start_built() } else { Ok(()) }
    }

    pub(crate) fn start_built(&self) -> Result {
        self.prepare_built()?;
        self.run_or_defer(Deferred::StartServices);
        Ok(())
    }

    pub(crate) fn build(&self, slot: usize) -> Result {
        let provider = &self.world.providers[slot];
        if self.world.services.is_filled(slot) || self.is_exiting() {
            return Ok(());
        }
        self.refuse_cycle(slot)?;
        let constructor = provider.hooks().constructor.as_ref().ok_or_else(|| self.missing(provider.key))?;
        let caller = Caller { owner: provider.key.name, hook: "new" };
        self.check_needs(caller, constructor.place, &constructor.needs)?;
        self.building.borrow_mut().push(slot);
        let built = self.call_as(caller, || (constructor.build)(self));
        self.building.borrow_mut().pop();
        self.world.services.fill(slot, built?);
        self.world.listeners_version.update(|version| version + 1);
        provider.stage.set(if slot == GAME { Stage::Attached } else { Stage::Built });
        self.world.hand_back_player_state(slot)
    }

    fn refuse_cycle(&self, slot: usize) -> Result {
        let building = self.building.borrow();
        let Some(start) = building.iter().position(|&other| other == slot) else { return Ok(()) };
        let describe = |&slot: &usize| {
            let provider = &self.world.providers[slot];
            let place = provider
                .hooks()
                .constructor
                .as_ref()
                .map(|constructor| constructor.place)
                .or(provider.entry.map(Registration::place));
            format!("`{}`{}", provider.key.name, place.map_or(String::new(), |place| format!(" ({place})")))
        };
        let chain: Vec<_> = building[start..].iter().chain([&slot]).map(describe).collect();
        let message = format!(
            "services need each other to be built; ask for one of them in `initialize` instead of `new`: {}",
            chain.join(" needs ")
        );
        Err(Error::new(ErrorKind::Registration, message))
    }

    fn prepare_built(&self) -> Result {
        let is_next = |provider: &&Provider| provider.stage.get() >= Stage::Built && !provider.prepared.get();
        while let Some(provider) = self.world.providers.iter().find(is_next) {
            provider.prepared.set(true);
            self.prepare(provider.hooks(), |slot| self.build(slot))?;
        }
        Ok(())
    }

    /// Checks that every service which the hooks name can be had, and builds those that can be built now.
    pub(crate) fn prepare(&self, hooks: &HookTable, build: impl Fn(usize) -> Result) -> Result {
        hooks.all().try_for_each(|hook| self.check_needs(hook.caller, hook.place, &hook.needs))?;
        let slots = hooks.all().flat_map(|hook| &hook.needs).filter_map(|need| self.find_needed(need));
        let can_build = |&slot: &usize| {
            slot != GAME && !self.world.services.is_filled(slot) && self.check_can_build(slot, &mut Vec::new()).is_ok()
        };
        slots.filter(can_build).try_for_each(build)
    }

    /// Runs the `initialize` and `attach` hooks that are due. False if one has to wait for what it needs.
    pub(super) fn start_due_services(&self) -> bool {
        let mut all_ran = true;
        for (from, kind, to) in [
            (Stage::Built, HookKind::Initialize, Stage::Initialized),
            (Stage::Initialized, HookKind::Attach, Stage::Attached),
        ] {
            for (slot, provider) in self.world.providers.iter().enumerate() {
                if provider.stage.get() != from || to > self.stage.get() || self.is_exiting() {
                    continue;
                }
                let Some(hook) = provider.hooks().get(kind) else {
                    provider.stage.set(to);
                    continue;
                };
                if self.world.services.check_free(slot, true).is_err() || self.check_free(&hook.needs).is_err() {
                    all_ran = false;
                    continue;
                }
                provider.stage.set(to);
                self.call_service(slot, hook, HookArgs::default());
                if self.has_failed() {
                    provider.stage.set(from);
                }
            }
        }
        all_ran
    }

    /// Keeps `unload_content` from finding, and saving, a service that was built late and is only half set up.
    pub(super) fn drop_unstarted_services(&mut self) {
        for (slot, provider) in self.world.providers.iter().enumerate() {
            let stage = provider.stage.get();
            if stage == Stage::Initialized || (stage == Stage::Built && self.has_failed()) {
                self.world.services.empty(slot);
            }
        }
    }

    /// Fails if a service is in use, or could not be built and initialized because one is.
    pub(super) fn check_free<'a>(&self, needs: impl IntoIterator<Item = &'a Need>) -> Result<(), Busy> {
        self.check_all_free(needs, &mut Vec::new())
    }

    fn check_all_free<'a>(&self, needs: impl IntoIterator<Item = &'a Need>, seen: &mut Vec<usize>) -> Result<(), Busy> {
        needs.into_iter().try_for_each(|need| match self.find_needed(need) {
            Some(slot) if self.world.services.is_filled(slot) => self.world.services.check_free(slot, need.mutable),
            Some(slot) => self.check_can_build(slot, seen),
            None => Ok(()),
        })
    }

    fn check_can_build(&self, slot: usize, seen: &mut Vec<usize>) -> Result<(), Busy> {
        if seen.contains(&slot) {
            return Ok(());
        }
        seen.push(slot);
        let hooks = self.world.providers[slot].hooks();
        self.check_all_free(hooks.constructor.iter().flat_map(|constructor| &constructor.needs), seen)?;
        // Under another constructor, or before the first `initialize`, its own does not run yet.
        if self.stage.get() == Stage::Built || !self.building.borrow().is_empty() {
            return Ok(());
        }
        self.check_all_free(hooks.needs_of(&[HookKind::Initialize]), seen)
    }

    /// What the compiler cannot see: a service that nothing provides, or one named twice through an alias.
    pub(super) fn check_needs(&self, caller: Caller, place: Place, needs: &[Need]) -> Result {
        let slot_of = |need: &Need| self.find_needed(need);
        for (index, need) in needs.iter().enumerate() {
            let Some(slot) = slot_of(need) else {
                if need.optional {
                    continue;
                }
                return Err(self.missing(need.key).context(format_args!("{caller} ({place}) cannot run")));
            };
            let name = self.world.providers[slot].key.name;
            let fault =
                if needs[..index].iter().any(|other| slot_of(other) == Some(slot) && (other.mutable || need.mutable)) {
                    format!("asks for `{name}` twice, once mutably; keep only the `&mut {name}` parameter")
                } else if name == caller.owner {
                    format!("asks for `{name}`, which is its own type; use `self`")
                } else {
                    continue;
                };
            return Err(Error::new(ErrorKind::BusyService, format!("{caller} ({place}) {fault}")));
        }
        Ok(())
    }

    #[cold]
    pub(super) fn missing(&self, key: ServiceKey) -> Error {
        let name = key.name;
        let declared = self.unsupplied.iter().find(|(id, _)| *id == key.id);
        let declared = declared.map_or(String::new(), |(_, place)| format!(" (declared `manual` at {place})"));
        let message =
            format!("nothing provides the service `{name}`{declared}; add one in the game's `configure` hook");
        Error::new(ErrorKind::MissingService, message)
    }
}
