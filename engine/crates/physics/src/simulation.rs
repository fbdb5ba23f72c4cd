//! rapier's world, and which component each of its bodies belongs to.

use super::{
    Body, BodyKind,
    contact_rules::ContactRules,
    free_motion,
    geometry::{Bounds, Place, Placed},
    joint::Joints,
    ledger::{Ledger, Reports},
    member::{Member, entry_of},
    touches::Trail,
};
use engine::{AnyHandle, Result, plugin::HandleNumbers, scene::Transform};
use glam::{Mat2, Vec2};
use rapier2d::prelude::*;
use std::fmt;

pub(super) struct Simulation {
    pub world: PhysicsWorld,
    /// By the entry of the owner's handle.
    members: Vec<Option<Member>>,
    /// The entries of those that were not plain when this step began.
    unusual: Vec<usize>,
    pub joints: Joints,
    pub contacts: Ledger,
    /// What a file has of each body. It is kept until a step has found the contacts again.
    #[cfg(feature = "storage")]
    pub from_file: std::collections::BTreeMap<AnyHandle, super::stored::StoredMember>,
}

impl Default for Simulation {
    fn default() -> Self {
        let integration_parameters = free_motion::parameters();
        let world = PhysicsWorld { gravity: Vector::ZERO, integration_parameters, ..Default::default() };
        Self {
            world,
            members: Vec::new(),
            unusual: Vec::new(),
            joints: Joints::default(),
            contacts: Ledger::default(),
            #[cfg(feature = "storage")]
            from_file: Default::default(),
        }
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
        Self {
            world,
            members: self.members.clone(),
            unusual: Vec::new(),
            joints: self.joints.clone(),
            contacts: self.contacts.clone(),
            #[cfg(feature = "storage")]
            from_file: self.from_file.clone(),
        }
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

    /// All but the plain dynamic bodies, of which there may be thousands. It holds only during a step.
    pub fn unusual_members(&self) -> impl Iterator<Item = &Member> {
        self.unusual.iter().filter_map(|&entry| self.members[entry].as_ref())
    }

    pub fn member(&self, owner: AnyHandle) -> Option<&Member> {
        self.members.get(owner.index())?.as_ref().filter(|member| member.owner == owner)
    }

    pub fn member_mut(&mut self, owner: AnyHandle) -> Option<(&mut Member, &mut PhysicsWorld)> {
        let member = self.members.get_mut(owner.index())?.as_mut().filter(|member| member.owner == owner)?;
        Some((member, &mut self.world))
    }

    pub fn owner_of(&self, collider: ColliderHandle) -> Option<&Member> {
        self.members[entry_of(self.world.colliders.get(collider)?)].as_ref()
    }

    pub fn pose_of(&self, member: &Member) -> Pose {
        *self.world.bodies[member.rigid_body].position()
    }

    pub fn placed<'a>(&'a self, member: &'a Member) -> Option<Placed<'a>> {
        Some(member.placed(&self.world.colliders[member.collider?]))
    }

    /// Visits each body that may reach into these bounds.
    pub fn for_each_near<'a>(&'a self, bounds: Bounds, mut visit: impl FnMut(&'a Member, Placed<'a>)) {
        for (_, collider) in self.world.intersect_aabb_conservative(bounds.to_rapier(), QueryFilter::default()) {
            if let Some(member) = &self.members[entry_of(collider)] {
                visit(member, member.placed(collider));
            }
        }
    }

    /// The most that any point of it has moved in this step, or a little more.
    pub fn furthest_travel_of(&self, member: &Member) -> f64 {
        let Some(shape) = self.placed(member).filter(|_| member.has_moved()) else { return 0.0 };
        let Bounds { min, max } = shape.relative_to(member.place.position).bounds();
        member.place.position.distance(member.before.position) + member.turn() * min.abs().max(max.abs()).length()
    }

    pub fn add(&mut self, owner: AnyHandle, body: &Body, transform: Transform, pose: Pose, stretch: Mat2) -> Result {
        body.check()?;
        let mut member = Member {
            owner,
            rigid_body: self.world.insert_body(free_motion::new_rigid_body(pose)),
            collider: None,
            edges: None,
            body: body.clone(),
            transform,
            stretch,
            place: pose.into(),
            before: pose.into(),
            shape_shift: None,
            approach: Vec2::ZERO,
            left_at: None,
            is_changed: true,
            has_joined: false,
            is_enabled: true,
        };
        if let Err(error) = member.build_collider(&mut self.world) {
            self.world.remove_body(member.rigid_body);
            return Err(error);
        }
        let index = owner.index();
        self.members.resize(self.members.len().max(index + 1), None);
        self.members[index] = Some(member);
        Ok(())
    }

    pub fn remove(&mut self, owner: AnyHandle) {
        let Some(rigid_body) = self.member(owner).map(|member| member.rigid_body) else { return };
        self.contacts.are_all_in_doubt = true;
        #[cfg(feature = "storage")]
        self.from_file.remove(&owner);
        self.world.remove_body(rigid_body);
        self.members[owner.index()] = None;
    }

    /// The first part of a step: rapier moves all but the characters. `None` if there is nothing to move, as under a menu.
    pub fn solve(&mut self, seconds: f32) -> Option<Reports> {
        if self.members().next().is_some() && self.members().all(|member| !member.is_enabled) {
            return None;
        }
        #[cfg(feature = "storage")]
        self.from_file.clear();
        self.unusual.clear();
        for member in self.members.iter_mut().flatten() {
            member.before = member.place;
            self.unusual.extend((!member.is_plain()).then_some(member.owner.index()));
            self.contacts.are_all_in_doubt |= member.is_changed;
            if member.is_changed && self.world.bodies[member.rigid_body].is_enabled() != member.is_enabled {
                self.world.bodies[member.rigid_body].set_enabled(member.is_enabled);
            }
            // So that what lies on it is carried the way that it went with its parent.
            if let Some(pose) = member.left_at.take().filter(|_| member.is_enabled) {
                let rigid_body = &mut self.world.bodies[member.rigid_body];
                let next = *rigid_body.next_position();
                rigid_body.set_position(pose, true);
                rigid_body.set_next_kinematic_position(next);
            }
        }
        self.world.integration_parameters.dt = seconds;
        self.attach_joints();
        let reports = Reports::default();
        let rules = ContactRules::of(self);
        self.world.step_with_events(&rules, &reports);
        for member in self.members.iter_mut().flatten().filter(|member| member.is_enabled) {
            member.approach = member.body.velocity;
            if matches!(member.body.kind, BodyKind::Dynamic | BodyKind::Kinematic) {
                member.keep_free_motion(&mut self.world);
                member.place = Place::from(*self.world.bodies[member.rigid_body].position());
            }
        }
        Some(reports)
    }

    /// The last part of a step, once everything is where it will be drawn.
    pub fn finish_step(&mut self, reports: Reports, trail: &Trail, seconds: f32) {
        for &entry in &self.unusual {
            if let Some(member) = &mut self.members[entry]
                && matches!(member.body.kind, BodyKind::Fixed | BodyKind::Kinematic)
            {
                member.approach = (member.place.position - member.before.position).as_vec2() / seconds;
            }
        }
        let touches = self.find_touches(trail);
        let are_any_changed = self.contacts.are_all_in_doubt;
        self.note_contacts(reports, touches);
        if are_any_changed {
            self.members.iter_mut().flatten().for_each(|member| member.is_changed = false);
        }
    }
}
