//! All that a step changes.

use super::{kind::ComponentType, mail::Letter, parts::PartType, providers::Provider};
use crate::base::sorting::sort_compactly;
use crate::world::{
    Clock, GameTime,
    attachments::Attachments,
    components::{AppendOnly, PartColumn, Store},
    deferred::DeferredQueue,
    event_queue::EventQueue,
    services::Container,
    snapshots::tracked::TrackedValues,
};
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
    time::Duration,
};

/// The game has the first slot among the services.
pub(crate) const GAME: usize = 0;

/// The state of a running game. A [`Context`](super::Context) is this, and what it takes to call hooks on it.
pub(crate) struct World {
    /// Shared only with the `This` of a running hook.
    pub components: Rc<Store>,
    /// By column.
    pub component_types: AppendOnly<ComponentType>,
    /// By the column of added parts.
    pub part_types: AppendOnly<PartType>,
    /// It changes whenever the types of component do.
    pub listeners_version: Cell<u64>,
    pub mail: RefCell<VecDeque<Letter>>,
    /// The columns, in the order that they are updated in.
    pub update_order: Vec<usize>,
    /// The game and the services. The devices, and the input that waits for a step, are among them.
    pub services: Container,
    /// By slot, which is also the order of their hooks.
    pub providers: Vec<Provider>,
    /// The `#[player]` fields of services that a restore has dropped, until those are built again.
    pub player_state_in_waiting: RefCell<crate::world::snapshots::whole::player_state::PlayerState>,
    pub tracked: TrackedValues,
    pub deferred: Rc<DeferredQueue>,
    pub attachments: Rc<Attachments>,
    pub events: EventQueue,
    pub clock: Clock,
    /// What the clock says to the hook that is running.
    pub time: Cell<GameTime>,
    pub paused: Cell<bool>,
    pub time_scale: Cell<f32>,
    pub step_forced: Cell<bool>,
    /// The longest hit-stop that the step under way has asked for.
    pub hit_stop: Cell<Duration>,
}

impl World {
    pub fn new(services: Container, providers: Vec<Provider>, clock: Clock) -> Self {
        Self {
            components: Rc::default(),
            component_types: AppendOnly::default(),
            part_types: AppendOnly::default(),
            listeners_version: Cell::new(0),
            mail: RefCell::default(),
            update_order: Vec::new(),
            services,
            providers,
            player_state_in_waiting: Default::default(),
            tracked: TrackedValues::default(),
            deferred: Rc::default(),
            attachments: Rc::default(),
            events: EventQueue::default(),
            clock,
            time: Cell::default(),
            paused: Cell::new(false),
            time_scale: Cell::new(1.0),
            step_forced: Cell::new(false),
            hit_stop: Cell::default(),
        }
    }

    /// Lets new components into the loops, and closes the gaps of removed ones. It needs `&mut`, so it cannot happen
    /// under a hook.
    pub fn apply_changes(&mut self) {
        self.components_mut().apply_changes();
        let arrivals = self.components.arrivals.borrow();
        if self.update_order.len() < arrivals.len() {
            self.update_order.clone_from(&arrivals);
            sort_compactly(&mut self.update_order, |&column| self.component_types[column].update_order);
        }
    }

    /// What waits now is the world's own, and what comes later is from outside.
    pub fn end_step(&mut self) {
        self.clock.stop_for(self.hit_stop.take());
        self.events.end_step();
        self.mail.get_mut().iter_mut().for_each(|letter| letter.is_from_outside = false);
    }

    /// The types of which some component has an added part, each with its place. They are in the order of their names,
    /// since a rollback does not undo the order in which the columns were made.
    pub fn added_parts(&self) -> impl Iterator<Item = (usize, &PartType, &PartColumn)> {
        let all = self.part_types.iter().zip(self.components.added_parts.columns.iter()).enumerate();
        let mut present = Vec::from_iter(all.filter(|(_, (_, parts))| parts.count() > 0));
        sort_compactly(&mut present, |(_, (about, _))| about.hooks.owner.0);
        present.into_iter().map(|(place, (about, parts))| (place, about, parts))
    }

    pub fn components_mut(&mut self) -> &mut Store {
        Rc::get_mut(&mut self.components).expect("no hook is running")
    }
}

impl Drop for World {
    /// Components, the game, then the services, last first.
    fn drop(&mut self) {
        self.events = EventQueue::default();
        self.mail.take();
        self.attachments.clear();
        self.components = Rc::default();
        [GAME].into_iter().chain((GAME + 1..self.providers.len()).rev()).for_each(|slot| self.services.empty(slot));
    }
}
