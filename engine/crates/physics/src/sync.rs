//! Carries changes between a component's two fields and rapier.

use super::{
    Body, BodyKind,
    convert::{LARGEST, from_rapier, is_in_range, pose, to_rapier},
    member::Member,
    simulation::Simulation,
};
use engine::{
    Error, Result, This,
    plugin::{Ancestry, is_glide, shortest_turn, storage::Failures},
    scene::{Transform, WorldTransform},
};
use glam::{DVec2, Mat2, Vec2};
use rapier2d::prelude::{PhysicsWorld, Pose};

fn world_pose(parent: WorldTransform, transform: Transform) -> Option<Pose> {
    let place = parent * transform;
    pose(place.position(), place.rotation())
}

/// What is left of a component's matrix once its position and rotation are taken out. `known` is kept if it differs only
/// by rounding, or if the scale is not a number.
pub(super) fn stretch_of(parent: WorldTransform, transform: Transform, known: Mat2) -> Mat2 {
    let mut stretch = Mat2::from_diagonal(transform.scale);
    if parent.matrix().matrix2 != Mat2::IDENTITY {
        let whole = parent * transform;
        let exact = Mat2::from_angle(-whole.rotation()) * whole.matrix().matrix2;
        let largest = exact.x_axis.abs().max(exact.y_axis.abs()).max_element();
        let noise = largest * 1e-4;
        if exact.abs_diff_eq(known, noise) {
            return known;
        }
        let tidy = |part: f32| match part.abs() {
            size if size < noise => 0.0,
            size if size > largest - noise => largest.copysign(part),
            _ => part,
        };
        stretch = Mat2::from_cols_array(&exact.to_cols_array().map(tidy));
    }
    if stretch.is_finite() { stretch } else { known }
}

impl Member {
    /// From its origin to the middle of its shape.
    fn to_middle(&self, world: &PhysicsWorld) -> Option<DVec2> {
        let bounds = self.placed(&world.colliders[self.collider?]).relative_to(self.place.position).bounds();
        Some(bounds.min.midpoint(bounds.max))
    }

    fn take_fields(&mut self, world: &mut PhysicsWorld, body: &mut Body, stretch: Mat2) -> Result {
        if !is_in_range(body.velocity) || !is_in_range(Vec2::splat(body.angular_velocity)) {
            body.velocity = Vec2::ZERO;
            body.angular_velocity = 0.0;
        }
        let is_reshaped = self.body.shape != body.shape || self.stretch != stretch;
        let is_changed = is_reshaped || !self.has_joined || !self.body.has_settings_of(body);
        let is_sped = (self.body.velocity, self.body.angular_velocity) != (body.velocity, body.angular_velocity);
        if is_changed {
            body.check()?;
            self.body = body.clone();
            self.stretch = stretch;
            self.is_changed = true;
            if is_reshaped {
                self.build_collider(world)?;
            }
            self.apply_settings(world);
        }
        self.body.velocity = body.velocity;
        self.body.angular_velocity = body.angular_velocity;
        self.body.footing = body.footing;
        if body.kind == BodyKind::Dynamic && (is_sped || is_changed) {
            let rigid_body = &mut world.bodies[self.rigid_body];
            rigid_body.set_linvel(to_rapier(body.velocity), true);
            rigid_body.set_angvel(body.angular_velocity, true);
        }
        Ok(())
    }

    fn take_transform(
        &mut self,
        world: &mut PhysicsWorld,
        this: &This,
        transform: &mut Transform,
        seconds: f32,
        has_flipped: bool,
    ) {
        // What moves by itself stays where it is when its parent glides away.
        let kind = self.body.kind;
        let is_free = matches!(kind, BodyKind::Dynamic | BodyKind::Character);
        if is_free && self.transform == *transform && !this.has_jumped(*transform) {
            return;
        }
        let parent = this.parent_transform();
        if world_pose(parent, *transform).is_none() {
            *transform = self.transform;
        }
        let has_leapt = !is_glide(self.place.position.as_vec2(), (parent * *transform).position())
            || (has_flipped && !is_free)
            || this.has_jumped(*transform);
        if let Some(pose) = world_pose(parent, *transform)
            && pose != *world.bodies[self.rigid_body].position()
            && (kind != BodyKind::Kinematic || has_leapt)
        {
            self.put_at(world, pose);
            self.is_changed = true;
            self.left_at = None;
            if has_leapt {
                self.body.footing.ground = None;
            }
        }
        if kind == BodyKind::Kinematic {
            if self.body.velocity != Vec2::ZERO {
                transform.position += parent.matrix().matrix2.inverse_or_zero() * self.body.velocity * seconds;
            }
            transform.rotation += parent.handedness() * self.body.angular_velocity * seconds;
            let next = world_pose(parent, *transform);
            if let Some(next) = next.filter(|next| next != world.bodies[self.rigid_body].next_position()) {
                world.bodies[self.rigid_body].set_next_kinematic_position(next);
            }
        }
        self.transform = *transform;
    }
}

