//! Copies the world, and puts a copy back.

use crate::world::snapshots::whole::player_state::PlayerState;
use crate::world::{
    Context,
    context::{dispatch::Owners, mail::Letter, providers::Stage, world::World},
};
use crate::{
    Error, Result,
    base::{type_name::TypeName, weight::Weight},
    world::{
        Clock, GameTime,
        components::SavedStore,
        deferred::Deferred,
        event_queue::SavedEvents,
        hooks::{HookKind, HookTable},
        parts::added::SavedParts,
        services::Caller,
        snapshots::{copier::State, fields::refuse_faults, tracked::SavedTracked, values::SavedValues},
    },
};
use std::{collections::VecDeque, rc::Rc};

/// A copy of the world, in memory. It can go back only into the run that it was taken from.
pub struct SavedWorld {
    pub(crate) origin: Rc<()>,
    pub(crate) components: SavedStore,
    /// The added parts, by their column.
    pub(crate) parts: Vec<(usize, Rc<SavedParts>)>,
    pub(crate) mail: VecDeque<Letter>,
    /// By slot.
    pub(crate) services: Vec<SavedService>,
    pub(crate) player_state: PlayerState,
    pub(crate) tracked: SavedTracked,
    pub(crate) deferred: Vec<Option<Deferred>>,
    pub(crate) events: SavedEvents,
    pub(crate) clock: Clock,
    pub(crate) time: GameTime,
    pub(crate) paused: bool,
    pub(crate) time_scale: f32,
    pub(crate) step_forced: bool,
}

pub(crate) enum SavedService {
    /// Restoring does nothing to it.
    LeftOut,
    /// Restoring drops it, so that it is built afresh when it is needed, as it was the first time.
    NotBuilt,
    Copied(Rc<dyn SavedValues>, Stage),
}

impl SavedService {
    pub fn values(&self) -> Option<&dyn SavedValues> {
        if let Self::Copied(values, _) = self { Some(&**values) } else { None }
    }
}

impl SavedWorld {
    /// An estimate of the memory that it takes.
    pub(crate) fn weight(&self) -> Weight {
        /// For each service: its boxes, and the short lists of a device.
        const OVERHEAD: usize = 256;
        let mut weight = Weight::default();
        weight.add(size_of::<Self>() + size_of_val(&*self.services));
        for values in self.services.iter().filter_map(SavedService::values) {
            weight.add(OVERHEAD);
            values.add_weight_to(&mut weight);
        }
        self.components.add_weight_to(&mut weight);
        for (_, parts) in &self.parts {
            <dyn SavedValues>::add_weight_to(&**parts, &mut weight);
        }
        weight
    }
}

pub(crate) fn caller(hook: &'static str) -> Caller {
    Caller { owner: TypeName::of::<Context>(), hook }
}

impl Context {
    /// It needs `&mut`, so it cannot happen under a hook.
    pub(crate) fn snapshot(&mut self) -> Result<SavedWorld> {
        let mut faults = Vec::new();
        self.world.for_each_state(|hooks| faults.extend_from_slice(hooks.faults()));
        refuse_faults(faults)?;
        Error::catching(|| self.world.save(self.identity.clone()))
    }

    /// Puts everything back, the devices too, but not the `#[player]` fields.
    pub(crate) fn restore(&mut self, saved: &SavedWorld) -> Result {
        self.restore_quietly(saved)?;
        self.run_restored_hooks();
        Ok(())
    }

    /// Puts the world back, and leaves what is the player's as it is.
    pub(crate) fn travel_to(&mut self, saved: &SavedWorld) -> Result {
        let present = self.snapshot()?;
        self.restore_quietly(saved)?;
        self.keep_surroundings(&present)?;
        self.run_restored_hooks();
        Ok(())
    }

    /// For running steps again exactly as they ran.
    pub(crate) fn restore_player_fields(&self, saved: &SavedWorld) -> Result {
        self.world.restore_player_state(&saved.player_state)
    }

    pub(crate) fn tracked_values(&self) -> &crate::world::snapshots::tracked::TrackedValues {
        &self.world.tracked
    }

    pub(crate) fn run_restored_hooks(&self) {
        self.run_hooks(HookKind::Restored, Owners::OUTSIDE_IN);
    }

    /// No hook runs, but for the `new` of a service that the snapshot has and the world no longer does.
    pub(crate) fn restore_quietly(&mut self, saved: &SavedWorld) -> Result {
        if !Rc::ptr_eq(&saved.origin, &self.identity) {
            return Err(Error::invalid(
                "the snapshot is of another run; restore it in the game that it was taken from",
            ));
        }
        let slots = || self.world.providers.iter().zip(&saved.services).enumerate();
        let is_newer = |slot, saved: &_| self.world.services.is_filled(slot) && matches!(saved, SavedService::NotBuilt);
        if let Some((_, (provider, _))) =
            slots().find(|&(slot, (it, saved))| it.hooks().is_built_once && is_newer(slot, saved))
        {
            let name = provider.key.name;
            return Err(Error::invalid(format!(
                "`{name}` was built after the snapshot, by a factory that works only once; ask for it before the snapshot, \
                 or declare it `transient`"
            )));
        }
        slots().filter(|(_, (_, saved))| saved.values().is_some()).try_for_each(|(slot, _)| self.build(slot))?;
        Error::catching(|| self.world.restore(saved)).map_err(|error| {
            // Half of one world and half of another must be neither played nor saved.
            let error = error.context("a snapshot was only partly restored");
            self.has_started = false;
            self.fail(Error::new(error.kind(), &error));
            error
        })
    }

