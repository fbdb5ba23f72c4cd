//! rapier's world, and which component each of its bodies belongs to.

use super::{
    Body, BodyKind,
    contacts::{Contacts, Reports},
    convert::to_rapier,
    joint::Joints,
};
use crate::{AnyHandle, Result, scene::Transform};
use glam::Vec2;
use rapier2d::prelude::*;
use std::fmt;

/// rapier's tolerances are made for metres.
const PIXELS_IN_A_METRE: f32 = 32.0;

#[derive(Clone)]
pub(super) struct Member {
    pub owner: AnyHandle,
    pub rigid_body: RigidBodyHandle,
    pub collider: Option<ColliderHandle>,
    /// The component's two fields when they last agreed with rapier. What differs from these, the game has changed.
    pub body: Body,
    pub transform: Transform,
    /// Where it was before the step.
    pub last_pose: Pose,
    /// A new one is found by queries at once, but joins the simulation with its component's first step.
    pub has_joined: bool,
    pub is_enabled: bool,
}

pub(super) struct Simulation {
    pub world: PhysicsWorld,
    /// By the entry of the owner's handle.
    members: Vec<Option<Member>>,
    pub joints: Joints,
    pub contacts: Contacts,
}

impl Default for Simulation {
    fn default() -> Self {
        let integration_parameters = IntegrationParameters { length_unit: PIXELS_IN_A_METRE, ..Default::default() };
        let world = PhysicsWorld { gravity: Vector::ZERO, integration_parameters, ..Default::default() };
        Self { world, members: Vec::new(), joints: Joints::default(), contacts: Contacts::default() }
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        // The rest of the world is scratch space.
        let world = PhysicsWorld {
            gravity: self.world.gravity,
            integration_parameters: self.world.integration_parameters,
            islands: self.world.islands.clone(),
            broad_phase: self.world.broad_phase.clone(),
            narrow_phase: self.world.narrow_phase.clone(),
            bodies: self.world.bodies.clone(),
            colliders: self.world.colliders.clone(),
            impulse_joints: self.world.impulse_joints.clone(),
            ..Default::default()
        };
        Self { world, members: self.members.clone(), joints: self.joints.clone(), contacts: self.contacts.clone() }
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bodies, with a gravity of {}", self.world.bodies.len(), self.world.gravity)
    }
}

impl Simulation {
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().flatten()
    }

    pub fn member(&self, owner: AnyHandle) -> Option<&Member> {
        self.members.get(owner.entry as usize)?.as_ref().filter(|member| member.owner == owner)
    }

    pub fn member_mut(&mut self, owner: AnyHandle) -> Option<(&mut Member, &mut PhysicsWorld)> {
        let member = self.members.get_mut(owner.entry as usize)?.as_mut().filter(|member| member.owner == owner)?;
        Some((member, &mut self.world))
    }

    pub fn owner_of(&self, collider: ColliderHandle) -> Option<&Member> {
        self.members[self.world.colliders.get(collider)?.user_data as usize].as_ref()
    }

    pub fn pose_of(&self, member: &Member) -> Pose {
        *self.world.bodies[member.rigid_body].position()
    }

    pub fn add(&mut self, owner: AnyHandle, body: &Body, transform: Transform, pose: Pose) -> Result {
        body.check()?;
        let shape = body.shape.build()?;
        let rigid_body = self.world.insert_body(RigidBodyBuilder::fixed().pose(pose));
        let (body, index) = (body.clone(), owner.entry as usize);
        let mut member = Member {
            owner,
            rigid_body,
            collider: None,
            body,
            transform,
            last_pose: pose,
            has_joined: false,
            is_enabled: true,
        };
        member.replace_shape(&mut self.world, shape);
        self.members.resize(self.members.len().max(index + 1), None);
        self.members[index] = Some(member);
        Ok(())
    }

    pub fn remove(&mut self, owner: AnyHandle) {
        let Some(rigid_body) = self.member(owner).map(|member| member.rigid_body) else { return };
        self.doubt_contacts_of(owner);
        self.world.remove_body(rigid_body);
        self.members[owner.entry as usize] = None;
    }

    /// False if it did nothing. A scene that a menu covers thus keeps its contacts.
    pub fn step(&mut self, seconds: f32) -> bool {
        if self.members().next().is_some() && self.members().all(|member| !member.is_enabled) {
            return false;
        }
        let (mut characters, reports) = (Vec::new(), Reports::default());
        for member in self.members.iter_mut().flatten() {
            let rigid_body = &self.world.bodies[member.rigid_body];
            member.last_pose = *rigid_body.position();
            if rigid_body.is_enabled() != member.is_enabled {
                self.world.bodies[member.rigid_body].set_enabled(member.is_enabled);
            }
            if member.body.kind == BodyKind::Character && member.is_enabled && member.has_joined {
                characters.push(member.owner);
            }
        }
        self.attach_joints();
        self.world.integration_parameters.dt = seconds;
        self.world.step_with_events(&OneWayPlatforms, &reports);
        self.note_contacts(reports);
        // After the step, so that they ride on platforms with no lag.
        characters.into_iter().for_each(|character| self.move_character(character, seconds));
        true
    }
}

