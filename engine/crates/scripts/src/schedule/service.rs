//! The service that runs the scripts in each step, and stands for them in snapshots.

use super::{Schedule, list::List};
use crate::machine::turn::Moment;
use engine::{
    __private::ServicePlan,
    Context, Service,
    hooks::{PausedUpdate, ServiceHooks},
    plugin::{InputOffered, PhysicsPhase, Scheduling},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{cell::RefCell, rc::Rc};

/// It is built when the first script starts. The one in the world has the game's schedule, and a copy has its own.
pub(crate) struct Scripts(Rc<Schedule>);

// Before the bodies move, so that a script can steer them.
engine::__private::__register_when_needed!(Scripts, order = engine::order::EARLY);

impl Service for Scripts {
    const __PLAN: Option<fn() -> ServicePlan> = Some(ServicePlan::of::<Self>);

    fn hooks(hooks: &mut ServiceHooks<Self>) {
        hooks.plugin("engine").constructor(Self::new).state_by_serde();
        hooks.on_event(Self::tick).on_event(Self::run).on(PausedUpdate, Self::run_in_pause);
    }
}

impl Scripts {
    fn new(cx: &Context) -> Self {
        let schedule = cx.attachment::<Schedule>();
        schedule.has_service.set(true);
        if !schedule.is_overhearing.replace(true) {
            let schedule = schedule.clone();
            cx.overhear_events(move |cx, event, receiver| schedule.hear(event, receiver, cx));
        }
        Self(schedule)
    }

    fn copy_of(list: List) -> Self {
        Self(Rc::new(Schedule { list: RefCell::new(list), ..Schedule::default() }))
    }

    fn tick(&self, step: &InputOffered, cx: &Context) {
        self.0.list.borrow_mut().tick(Moment::one_step(cx), step.is_paused);
    }

    fn run(&self, _: &PhysicsPhase, cx: &Context) {
        self.0.run_step(false, cx);
    }

    fn run_in_pause(&self, cx: &Context) {
        self.0.run_step(true, cx);
    }
}

impl Clone for Scripts {
    fn clone(&self) -> Self {
        Self::copy_of(self.0.list.borrow().clone())
    }

    /// A restore comes this way, and must change the game's schedule in place.
    fn clone_from(&mut self, other: &Self) {
        self.0.list.replace(other.0.list.borrow().clone());
    }
}

/// A restore drops it if it was built after the snapshot.
impl Drop for Scripts {
    fn drop(&mut self) {
        self.0.list.take();
        self.0.has_service.set(false);
    }
}

impl Serialize for Scripts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        super::stored::write(&self.0.list.borrow(), serializer)
    }
}

impl<'de> Deserialize<'de> for Scripts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        super::stored::read(deserializer).map(Self::copy_of)
    }
}
