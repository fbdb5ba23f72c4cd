//! One body in the simulation: what its component last said, where it is, and its parts in rapier's world.

use super::{
    Body, BodyKind, Shape,
    convert::to_rapier,
    geometry::{EdgeIndex, Place, Placed},
    one_way,
};
use engine::{AnyHandle, Result, plugin::HandleNumbers, scene::Transform};
use glam::{DVec2, Mat2, Vec2};
use rapier2d::prelude::*;

/// In a collider's `user_data`, above the entry of its owner's handle.
const UPSIDE_DOWN: u128 = 1 << 32;

pub(super) fn entry_of(collider: &Collider) -> usize {
    collider.user_data as u32 as usize
}

pub(super) fn is_upside_down(collider: &Collider) -> bool {
    collider.user_data & UPSIDE_DOWN != 0
}

#[derive(Clone)]
pub(super) struct Member {
    pub owner: AnyHandle,
    pub rigid_body: RigidBodyHandle,
    pub collider: Option<ColliderHandle>,
    /// Of a shape that is made of lines.
    pub edges: Option<Box<EdgeIndex>>,
    /// The component's two fields when they last agreed with rapier. What differs from these, the game has changed.
    pub body: Body,
    pub transform: Transform,
    /// What the transforms do to its shape, beside moving and turning it.
    pub stretch: Mat2,
    /// For a character it is more exact than rapier's, so that a slow walk works far from the origin too.
    pub place: Place,
    /// Where it was before the step.
    pub before: Place,
    /// How far the middle of a character's shape has jumped, if that was changed or turned since its last move.
    pub shape_shift: Option<DVec2>,
    /// Its velocity before anything stopped it in this step.
    pub approach: Vec2,
    /// Where rapier left a kinematic body that has since followed its parent.
    pub left_at: Option<Pose>,
    /// Whether the game has changed anything that its contacts depend on.
    pub is_changed: bool,
    /// A new one is found by queries at once, but joins the simulation with its component's first step.
    pub has_joined: bool,
    pub is_enabled: bool,
}

impl Member {
    pub fn is_moving(&self) -> bool {
        self.is_enabled && self.has_joined
    }

    /// Whether rapier does all that it needs.
    pub fn is_plain(&self) -> bool {
        self.body.kind == BodyKind::Dynamic && !self.body.is_sensor && !self.body.is_bullet
    }

    /// `collider` is its own.
    pub fn placed<'a>(&'a self, collider: &'a Collider) -> Placed<'a> {
        Placed { edges: self.edges.as_deref(), ..Placed::of(collider, self.place) }
    }

    pub fn has_moved(&self) -> bool {
        self.place != self.before
    }

    /// How far this step has taken the point of it that was at `point`.
    pub fn travel_at(&self, point: DVec2) -> DVec2 {
        self.place.travel_from(self.before, point)
    }

    /// About the angle that it has turned by in this step.
    pub fn turn(&self) -> f64 {
        self.place.facing.distance(self.before.facing)
    }

    /// The side on which it stops things, if it is a one-way platform.
    pub fn top(&self) -> DVec2 {
        self.place.facing.rotate(one_way::local_top(self.stretch.y_axis.y < 0.0))
    }

    pub fn can_touch(&self, other: &Self) -> bool {
        self.owner != other.owner && self.is_enabled && other.is_enabled && self.body.meets(&other.body)
    }

    pub fn is_solid_for(&self, other: &Self) -> bool {
        !self.body.is_sensor && self.can_touch(other)
    }

    /// Its shape as its transforms make it.
    pub fn stretched_shape(&self) -> Shape {
        self.body.shape.stretched(self.stretch)
    }

