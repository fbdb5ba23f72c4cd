//! What a character does to dynamic bodies.

use super::{Mover, Touch};
use crate::{
    BodyKind,
    convert::{from_rapier, to_rapier},
};
use glam::{DVec2, Vec2};
use rapier2d::prelude::{PhysicsWorld, RigidBodyHandle};

pub(super) struct Shove {
    body: RigidBodyHandle,
    impulse: Vec2,
    /// `None` is the body's middle.
    point: Option<Vec2>,
}

impl Shove {
    pub fn apply(&self, world: &mut PhysicsWorld) {
        let body = &mut world.bodies[self.body];
        // Waking one that is awake would keep it from ever falling asleep under a weight.
        let wakes = self.point.is_none() || body.is_sleeping();
        match self.point {
            Some(point) => body.apply_impulse_at_point(to_rapier(self.impulse), to_rapier(point), wakes),
            None => body.apply_impulse(to_rapier(self.impulse), wakes),
        }
    }
}

impl Mover<'_, '_> {
    /// Loses its speed in a direction, or shares it with a body that gives way.
    pub(super) fn press(&mut self, surface: &Touch<'_>, inward: DVec2) {
        let speed = self.velocity.dot(inward).max(0.0);
        let mut shared = 0.0;
        let pushed = surface.member;
        if pushed.body.kind == BodyKind::Dynamic {
            let its_speed =
                from_rapier(self.simulation.world.bodies[pushed.rigid_body].linvel()).as_dvec2().dot(inward);
            let mut gain = 0.0;
            if self.shoves.iter().all(|shove| shove.body != pushed.rigid_body) {
                gain = (speed - its_speed).max(0.0) * f64::from(self.body.mass / (self.body.mass + pushed.body.mass));
                let impulse = (inward * gain).as_vec2() * pushed.body.mass;
                self.shoves.push(Shove { body: pushed.rigid_body, impulse, point: None });
            }
            shared = (its_speed + gain).clamp(0.0, speed);
        }
        self.velocity -= inward * (speed - shared);
    }

    /// Tips a seesaw, or bends a bridge. A loose crate is left steady.
    pub(super) fn weigh_on(&mut self, floor: &Touch<'_>, seconds: f64) {
        let world = &self.simulation.world;
        let handle = floor.member.rigid_body;
        if floor.member.body.kind != BodyKind::Dynamic || world.impulse_joints.attached_joints(handle).next().is_none()
        {
            return;
        }
        let body = &world.bodies[handle];
        let has_arrived = self.position != DVec2::ZERO || self.body.ground() != Some(floor.member.owner);
        if body.is_sleeping() && !has_arrived {
            return;
        }
        let point = (self.around.origin + floor.point).as_vec2();
        let lever = (point - from_rapier(body.center_of_mass())).perp_dot(self.up.as_vec2());
        let give = body.mass_properties();
        // More would throw the floor down faster than the character can fall.
        let most = 1.0 / (give.effective_inv_mass.x + give.effective_world_inv_inertia * lever * lever);
        let fall = from_rapier(world.gravity) * self.body.gravity_scale * seconds as f32;
        self.shoves.push(Shove { body: handle, impulse: fall * self.body.mass.min(most), point: Some(point) });
    }
}
