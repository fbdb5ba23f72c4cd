//! Where rapier would not let a body move as its fields say.

use super::{BodyKind, member::Member};
use engine::plugin::math;
use rapier2d::prelude::*;

/// rapier's tolerances are made for metres.
const PIXELS_IN_A_METRE: f32 = 32.0;
/// Bodies that touch something fall asleep after half a second below this, in pixels a second.
const RESTING_SPEED: f32 = 0.2;

/// The solver's other defaults are kept: four substeps, contacts from 0.64 pixels away, an overlap of 0.16 that is let be,
/// and one that is undone at 96 pixels a second at most.
pub(super) fn parameters() -> IntegrationParameters {
    IntegrationParameters {
        length_unit: PIXELS_IN_A_METRE,
        normalized_max_linear_velocity: f32::MAX,
        ..Default::default()
    }
}

pub(super) fn new_rigid_body(pose: Pose) -> RigidBody {
    let mut body = RigidBodyBuilder::fixed().pose(pose).allow_fast_rotation(true).build();
    // It halves the speed before it compares.
    body.activation_mut().normalized_linear_threshold = RESTING_SPEED / 2.0 / PIXELS_IN_A_METRE;
    body
}

impl Member {
    /// Call it after each of rapier's steps.
    pub fn keep_free_motion(&self, world: &mut PhysicsWorld) {
        const STILL: f32 = 1e-3;
        let rigid_body = &world.bodies[self.rigid_body];
        if self.body.kind != BodyKind::Dynamic || rigid_body.is_sleeping() {
            return;
        }
        let turn = rigid_body.angvel() * world.integration_parameters.dt;
        let is_drowsy = rigid_body.activation().time_since_can_sleep > 0.0;
        let is_drifting = is_drowsy && (rigid_body.linvel().length() > STILL || rigid_body.angvel().abs() > STILL);
        let is_spinning = turn.abs() > 0.1;
        if !(is_drifting || is_spinning) || !self.is_alone(world) {
            return;
        }
        let substeps = world.integration_parameters.num_solver_iterations as f32;
        let rigid_body = &mut world.bodies[self.rigid_body];
        rigid_body.wake_up(true);
        if is_spinning {
            // Each substep turns it by the arctangent of what it should.
            let shortfall = Pose::new(Vector::ZERO, turn - substeps * math::atan(turn / substeps));
            let middle = Pose::from_translation(rigid_body.center_of_mass());
            rigid_body.set_position(middle * shortfall * middle.inverse() * rigid_body.position(), true);
        }
    }

    fn is_alone(&self, world: &PhysicsWorld) -> bool {
        let touches =
            |collider| world.narrow_phase.contact_pairs_with(collider).any(ContactPair::has_any_active_contact);
        !self.collider.is_some_and(touches) && world.impulse_joints.attached_joints(self.rigid_body).next().is_none()
    }
}
