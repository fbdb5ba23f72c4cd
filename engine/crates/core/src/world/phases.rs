//! The phases of a step, and those that plugins put among them.

use super::{
    events::{InputAdvanced, InputOffered, PhysicsPhase, StepEnding},
    hooks::{LateUpdate, Update},
};
use crate::{
    Error, ErrorKind, Registration, Result,
    base::{registry::topological_sort, type_name::TypeName},
};
use std::any::{Any, TypeId};

/// The phases that plugins add to each step.
///
/// ```
/// use engine::{plugin::{PHASES, Phase, PhysicsPhase}, prelude::*};
///
/// #[derive(Default)]
/// struct WindPhase;
///
/// engine::register!(PHASES, name = "wind", value = || Phase::new::<WindPhase>().before::<PhysicsPhase>());
///
/// #[startup]
/// #[derive(Default)]
/// struct Wind;
///
/// #[hooks]
/// impl Wind {
///     #[event]
///     fn blow(&self, _: &WindPhase, cx: &Context) {}
/// }
/// ```
#[crate::registry(crate = crate, plugin = "engine")]
pub static PHASES: [fn() -> Phase];

/// Makes a phase's event, and hands it to the function.
type RaiseEvent = fn(&dyn Fn(&dyn Any));
type Named = (TypeId, TypeName);

/// A point in each step at which an event is raised, to the services, the game and the enabled components.
///
/// A phase is named by its event. The engine's are [`InputOffered`], [`InputAdvanced`], [`Update`], [`PhysicsPhase`],
/// [`LateUpdate`] and [`StepEnding`], in that order. A plugin's runs as late as it can, and always before the last.
#[must_use]
pub struct Phase {
    name: Named,
    work: Work,
    before: Vec<Named>,
    after: Vec<Named>,
}

#[derive(Clone, Copy)]
pub(super) enum Work {
    OfferInput,
    DeliverEvents,
    Update,
    Physics,
    LateUpdate,
    End,
    Plugin { raise: RaiseEvent, runs_when_paused: bool },
}

fn named<T: Any>() -> Named {
    (TypeId::of::<T>(), TypeName::of::<T>())
}

impl Phase {
    /// A phase that raises the default `E`. It is skipped while the game is paused.
    pub fn new<E: Any + Default>() -> Self {
        Self::doing::<E>(Work::Plugin { raise: |raise| raise(&E::default()), runs_when_paused: false })
    }

    fn doing<E: Any>(work: Work) -> Self {
        Self { name: named::<E>(), work, before: Vec::new(), after: Vec::new() }
    }

    /// Makes it run before another phase.
    pub fn before<P: Any>(mut self) -> Self {
        self.before.push(named::<P>());
        self
    }

    /// Makes it run after another phase.
    pub fn after<P: Any>(mut self) -> Self {
        self.after.push(named::<P>());
        self
    }

    /// Makes it run while the game is paused too.
    pub fn also_when_paused(mut self) -> Self {
        if let Work::Plugin { runs_when_paused, .. } = &mut self.work {
            *runs_when_paused = true;
        }
        self
    }
}

/// The work of a step, in order.
pub(super) fn plan(registered: &[&Registration<fn() -> Phase>]) -> Result<Vec<Work>> {
    let mut phases = vec![
        Phase::doing::<InputOffered>(Work::OfferInput),
        Phase::doing::<InputAdvanced>(Work::DeliverEvents).after::<InputOffered>(),
        Phase::doing::<Update>(Work::Update).after::<InputAdvanced>(),
        Phase::doing::<PhysicsPhase>(Work::Physics).after::<Update>(),
        Phase::doing::<LateUpdate>(Work::LateUpdate).after::<PhysicsPhase>(),
        Phase::doing::<StepEnding>(Work::End).after::<LateUpdate>(),
    ];
    let own = phases.len();
    phases.extend(registered.iter().map(|make| make().before::<StepEnding>()));
    let refuse = |message| Err(Error::new(ErrorKind::Registration, message));
    for (phase, entry) in phases[own..].iter().zip(registered) {
        let count = |named: &Named| phases.iter().filter(|other| other.name == *named).count();
        if count(&phase.name) > 1 {
            return refuse(format!(
                "the phase {entry} raises `{}`, as another does; give it an event of its own",
                phase.name.1
            ));
        }
        if let Some((_, unknown)) = phase.before.iter().chain(&phase.after).find(|named| count(named) == 0) {
            return refuse(format!(
                "the phase {entry} names `{unknown}`, which is no phase; register that in `PHASES`"
            ));
        }
    }
    let must_precede = |one: usize, other: usize| {
        phases[one].before.contains(&phases[other].name) || phases[other].after.contains(&phases[one].name)
    };
    let mut order = Vec::new();
    if let Err(cycle) = topological_sort(phases.len(), &must_precede, &mut order, &mut Vec::new()) {
        let names = Vec::from_iter(cycle.iter().chain(&cycle[..1]).map(|&index| format!("`{}`", phases[index].name.1)));
        return refuse(format!(
            "phases form a cycle; remove a `before` or an `after`: {}",
            names.join(" comes before ")
        ));
    }
    Ok(order.into_iter().map(|index| phases[index].work).collect())
}

opaque_debug!(Phase);