impl Simulation {
    pub fn enter(&mut self, this: &This, body: &Body, transform: Transform) -> Result {
        if self.member(this.handle()).is_some() {
            return Ok(());
        }
        #[cfg(feature = "storage")]
        if self.enter_as_stored(this, body)? {
            return Ok(());
        }
        let parent = this.parent_transform();
        let pose = world_pose(parent, transform).ok_or_else(|| {
            Error::invalid(format!("it is at {}; put it within {LARGEST} of the origin", transform.position))
        })?;
        self.add(this.handle(), body, transform, pose, stretch_of(parent, transform, Mat2::IDENTITY))?;
        if let Some((member, _)) = self.member_mut(this.handle()) {
            member.is_enabled = this.is_enabled();
        }
        Ok(())
    }

    /// Takes over what the game has changed since the last step.
    pub fn push(&mut self, this: &This, body: &mut Body, transform: &mut Transform, seconds: f32) -> Result {
        let Some((member, world)) = self.member_mut(this.handle()) else { return Ok(()) };
        let stretch = stretch_of(this.parent_transform(), *transform, member.stretch);
        let has_flipped = member.stretch.determinant() * stretch.determinant() < 0.0;
        let is_reformed = member.stretch != stretch
            || member.transform.rotation != transform.rotation
            || member.body.shape != body.shape;
        let old_middle = (body.kind == BodyKind::Character && is_reformed).then(|| member.to_middle(world)).flatten();
        member.take_fields(world, body, stretch)?;
        member.is_changed |= member.is_enabled != this.is_enabled();
        member.is_enabled = this.is_enabled();
        member.has_joined = true;
        if member.is_enabled {
            member.take_transform(world, this, transform, seconds, has_flipped);
        }
        if let Some(shift) = old_middle.and_then(|old| Some(member.to_middle(world)? - old)) {
            *member.shape_shift.get_or_insert_default() += shift;
        }
        Ok(())
    }

    pub fn has_moving_ancestor(&self, this: &This) -> bool {
        this.ancestors().any(|ancestor| self.member(ancestor).is_some_and(|member| member.body.kind != BodyKind::Fixed))
    }

    /// Takes a body that does not move by itself to where its parent has just gone.
    pub fn follow_parent(&mut self, this: &This, transform: Transform) {
        let Some((member, world)) = self.member_mut(this.handle()) else { return };
        if !member.is_moving() || matches!(member.body.kind, BodyKind::Dynamic | BodyKind::Character) {
            return;
        }
        let now = *world.bodies[member.rigid_body].position();
        if let Some(pose) = world_pose(this.parent_transform(), transform).filter(|&pose| pose != now) {
            if member.body.kind == BodyKind::Kinematic && !member.body.is_sensor {
                member.left_at.get_or_insert(now);
            }
            member.put_at(world, pose);
        }
    }

    /// Gives the component the result of the step. True if it moved inside a parent, which may not have moved yet.
    pub fn pull(&mut self, this: &This, body: &mut Body, transform: &mut Transform) -> bool {
        let Some((member, world)) = self.member_mut(this.handle()).filter(|(it, _)| it.is_enabled) else {
            return false;
        };
        let rigid_body = &world.bodies[member.rigid_body];
        match body.kind {
            BodyKind::Fixed | BodyKind::Kinematic => return false,
            BodyKind::Character => body.footing = member.body.footing,
            BodyKind::Dynamic => {
                (member.body.velocity, member.body.angular_velocity) =
                    (from_rapier(rigid_body.linvel()), rigid_body.angvel());
            }
        }
        (body.velocity, body.angular_velocity) = (member.body.velocity, member.body.angular_velocity);
        let (parent, pose) = (this.parent_transform(), rigid_body.position());
        let is_nested = parent != WorldTransform::default();
        let position = from_rapier(pose.translation);
        transform.position = if is_nested { parent.to_local(position) } else { position };
        if is_nested || member.place.facing != member.before.facing {
            let wanted = parent.handedness() * (pose.rotation.angle() - parent.rotation());
            let turn = shortest_turn(transform.rotation, wanted);
            transform.rotation += if turn.abs() > 1e-6 { turn } else { 0.0 };
        }
        std::mem::replace(&mut member.transform, *transform) != *transform && is_nested
    }
}
