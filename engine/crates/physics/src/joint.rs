use super::{
    convert::{LARGEST, from_rapier, is_in_range, to_rapier},
    motor,
    simulation::Simulation,
};
use engine::{AnyHandle, Error, Result, plugin::storage::Failures};
use glam::{Vec2, vec2};
use rapier2d::prelude::*;
use std::collections::BTreeMap;

/// A joint for [`Physics::join`](super::Physics::join) to connect two bodies with. Its points are in world coordinates,
/// with the bodies where they are now.
///
/// ```
/// # use engine::{physics::*, prelude::*};
/// fn fit_wheel(cart: AnyHandle, wheel: AnyHandle, axle: Vec2, physics: &Physics) -> engine::Result<JointId> {
///     physics.join(cart, wheel, Joint::hinge(axle).with_motor(6.0, 50_000.0))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Joint {
    kind: Kind,
    /// One on each body.
    points: [Vec2; 2],
    limits: Option<Vec2>,
    /// Its speed and its strength.
    motor: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Kind {
    Weld,
    Hinge,
    Slider { direction: Vec2 },
    Rope { length: f32 },
    Spring { stiffness: f32, damping: f32 },
}

/// Identifies a joint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct JointId(u64);

impl Joint {
    fn of(kind: Kind, points: [Vec2; 2]) -> Self {
        Self { kind, points, limits: None, motor: None }
    }

    /// A rigid joint: the two bodies move as one.
    pub fn weld(point: Vec2) -> Self {
        Self::of(Kind::Weld, [point; 2])
    }

    /// A joint about which the two bodies can turn.
    pub fn hinge(point: Vec2) -> Self {
        Self::of(Kind::Hinge, [point; 2])
    }

    /// A joint on which the second body slides along a line through `point`, which is fixed to the first.
    pub fn slider(point: Vec2, direction: Vec2) -> Self {
        Self::of(Kind::Slider { direction: direction.normalize_or(Vec2::X) }, [point; 2])
    }

    /// A joint that keeps a point on each body within `length` of the other.
    pub fn rope(from: Vec2, to: Vec2, length: f32) -> Self {
        Self::of(Kind::Rope { length }, [from, to])
    }

    /// A spring between a point on each body, at rest at their present distance. `stiffness` is the force for each
    /// pixel of stretch, and `damping` the force for each pixel a second of speed.
    pub fn spring(from: Vec2, to: Vec2, stiffness: f32, damping: f32) -> Self {
        Self::of(Kind::Spring { stiffness, damping }, [from, to])
    }