    /// A sound shape that is scaled down to nothing, or up past all bounds, has no collider meanwhile.
    pub fn build_collider(&mut self, world: &mut PhysicsWorld) -> Result {
        let built = self.stretched_shape().build().or_else(|_| self.body.shape.build().map(|_| None))?;
        let Some((shape, offset)) = built else {
            self.collider.take().and_then(|collider| world.remove_collider(collider));
            return Ok(());
        };
        self.edges = shape.as_polyline().map(|_| Box::default());
        let handle = *self.collider.get_or_insert_with(|| {
            let collider = ColliderBuilder::new(shape.clone())
                .position(offset)
                .collision_groups(InteractionGroups::none())
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .active_events(ActiveEvents::COLLISION_EVENTS);
            world.insert_collider(collider, Some(self.rigid_body))
        });
        let collider = &mut world.colliders[handle];
        collider.set_shape(shape);
        collider.set_position_wrt_parent(offset);
        collider.user_data = self.owner.index() as u128 | if self.stretch.y_axis.y < 0.0 { UPSIDE_DOWN } else { 0 };
        self.show_to_queries(world);
        Ok(())
    }

    pub fn apply_settings(&self, world: &mut PhysicsWorld) {
        let body = &self.body;
        let rigid_body = &mut world.bodies[self.rigid_body];
        let body_type = match body.kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            BodyKind::Fixed => RigidBodyType::Fixed,
            BodyKind::Kinematic | BodyKind::Character => RigidBodyType::KinematicPositionBased,
        };
        rigid_body.set_body_type(body_type, true);
        rigid_body.wake_up(true);
        rigid_body.set_linear_damping(body.damping);
        rigid_body.set_angular_damping(body.angular_damping);
        rigid_body.set_gravity_scale(body.gravity_scale, true);
        rigid_body.lock_rotations(body.is_upright, true);
        rigid_body.enable_ccd(body.is_bullet);
        let Some(collider) = self.collider.map(|collider| &mut world.colliders[collider]) else { return };
        // rapier would see what a sensor overlaps only in the next step, so the engine looks for itself.
        let groups = if body.is_sensor { [0; 2] } else { [body.groups, body.mask] };
        let [groups, mask] = groups.map(Group::from_bits_retain);
        collider.set_collision_groups(InteractionGroups::new(groups, mask, InteractionTestMode::And));
        collider.set_active_hooks(if body.is_one_way {
            ActiveHooks::MODIFY_SOLVER_CONTACTS | ActiveHooks::FILTER_CONTACT_PAIRS
        } else if body.kind == BodyKind::Character {
            ActiveHooks::MODIFY_SOLVER_CONTACTS
        } else {
            ActiveHooks::empty()
        });
        collider.set_mass(body.mass);
        collider.set_friction(body.friction);
        collider.set_restitution(body.bounce);
    }

    /// It is there at once, and rapier takes it to have had no speed on the way.
    pub fn put_at(&mut self, world: &mut PhysicsWorld, pose: Pose) {
        let place = Place::from(pose);
        let is_same_position = self.place.position.as_vec2() == place.position.as_vec2();
        self.place = Place { position: if is_same_position { self.place.position } else { place.position }, ..place };
        world.bodies[self.rigid_body].set_position(pose, true);
        self.show_to_queries(world);
    }

    pub fn walk_to(&mut self, world: &mut PhysicsWorld, position: DVec2) {
        self.place.position = position;
        let rotation = *world.bodies[self.rigid_body].rotation();
        self.put_at(world, Pose::from_parts(to_rapier(position.as_vec2()), rotation));
    }

    /// rapier would do this only in its next step.
    fn show_to_queries(&self, world: &mut PhysicsWorld) {
        let Some(handle) = self.collider else { return };
        let collider = &mut world.colliders[handle];
        let offset = collider.position_wrt_parent().copied().unwrap_or_default();
        collider.set_position(world.bodies[self.rigid_body].position() * offset);
        let bounds = collider.compute_broad_phase_aabb(&world.integration_parameters, &world.bodies);
        world.broad_phase.set_aabb(&world.integration_parameters, handle, bounds);
    }
}
