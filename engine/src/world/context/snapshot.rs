//! Copies the world, and puts a copy back.

use super::{Context, Stage, dispatch::Owners, world::World};
use crate::{
    Error, Result,
    base::type_name::TypeName,
    world::{
        Clock, GameTime,
        components::SavedStore,
        deferred::Deferred,
        events::SharedEvents,
        hooks::HookKind,
        services::Caller,
        snapshots::{copier::State, fields::refuse_faults},
    },
};
use std::{any::Any, rc::Rc};

pub(crate) struct SavedWorld {
    origin: Rc<()>,
    pub(super) components: SavedStore,
    /// By slot. `None` for one that is transient, or was not built yet.
    pub(super) services: Vec<Option<(Box<dyn Any>, Stage)>>,
    deferred: Vec<Option<Deferred>>,
    pub(super) events: SharedEvents,
    clock: Clock,
    time: GameTime,
    pub(super) paused: bool,
    pub(super) time_scale: f32,
    step_forced: bool,
}

const NO_FAULT: &str = "a type with no fault has a copier";

fn caller(hook: &'static str) -> Caller {
    Caller { owner: TypeName::of::<Context>(), hook }
}

impl Context {
    /// It needs `&mut`, so it cannot happen under a hook.
    pub(crate) fn snapshot(&mut self) -> Result<SavedWorld> {
        refuse_faults(self.snapshot_faults())?;
        Error::catching(|| self.world.save(self.identity.clone()))
    }

    /// No hook runs but `restored`, and the `new` of a service that the snapshot has and the world no longer does.
    pub(crate) fn restore(&mut self, saved: &SavedWorld) -> Result {
        if !Rc::ptr_eq(&saved.origin, &self.identity) {
            return Err(Error::invalid(
                "the snapshot is of another run; restore it in the game that it was taken from",
            ));
        }
        let slots = || self.world.providers.iter().zip(&saved.services).enumerate();
        let is_newer = |slot| self.world.is_state(slot) && saved.services[slot].is_none();
        if let Some((_, (provider, _))) = slots().find(|&(slot, (it, _))| it.hooks.is_built_once && is_newer(slot)) {
            let name = provider.key.name;
            return Err(Error::invalid(format!(
                "`{name}` was built after the snapshot, by a factory that works only once; ask for it before the snapshot, \
                 or declare it `transient`"
            )));
        }
        slots().filter(|(_, (_, saved))| saved.is_some()).try_for_each(|(slot, _)| self.build(slot))?;
        Error::catching(|| self.world.restore(saved))?;
        self.run_hooks(HookKind::Restored, Owners::OUTSIDE_IN);
        Ok(())
    }

    fn snapshot_faults(&self) -> Vec<String> {
        let World { providers, component_types, components, .. } = &self.world;
        let services =
            (0..providers.len()).filter(|&slot| self.world.is_state(slot)).map(|slot| &providers[slot].hooks);
        let arrivals = components.arrivals.borrow();
        let all = services.chain(arrivals.iter().map(|&column| &component_types[column].hooks));
        all.flat_map(|hooks| hooks.state.faults(hooks.owner)).collect()
    }
}

impl World {
    /// Whether a service exists, and belongs in a snapshot.
    fn is_state(&self, slot: usize) -> bool {
        self.services.is_filled(slot) && !matches!(self.providers[slot].hooks.state, State::Transient)
    }

    fn save(&mut self, origin: Rc<()>) -> Result<SavedWorld> {
        let save_service = |slot: usize| -> Result<_> {
            let (provider, live) = (&self.providers[slot], self.services.borrow(slot, caller("snapshot"))?);
            Ok((provider.hooks.state.copier().expect(NO_FAULT).save(&*live), provider.stage.get()))
        };
        let services =
            (0..self.providers.len()).map(|slot| self.is_state(slot).then(|| save_service(slot)).transpose());
        let (services, types) = (services.collect::<Result<_>>()?, &self.component_types);
        let store = Rc::get_mut(&mut self.components).expect("no hook is running");
        Ok(SavedWorld {
            origin,
            components: store.save(|column, live| types[column].hooks.state.copier().expect(NO_FAULT).save(live)),
            services,
            deferred: self.deferred.work.borrow().clone(),
            events: self.events.save(),
            clock: self.clock.clone(),
            time: self.time.get(),
            paused: self.paused.get(),
            time_scale: self.time_scale.get(),
            step_forced: self.step_forced.get(),
        })
    }

    fn restore(&mut self, saved: &SavedWorld) -> Result {
        let (store, types) = (Rc::get_mut(&mut self.components).expect("no hook is running"), &self.component_types);
        store.restore(&saved.components, |column, live, values, find_survivor| {
            types[column].hooks.state.copier().expect(NO_FAULT).restore(live, values, find_survivor);
        });
        self.update_order.clear();
        self.apply_changes();
        for (slot, service) in saved.services.iter().enumerate() {
            let provider = &self.providers[slot];
            match service {
                Some((value, stage)) => {
                    let mut live = self.services.borrow_mut(slot, caller("restore"))?;
                    provider.hooks.state.copier().expect(NO_FAULT).restore(&mut *live, &**value, &|_| None);
                    provider.stage.set(*stage);
                    provider.prepared.set(true);
                }
                // It is built afresh when it is needed again, as it was the first time.
                None if self.is_state(slot) => {
                    provider.stage.set(Stage::Planned);
                    provider.prepared.set(false);
                    self.services.empty(slot);
                }
                None => {}
            }
        }
        self.deferred.work.replace(saved.deferred.clone());
        self.deferred.interrupted.set(!saved.deferred.is_empty());
        self.events.restore(&saved.events);
        self.clock.restore(&saved.clock);
        self.time.set(saved.time);
        self.paused.set(saved.paused);
        self.time_scale.set(saved.time_scale);
        self.step_forced.set(saved.step_forced);
        Ok(())
    }
}
