//! The part of a step between the updates and the late updates, and the hooks that a `#[body]` field adds.

use super::{Body, BodyKind, Physics, simulation::Simulation};
use engine::{
    Component, Context, Error, Result, This, hooks,
    hooks::ComponentHooks,
    plugin::{Entered, FIELD_ONLY_PARTS, HookedPart, Left, PartOf, PhysicsPhase, Stepping, type_name::TypeName},
    scene::Transform,
    service,
};
use std::{any::TypeId, cell::Cell};

/// Free bodies can be nested this deep, and still be drawn where they are.
const MOST_PULLS: usize = 8;

/// Raised to reach every component with a body, whatever its type.
enum Visit {
    Enter,
    /// A snapshot file has the components, but not rapier's world.
    Return,
    Push {
        seconds: f32,
        /// Whether any body that does not move by itself is inside a component that may.
        has_followers: Cell<bool>,
    },
    FollowParents,
    Pull {
        needs_another: Cell<bool>,
    },
}

impl Visit {
    fn apply(&self, simulation: &mut Simulation, this: &This, body: &mut Body, transform: &mut Transform) -> Result {
        match self {
            Self::Enter => simulation.enter(this, body, *transform),
            Self::Return => simulation.enter(this, body, *transform).or_else(|error| {
                log::warn!("the body of {:?} in the snapshot is left out: {error}", this.handle());
                Ok(())
            }),
            Self::Push { seconds, has_followers } => {
                let can_follow = matches!(body.kind, BodyKind::Fixed | BodyKind::Kinematic);
                has_followers.update(|has| has || (can_follow && simulation.has_moving_ancestor(this)));
                simulation.push(this, body, transform, *seconds)
            }
            Self::FollowParents => {
                simulation.follow_parent(this, *transform);
                Ok(())
            }
            Self::Pull { needs_another } => {
                needs_another.set(simulation.pull(this, body, transform) || needs_another.get());
                Ok(())
            }
        }
    }
}

impl HookedPart for Body {
    fn add_hooks<C: Component>(hooks: &mut ComponentHooks<C>, body: PartOf<C, Self>) {
        let Some(place) = PartOf::<C, Transform>::find() else {
            hooks.on(Entered, |_: &C| -> Result {
                Err(Error::msg("a `Body` needs a place; add a field `#[transform] at: Transform`"))
            });
            return;
        };
        let visit = move |component: &mut C, visit: &Visit, this: &This, physics: &Physics| {
            let mut transform = *place.get_mut(component);
            let body = body.get_mut(component);
            let visited = visit.apply(&mut physics.simulation.borrow_mut(), this, body, &mut transform);
            *place.get_mut(component) = transform;
            visited
                .map_err(|error| error.context(format_args!("the body of a `{}` cannot be used", TypeName::of::<C>())))
        };
        hooks
            .on(Entered, move |component: &mut C, this: &This, physics: &Physics| {
                visit(component, &Visit::Enter, this, physics)
            })
            .on(Left, |_: &C, this: &This, physics: &Physics| physics.simulation.borrow_mut().remove(this.handle()))
            .on_event(visit);
    }
}

engine::register!(FIELD_ONLY_PARTS, name = "Body", value = TypeId::of::<Body>(), plugin = "engine");

/// Gives the components what the simulation has done so far.
fn pull(cx: &Context, has_followers: bool) {
    for _ in 0..MOST_PULLS {
        let pull = Visit::Pull { needs_another: Cell::new(false) };
        cx.raise(&pull);
        if !matches!(pull, Visit::Pull { needs_another } if needs_another.get()) {
            break;
        }
    }
    if has_followers {
        cx.raise(&Visit::FollowParents);
    }
}

fn with_simulation<R>(cx: &Context, work: impl FnOnce(&mut Simulation) -> R) -> Result<R> {
    Ok(work(&mut cx.get_service::<Physics>()?.simulation.borrow_mut()))
}

/// Makes the solver forget all that a snapshot file would not have.
///
/// # Errors
///
/// If `Physics` is in use.
#[cfg(feature = "storage")]
pub fn restart_solver(cx: &Context) -> Result {
    if cx.built_service::<Physics>().is_some() {
        with_simulation(cx, Simulation::start_as_if_loaded)?;
        cx.raise(&Visit::Return);
    }
    Ok(())
}

/// It is apart from [`Physics`], so that the handlers of contacts can use that.
#[service(plugin = "engine")]
#[derive(Default)]
pub(super) struct PhysicsStepper;

#[hooks]
impl PhysicsStepper {
    #[event]
    fn step(&self, _: &PhysicsPhase, cx: &Context) -> Result {
        let seconds = cx.time().delta_seconds();
        // A damaged file can leave it alone, and `Physics` cannot be built while this is in use.
        if seconds <= 0.0 || cx.built_service::<Physics>().is_none() {
            return Ok(());
        }
        let push = Visit::Push { seconds, has_followers: Cell::new(false) };
        cx.raise(&push);
        let has_followers = matches!(push, Visit::Push { has_followers, .. } if has_followers.get());
        if cx.is_exiting() {
            return Ok(());
        }
        let Some(reports) = with_simulation(cx, |simulation| simulation.solve(seconds))? else { return Ok(()) };
        // Characters move last, so that they ride on platforms with no lag.
        if has_followers {
            pull(cx, true);
        }
        let trail = with_simulation(cx, |simulation| {
            let trail = simulation.move_characters(seconds);
            simulation.stop_bullets();
            trail
        })?;
        pull(cx, has_followers);
        let (ended, started) = with_simulation(cx, |simulation| {
            simulation.finish_step(reports, &trail, seconds);
            simulation.contacts.take_news()
        })?;
        for event in &ended {
            cx.raise(event);
        }
        for event in &started {
            if event.bodies().iter().all(|&body| cx.has_component(body)) {
                cx.raise(event);
            } else {
                // A bullet that an earlier handler has removed hits nothing else, so there is nothing to end either.
                with_simulation(cx, |simulation| simulation.contacts.touching.remove(&event.bodies()))?;
            }
        }
        Ok(())
    }

    #[cfg(feature = "storage")]
    #[event]
    fn go_on_as_a_load_would(&self, _: &engine::plugin::ReadyToSave, cx: &Context) -> Result {
        restart_solver(cx)
    }

    fn restored(&self, cx: &Context) {
        if cx.built_service::<Physics>().is_some() {
            cx.raise(&Visit::Return);
        }
    }
}