    /// Keeps a hinge within these radians of where it starts, or a slider within these pixels.
    #[must_use]
    pub fn with_limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some(vec2(min, max)), ..self }
    }

    /// Drives a hinge or a slider at a speed, with at most `strength` as its torque or force. That may be infinite.
    #[must_use]
    pub fn with_motor(self, speed: f32, strength: f32) -> Self {
        Self { motor: Some(vec2(speed, strength)), ..self }
    }

    fn check(&self) -> Result {
        let amounts = match self.kind {
            Kind::Weld | Kind::Hinge => Vec2::ZERO,
            Kind::Slider { direction } => direction.abs(),
            Kind::Rope { length } => Vec2::splat(length),
            Kind::Spring { stiffness, damping } => vec2(stiffness, damping),
        };
        let ([from, to], limits, motor) =
            (self.points, self.limits.unwrap_or_default(), self.motor.unwrap_or_default());
        let fault = if ![from, to, amounts, limits, Vec2::splat(motor.x)].into_iter().all(is_in_range) {
            format!("keep each of its numbers within {LARGEST}")
        } else if amounts.min_element() < 0.0 || motor.y < 0.0 || motor.y.is_nan() {
            "give it no negative length, stiffness, damping or strength".into()
        } else if limits.x > limits.y {
            "give the smaller limit first".into()
        } else if (self.limits.is_some() || self.motor.is_some()) && self.free_axis().is_none() {
            "only a hinge or a slider takes limits or a motor".into()
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!("{self:?} cannot be made: {fault}")))
    }

    fn free_axis(&self) -> Option<JointAxis> {
        match self.kind {
            Kind::Hinge => Some(JointAxis::AngX),
            Kind::Slider { .. } => Some(JointAxis::LinX),
            _ => None,
        }
    }

    fn build(&self, frames: [(Vec2, f32); 2]) -> GenericJoint {
        let mut joint: GenericJoint = match self.kind {
            Kind::Weld => FixedJointBuilder::new().contacts_enabled(false).into(),
            Kind::Hinge => RevoluteJointBuilder::new().contacts_enabled(false).into(),
            Kind::Slider { .. } => PrismaticJointBuilder::new(Vector::X).contacts_enabled(false).into(),
            Kind::Rope { length } => RopeJointBuilder::new(length).into(),
            Kind::Spring { stiffness, damping } => {
                SpringJointBuilder::new(self.points[0].distance(self.points[1]), stiffness, damping).into()
            }
        };
        let [first, second] = frames.map(|(point, angle)| Pose::new(to_rapier(point), angle));
        joint.set_local_frame1(first).set_local_frame2(second);
        if let Some((axis, limits)) = self.free_axis().zip(self.limits) {
            joint.set_limits(axis, limits.to_array());
        }
        joint
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Link {
    bodies: [AnyHandle; 2],
    joint: Joint,
    /// Its point and its angle on each body, once both are there.
    frames: Option<[(Vec2, f32); 2]>,
    #[cfg_attr(feature = "serde", serde(skip))]
    attached: Option<ImpulseJointHandle>,
    #[cfg_attr(feature = "serde", serde(skip))]
    drive: Option<ImpulseJointHandle>,
}

impl Link {
    fn detach(&mut self, world: &mut PhysicsWorld) {
        for joint in [self.attached.take(), self.drive.take()].into_iter().flatten() {
            world.remove_impulse_joint(joint);
        }
    }

    fn aim_motor(&mut self, world: &mut PhysicsWorld, ends: [RigidBodyHandle; 2], (point, angle): (Vec2, f32)) {
        let Some(Vec2 { x: speed, y: strength }) = self.joint.motor else { return };
        let is_awake = |&end: &RigidBodyHandle| world.bodies[end].is_dynamic() && !world.bodies[end].is_sleeping();
        if self.drive.is_some() && !ends.iter().any(is_awake) {
            return;
        }
        let bodies = ends.map(|end| &world.bodies[end]);
        let place = bodies[0].position() * Pose::new(to_rapier(point), angle);
        let seconds = world.integration_parameters.dt;
        let aimed = match self.joint.kind {
            Kind::Hinge => motor::for_hinge(bodies, from_rapier(place.translation), speed, strength, seconds),
            _ => motor::for_slider(bodies, place, speed, strength),
        };
        match self.drive.and_then(|drive| world.impulse_joints.get_mut(drive, false)) {
            Some(drive) => drive.data = aimed,
            None => self.drive = Some(world.insert_impulse_joint(ends[0], ends[1], aimed)),
        }
    }
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Joints {
    links: BTreeMap<u64, Link>,
    last_id: u64,
}

#[cfg(feature = "storage")]
impl Joints {
    /// As they are before rapier has been given them.
    pub fn detached(&self) -> Self {
        let links = self.links.iter().map(|(&id, link)| (id, Link { attached: None, drive: None, ..link.clone() }));
        Self { links: links.collect(), last_id: self.last_id }
    }
}

impl Simulation {
    pub fn join(&mut self, bodies: [AnyHandle; 2], joint: Joint) -> Result<JointId> {
        joint.check()?;
        if bodies[0] == bodies[1] {
            return Err(Error::invalid("a body cannot be joined to itself; name two components"));
        }
        self.joints.last_id = self.joints.last_id.wrapping_add(1);
        self.joints
            .links
            .insert(self.joints.last_id, Link { bodies, joint, frames: None, attached: None, drive: None });
        Ok(JointId(self.joints.last_id))
    }

    pub fn unjoin(&mut self, JointId(id): JointId) -> bool {
        let Some(mut link) = self.joints.links.remove(&id) else { return false };
        let was_there = link.attached.is_none_or(|attached| self.world.impulse_joints.get(attached).is_some());
        link.detach(&mut self.world);
        was_there
    }

    pub fn set_motor(&mut self, JointId(id): JointId, speed: f32, strength: f32) {
        let Some(link) = self.joints.links.get_mut(&id) else { return };
        let changed = link.joint.with_motor(speed, strength);
        if changed != link.joint && changed.check().is_ok() {
            link.joint = changed;
            link.drive.take().and_then(|drive| self.world.remove_impulse_joint(drive));
        }
    }

    /// Without the joints that are their motors.
    pub fn attached_joints(&self) -> impl Iterator<Item = &ImpulseJoint> {
        self.joints.links.values().filter_map(|link| self.world.impulse_joints.get(link.attached?))
    }

    /// Hands rapier the joints whose bodies are both in the world, and forgets those whose bodies are gone.
    pub fn attach_joints(&mut self) {
        let mut links = std::mem::take(&mut self.joints.links);
        links.retain(|_, link| {
            // One from a file has not been checked.
            let is_sound = link.attached.is_some() || (link.joint.check().is_ok() && link.bodies[0] != link.bodies[1]);
            let ([Some(one), Some(other)], true) = (link.bodies.map(|body| self.member(body)), is_sound) else {
                if link.frames.is_none() {
                    log::warn!("the joint between {:?} was dropped; give both components a `#[body]`", link.bodies);
                }
                return false;
            };
            let angle = if let Kind::Slider { direction } = link.joint.kind { direction.to_angle() } else { 0.0 };
            let frames = *link.frames.get_or_insert_with(|| {
                [(one, link.joint.points[0]), (other, link.joint.points[1])].map(|(member, point)| {
                    let frame = self.pose_of(member).inv_mul(&Pose::new(to_rapier(point), angle));
                    (from_rapier(frame.translation), frame.rotation.angle())
                })
            });
            let ends = [one.rigid_body, other.rigid_body];
            // rapier would take up a joint again as soon as either end returned, and then fail at the other.
            if !one.is_enabled || !other.is_enabled {
                link.detach(&mut self.world);
                return true;
            }
            if link.joint.motor.is_some() && (one.is_changed || other.is_changed) {
                for end in ends {
                    self.world.bodies[end].recompute_mass_properties_from_colliders(&self.world.colliders);
                }
            }
            if link.attached.is_none() {
                link.attached = Some(self.world.insert_impulse_joint(ends[0], ends[1], link.joint.build(frames)));
            }
            link.aim_motor(&mut self.world, ends, frames[0]);
            true
        });
        self.joints.links = links;
    }
}
