//! In a network match the world has two sides: what every player shares, and what is one machine's own.
//!
//! Transient services are local. The devices are on both sides, as two copies, of which the shared one never sees input.

use super::Context;
use crate::world::snapshots::whole::saved_world::{SavedService, SavedWorld};
use crate::{
    Error, Result,
    world::{Clock, event_queue::SavedEvents},
};
use std::{
    any::TypeId,
    cell::{Cell, OnceCell},
    rc::Rc,
};

/// A half of the world in a network match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// The transient services and the devices, which are one machine's own.
    Local,
    /// The game, its components and its other services, which are the same on every machine.
    Shared,
}

/// What runs the steps of a match.
pub trait Stepper {
    /// The services have started, and the game has not.
    fn keep_origin(&self, cx: &mut Context);
    /// False if there is no match, so that an ordinary step is due.
    fn step(&self, cx: &mut Context) -> bool;
    /// While it is, the world cannot be loaded or rewound.
    fn is_in_match(&self) -> bool;
}

#[derive(Default)]
pub(super) struct Sides {
    /// The one whose hooks run, or else both.
    running: Cell<Option<Side>>,
    /// With a service that has a copy on each side, as the devices do.
    stepper: OnceCell<(Rc<dyn Stepper>, Option<TypeId>)>,
}

/// The local side, while the shared one is in the world.
pub struct LocalSide {
    services: Vec<(usize, SavedService)>,
    events: SavedEvents,
    clock: Clock,
}

impl Sides {
    /// Whether the game and the components get hooks now.
    #[inline]
    pub fn has_world(&self) -> bool {
        self.running.get() != Some(Side::Local)
    }
}

impl Context {
    #[inline]
    pub(super) fn takes_part(&self, slot: usize) -> bool {
        match self.sides.running.get() {
            None => true,
            Some(Side::Local) => self.world.is_transient(slot) || self.is_on_both_sides(slot),
            Some(Side::Shared) => !self.world.is_transient(slot),
        }
    }

    fn is_on_both_sides(&self, slot: usize) -> bool {
        let provider = &self.world.providers[slot];
        provider.hooks().snapshots.is_device || self.sides.stepper.get().is_some_and(|it| it.1 == Some(provider.key.id))
    }

    pub(crate) fn set_stepper(&self, stepper: Rc<dyn Stepper>, on_both_sides: Option<TypeId>) {
        self.sides.stepper.get_or_init(|| (stepper, on_both_sides));
    }

    pub(crate) fn stepper(&self) -> Option<Rc<dyn Stepper>> {
        self.sides.stepper.get().map(|(stepper, _)| stepper.clone())
    }

    pub(crate) fn refuse_in_match(&self) -> Result {
        if self.stepper().is_some_and(|stepper| stepper.is_in_match()) {
            return Err(Error::msg("the other players' worlds would not follow; leave the match first"));
        }
        Ok(())
    }

    pub(crate) fn on_side(&mut self, side: Side, work: impl FnOnce(&mut Self)) {
        self.sides.running.set(Some(side));
        work(self);
        self.sides.running.set(None);
    }

    pub(crate) fn save_local_side(&mut self) -> Result<LocalSide> {
        let slots = (0..self.world.providers.len()).filter(|&slot| self.is_on_both_sides(slot));
        let services = slots.map(|slot| Ok((slot, self.world.save_service(slot)?))).collect::<Result<_>>()?;
        Ok(LocalSide { services, events: self.world.events.save(), clock: self.world.clock.clone() })
    }

    pub(crate) fn restore_local_side(&mut self, local: &LocalSide) -> Result {
        for (slot, service) in &local.services {
            service.values().map_or(Ok(()), |_| self.build(*slot))?;
            self.world.restore_service(*slot, service)?;
        }
        self.world.events.restore(&local.events.simulated, &local.events.from_outside);
        self.world.clock.keep_frames_of(&local.clock);
        Ok(())
    }

    /// At the end of a match, the events that the shared side has waiting go to both.
    pub(crate) fn join_sides(&mut self, shared: &SavedWorld) {
        let local = self.world.events.save();
        self.world.events.restore(&[&shared.events.simulated[..], &local.simulated].concat(), &local.from_outside);
    }
}