    /// After a restore, puts back what belongs to the present: the devices, the `#[player]` fields, real time, and events from outside.
    pub(crate) fn keep_surroundings(&mut self, present: &SavedWorld) -> Result {
        for slot in 0..present.services.len() {
            if self.world.providers[slot].hooks().snapshots.is_device {
                present.services[slot].values().map_or(Ok(()), |_| self.build(slot))?;
                self.world.restore_service(slot, &present.services[slot])?;
            }
        }
        self.restore_player_fields(present)?;
        let world = &mut self.world;
        let restored = world.events.save();
        world.events.restore(&restored.simulated, &present.events.from_outside);
        world.clock.keep_pace_of(&present.clock);
        world.time.set(world.clock.standing());
        world.step_forced.set(present.step_forced);
        // At 0 no step runs that could change it again, so only a tool sets that, and only the tool ends it.
        if world.time_scale.get() == 0.0 || present.time_scale == 0.0 {
            world.time_scale.set(present.time_scale);
        }
        Ok(())
    }
}

impl World {
    pub fn is_transient(&self, slot: usize) -> bool {
        matches!(self.providers[slot].hooks().snapshots.state, State::Transient)
    }

    /// Visits each type that a snapshot would hold now.
    pub fn for_each_state(&self, visit: impl FnMut(&HookTable)) {
        let slots = (0..self.providers.len()).filter(|&slot| self.services.is_filled(slot) && !self.is_transient(slot));
        let arrivals = self.components.arrivals.borrow();
        let components = arrivals.iter().map(|&column| &self.component_types[column].hooks);
        let parts = self.added_parts().map(|(_, about, _)| &about.hooks);
        slots.map(|slot| self.providers[slot].hooks()).chain(components).chain(parts).for_each(visit);
    }

    pub fn save_service(&self, slot: usize) -> Result<SavedService> {
        if self.is_transient(slot) {
            return Ok(SavedService::LeftOut);
        }
        if !self.services.is_filled(slot) {
            return Ok(SavedService::NotBuilt);
        }
        let (provider, live) = (&self.providers[slot], self.services.borrow(slot, caller("snapshot"))?);
        let values = provider.hooks().save_values(&*live, self.services.take_was_lent(slot));
        Ok(SavedService::Copied(values, provider.stage.get()))
    }

    fn save(&mut self, origin: Rc<()>) -> Result<SavedWorld> {
        let services = (0..self.providers.len()).map(|slot| self.save_service(slot)).collect::<Result<_>>()?;
        let player_state = self.save_player_state()?;
        let parts =
            self.added_parts().map(|(place, about, live)| (place, Rc::new(SavedParts::copy_of(about.kind, live))));
        let parts = parts.collect();
        let (store, types) = (Rc::get_mut(&mut self.components).expect("no hook is running"), &self.component_types);
        Ok(SavedWorld {
            origin,
            components: store.save(|column, live| types[column].hooks.save_values(live, live.take_was_lent())),
            parts,
            mail: self.mail.borrow().clone(),
            services,
            player_state,
            tracked: self.tracked.save(),
            deferred: self.deferred.work.borrow().clone(),
            events: self.events.save(),
            clock: self.clock.clone(),
            time: self.time.get(),
            paused: self.paused.get(),
            time_scale: self.time_scale.get(),
            step_forced: self.step_forced.get(),
        })
    }

    pub fn restore_service(&mut self, slot: usize, saved: &SavedService) -> Result {
        let provider = &self.providers[slot];
        match saved {
            SavedService::LeftOut => {}
            SavedService::NotBuilt => {
                self.set_player_state_aside(slot)?;
                provider.stage.set(Stage::Planned);
                provider.prepared.set(false);
                self.services.empty(slot);
            }
            SavedService::Copied(values, stage) => {
                provider.hooks().copier().restore(&mut *self.services.borrow_mut(slot, caller("restore"))?, &**values);
                provider.stage.set(*stage);
                provider.prepared.set(true);
            }
        }
        Ok(())
    }

    fn restore(&mut self, saved: &SavedWorld) -> Result {
        let (store, types) = (Rc::get_mut(&mut self.components).expect("no hook is running"), &self.component_types);
        store.restore(&saved.components, |column, live, values| types[column].hooks.copier().restore(live, values));
        for live in store.added_parts.columns.iter_mut() {
            live.clear();
        }
        for (place, parts) in &saved.parts {
            parts.restore_to(&mut store.added_parts.columns[*place]);
        }
        self.mail.get_mut().clone_from(&saved.mail);
        self.listeners_version.update(|version| version + 1);
        self.update_order.clear();
        self.apply_changes();
        saved.services.iter().enumerate().try_for_each(|(slot, service)| self.restore_service(slot, service))?;
        self.tracked.restore(&saved.tracked);
        self.deferred.work.replace(saved.deferred.clone());
        self.deferred.interrupted.set(!saved.deferred.is_empty());
        self.events.restore(&saved.events.simulated, &saved.events.from_outside);
        self.clock.restore(&saved.clock);
        self.time.set(saved.time);
        self.paused.set(saved.paused);
        self.time_scale.set(saved.time_scale);
        self.step_forced.set(saved.step_forced);
        Ok(())
    }
}
