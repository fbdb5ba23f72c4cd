//! A file holds only what the components cannot tell, so that it does not depend on rapier's version.

use super::{
    contacts::Pair,
    convert::{from_rapier, is_in_range, to_rapier},
    joint::Joints,
    member::Member,
    simulation::Simulation,
};
use crate::io::storage::weigher::opaque_heap;
use glam::Vec2;
use rapier2d::prelude::{Collider, ContactManifold, ContactPair, RigidBody};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeSet;

#[derive(Serialize, Deserialize)]
struct StoredSimulation {
    gravity: Vec2,
    joints: Joints,
    touching: BTreeSet<Pair>,
}

impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            let (bodies, pairs) = (self.world.bodies.len(), self.world.narrow_phase.contact_pairs().count());
            let bytes = bodies * size_of::<(Member, RigidBody, Collider)>()
                + pairs * size_of::<(ContactPair, ContactManifold)>();
            return opaque_heap(serializer, bytes);
        }
        let (joints, touching) = (self.joints.clone(), self.contacts.touching.clone());
        StoredSimulation { gravity: from_rapier(self.world.gravity), joints, touching }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Simulation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSimulation { gravity, joints, touching } = Deserialize::deserialize(deserializer)?;
        let mut simulation = Self::default();
        simulation.world.gravity = to_rapier(if is_in_range(gravity) { gravity } else { Vec2::ZERO });
        simulation.contacts.is_newly_loaded = true;
        (simulation.joints, simulation.contacts.touching) = (joints, touching);
        Ok(simulation)
    }
}
