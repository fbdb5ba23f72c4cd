//! The contacts that rapier must not solve.

use super::{BodyKind, character::up_of, convert::from_rapier, member::entry_of, one_way, simulation::Simulation};
use engine::plugin::HandleNumbers;
use glam::Vec2;
use rapier2d::prelude::*;
use rustc_hash::FxHashSet;

/// To rapier a character is a wall, which would stop the lift that it stands on.
struct Rider {
    entry: usize,
    ground: Option<RigidBodyHandle>,
    mass: f32,
    up: Vec2,
    least_upward: f32,
}

pub(super) struct ContactRules {
    /// Sorted by entry.
    riders: Vec<Rider>,
    jointed: FxHashSet<RigidBodyHandle>,
}

impl ContactRules {
    pub fn of(simulation: &Simulation) -> Self {
        let characters = simulation.unusual_members().filter(|member| member.body.kind == BodyKind::Character);
        let riders = Vec::from_iter(characters.map(|member| Rider {
            entry: member.owner.index(),
            ground: member.body.ground().and_then(|ground| Some(simulation.member(ground)?.rigid_body)),
            mass: member.body.mass,
            up: up_of(&member.body, simulation).as_vec2(),
            least_upward: member.body.least_upward(),
        }));
        let joints = simulation.world.impulse_joints.iter().take_while(|_| !riders.is_empty());
        let jointed = joints.flat_map(|(_, joint)| [joint.body1(), joint.body2()]).collect();
        Self { riders, jointed }
    }

    /// `normal` points out of `body`. What is light and loose bounces off a character's feet instead.
    fn carries(&self, (handle, body): (RigidBodyHandle, &RigidBody), collider: &Collider, normal: Vec2) -> bool {
        let Ok(place) = self.riders.binary_search_by_key(&entry_of(collider), |rider| rider.entry) else {
            return false;
        };
        let rider = &self.riders[place];
        normal.dot(rider.up) >= rider.least_upward
            && (rider.ground == Some(handle) || body.mass() > rider.mass || self.jointed.contains(&handle))
    }
}

impl PhysicsHooks for ContactRules {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        (!one_way::lets_sweep_pass(context)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        one_way::keep_only_landings(context);
        let [first, second] = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let bodies = context.bodies;
        let carries = |body: Option<RigidBodyHandle>, collider, normal| {
            body.is_some_and(|body| self.carries((body, &bodies[body]), collider, normal))
        };
        if let Some(manifold) = context.rigid_mut() {
            let normal = from_rapier(*manifold.normal);
            if carries(first.parent(), second, normal) || carries(second.parent(), first, -normal) {
                manifold.solver_contacts.clear();
            }
        }
    }
}
