//! Drives hinges and sliders.
//!
//! rapier solves a motor as if its joint were not there, so most of the push is lost on a body that lies far from the
//! joint. Each motor is therefore a joint of its own, aimed before each step at the point where its push does not
//! strain the real one. For a hammer that is the centre of percussion.

use super::convert::{from_rapier, to_rapier};
use glam::{Mat2, Vec2};
use rapier2d::prelude::*;

/// So high a factor leaves the strength as the only bound.
const FIRMNESS: f32 = 1e4;

/// How a body gives way. It is all zero for one that is not dynamic.
struct Give {
    middle: Vec2,
    linear: f32,
    angular: f32,
}

impl Give {
    fn of(body: &RigidBody) -> Self {
        let (mass, is_free) = (body.mass_properties(), f32::from(body.is_dynamic()));
        Self {
            middle: from_rapier(mass.world_com),
            linear: mass.effective_inv_mass.x * is_free,
            angular: mass.effective_world_inv_inertia * is_free,
        }
    }
}

fn drive(axis: JointAxis, speed: f32, strength: f32) -> GenericJoint {
    let mut joint = GenericJoint::new(JointAxesMask::empty());
    let strength = strength.min(1e30);
    joint.set_contacts_enabled(false).set_motor_velocity(axis, speed, FIRMNESS).set_motor_max_force(axis, strength);
    joint
}

fn push(ends: [&RigidBody; 2], point: Vec2, direction: Vec2, speed: f32, strength: f32) -> GenericJoint {
    let line = Pose::from_parts(to_rapier(point), Rotation::from_cos_sin_unchecked(direction.x, direction.y));
    let [first, second] = ends.map(|body| body.position().inv_mul(&line));
    *drive(JointAxis::LinX, speed, strength).set_local_frame1(first).set_local_frame2(second)
}

/// `hinge` is in the world.
pub(super) fn for_hinge(ends: [&RigidBody; 2], hinge: Vec2, speed: f32, strength: f32, seconds: f32) -> GenericJoint {
    // How the two sides of the hinge part under a force there, and under a torque.
    let (mut under_force, mut under_torque, mut turning) = (Mat2::ZERO, Vec2::ZERO, 0.0);
    for Give { middle, linear, angular } in ends.map(Give::of) {
        let sweep = (hinge - middle).perp();
        under_force += Mat2::IDENTITY * linear + Mat2::from_cols(sweep * sweep.x, sweep * sweep.y) * angular;
        under_torque += sweep * angular;
        turning += angular;
    }
    // What the hinge answers a torque of 1 with. The two together are one force, off to the side.
    let force = -(under_force.inverse_or_zero() * under_torque);
    let (direction, size) = force.normalize_and_length();
    if size == 0.0 || -force.dot(under_torque) < 0.1 * turning {
        return drive(JointAxis::AngX, speed, strength);
    }
    // The line turns with the first body and the point with the second, so they are made to agree in mid-step.
    let lead = (ends[1].angvel() - ends[0].angvel()) * seconds / 2.0;
    let ahead = (direction + direction.perp() * lead.clamp(-0.5, 0.5)).normalize();
    push(ends, hinge - direction.perp() / size, ahead, speed / size, strength * size)
}

/// `track` is in the world, with its x axis along the slide.
pub(super) fn for_slider(ends: [&RigidBody; 2], track: Pose, speed: f32, strength: f32) -> GenericJoint {
    let [first, second] = ends.map(Give::of);
    let turning = first.angular + second.angular;
    let point = first.middle.lerp(second.middle, if turning > 0.0 { second.angular / turning } else { 1.0 });
    push(ends, point, from_rapier(track.rotation * Vector::X), speed, strength)
}
