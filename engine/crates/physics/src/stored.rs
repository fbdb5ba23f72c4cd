//! A file holds only what the components cannot tell, so that it does not depend on rapier's version.
//!
//! rapier's own state cannot be read safely from a stranger's file. Saving therefore builds the running game's bodies anew,
//! just as loading does, and both games go on alike.

use super::{
    Body, Contact,
    contacts::Pair,
    convert::{from_rapier, is_in_range, to_rapier},
    joint::Joints,
    member::Member,
    simulation::Simulation,
    sync::stretch_of,
};
use engine::{
    AnyHandle, Result, This,
    plugin::{
        digest::is_digest,
        weigher::{is_weigher, shared_block},
    },
    scene::Transform,
};
use glam::{DVec2, Mat2, Vec2};
use rapier2d::prelude::{Collider, ContactManifold, ContactPair, Pose, RigidBody, Rotation};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeSet;

#[derive(Serialize, Deserialize)]
struct StoredSimulation {
    gravity: Vec2,
    joints: Joints,
    touching: BTreeSet<Pair>,
    #[serde(default)]
    bodies: Vec<StoredMember>,
}

/// A body as the last step left it. Its component may have been changed since.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredMember {
    owner: AnyHandle,
    position: DVec2,
    /// Where its x axis points.
    facing: Vec2,
    transform: Transform,
    is_enabled: bool,
    pub contacts: Vec<Contact>,
}

impl StoredMember {
    fn pose(&self) -> Option<Pose> {
        let position = self.position.as_vec2();
        let rotation = Rotation::from_cos_sin_unchecked(self.facing.x, self.facing.y);
        let is_sound = is_in_range(position) && (self.facing.length_squared() - 1.0).abs() < 0.01;
        is_sound.then(|| Pose::from_parts(to_rapier(position), rotation))
    }
}

impl Simulation {
    fn to_stored(&self) -> StoredSimulation {
        let describe = |member: &Member| StoredMember {
            owner: member.owner,
            position: member.place.position,
            facing: member.place.facing.as_vec2(),
            transform: member.transform,
            is_enabled: member.is_enabled,
            contacts: self.contacts_of(member.owner),
        };
        let yet_to_return = self.from_file.values().filter(|it| self.member(it.owner).is_none()).cloned();
        StoredSimulation {
            gravity: from_rapier(self.world.gravity),
            joints: self.joints.detached(),
            touching: self.contacts.touching.clone(),
            bodies: self.members().map(describe).chain(yet_to_return).collect(),
        }
    }

    fn from_stored(StoredSimulation { gravity, joints, touching, bodies }: StoredSimulation) -> Self {
        let mut simulation = Self::default();
        simulation.world.gravity = to_rapier(if is_in_range(gravity) { gravity } else { Vec2::ZERO });
        simulation.joints = joints;
        simulation.contacts.touching = touching;
        simulation.contacts.is_newly_loaded = true;
        simulation.from_file = bodies.into_iter().map(|body| (body.owner, body)).collect();
        simulation
    }

    /// Forgets all that a file would not have. Each body has to return afterwards.
    pub fn start_as_if_loaded(&mut self) {
        *self = Self::from_stored(self.to_stored());
    }

    /// Puts a body back as the file has it. False if that lacks it.
    pub fn enter_as_stored(&mut self, this: &This, body: &Body) -> Result<bool> {
        let Some(stored) = self.from_file.get(&this.handle()) else { return Ok(false) };
        let &StoredMember { owner, position, transform, is_enabled, .. } = stored;
        let Some(pose) = stored.pose() else { return Ok(false) };
        self.add(owner, body, transform, pose, stretch_of(this.parent_transform(), transform, Mat2::IDENTITY))?;
        if let Some((member, _)) = self.member_mut(owner) {
            member.place.position = position;
            member.before = member.place;
            member.is_enabled = is_enabled;
        }
        Ok(true)
    }
}

impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_weigher::<S>() {
            let bodies = self.world.bodies.len() * size_of::<(Member, RigidBody, Collider)>();
            let pairs = self.world.narrow_phase.contact_pairs().count() * size_of::<(ContactPair, ContactManifold)>();
            return shared_block(serializer, std::ptr::from_ref(self).addr(), bodies + pairs);
        }
        if is_digest::<S>() {
            // The components show where the bodies are.
            return (from_rapier(self.world.gravity), &self.joints, &self.contacts.touching).serialize(serializer);
        }
        self.to_stored().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Simulation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredSimulation::deserialize(deserializer).map(Self::from_stored)
    }
}