impl Member {
    pub fn replace_shape(&mut self, world: &mut PhysicsWorld, shape: Option<(SharedShape, Pose)>) {
        self.collider.take().and_then(|collider| world.remove_collider(collider));
        self.collider = shape.map(|(shape, offset)| {
            let collider = ColliderBuilder::new(shape)
                .position(offset)
                .user_data(self.owner.entry.into())
                .collision_groups(InteractionGroups::none())
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .active_events(ActiveEvents::COLLISION_EVENTS);
            world.insert_collider(collider, Some(self.rigid_body))
        });
        self.show_to_queries(world);
    }

    pub fn apply_settings(&self, world: &mut PhysicsWorld) {
        let (body, rigid_body) = (&self.body, &mut world.bodies[self.rigid_body]);
        let (body_type, meets) = match body.kind {
            BodyKind::Dynamic => (RigidBodyType::Dynamic, ActiveCollisionTypes::default()),
            BodyKind::Fixed => (RigidBodyType::Fixed, ActiveCollisionTypes::default()),
            BodyKind::Kinematic | BodyKind::Character => {
                (RigidBodyType::KinematicPositionBased, ActiveCollisionTypes::all())
            }
        };
        rigid_body.set_body_type(body_type, true);
        rigid_body.set_linear_damping(body.damping);
        rigid_body.set_angular_damping(body.angular_damping);
        rigid_body.set_gravity_scale(body.gravity_scale, true);
        rigid_body.lock_rotations(body.is_upright, true);
        rigid_body.enable_ccd(body.is_bullet);
        let Some(collider) = self.collider.map(|collider| &mut world.colliders[collider]) else { return };
        let [groups, mask] = [body.groups, body.mask].map(Group::from_bits_retain);
        collider.set_collision_groups(InteractionGroups::new(groups, mask, InteractionTestMode::And));
        collider.set_active_collision_types(meets);
        collider.set_active_hooks(if body.is_one_way {
            ActiveHooks::MODIFY_SOLVER_CONTACTS
        } else {
            ActiveHooks::empty()
        });
        collider.set_sensor(body.is_sensor);
        collider.set_mass(body.mass);
        collider.set_friction(body.friction);
        collider.set_restitution(body.bounce);
    }

    pub fn jump_to(&self, world: &mut PhysicsWorld, pose: Pose) {
        world.bodies[self.rigid_body].set_position(pose, true);
        self.show_to_queries(world);
    }

    /// rapier would do this only in its next step.
    fn show_to_queries(&self, world: &mut PhysicsWorld) {
        let Some(handle) = self.collider else { return };
        let collider = &mut world.colliders[handle];
        collider.set_position(
            world.bodies[self.rigid_body].position() * Pose::from_translation(to_rapier(self.body.shape.offset)),
        );
        let bounds = collider.compute_broad_phase_aabb(&world.integration_parameters, &world.bodies);
        world.broad_phase.set_aabb(&world.integration_parameters, handle, bounds);
    }
}

/// How far from straight up a contact with a one-way platform may face, in radians.
pub(super) const ONE_WAY_ANGLE: f32 = 1.0;

struct OneWayPlatforms;

impl PhysicsHooks for OneWayPlatforms {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [first, second] = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let up = to_rapier(Vec2::NEG_Y);
        let is_first = first.active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let allowed = if is_first { up } else { first.rotation().inverse() * (second.rotation() * -up) };
        context.update_as_oneway_platform(allowed, ONE_WAY_ANGLE);
    }
}
