//! Carries changes between a component's two fields and rapier.

use super::{
    Body, BodyKind,
    convert::{LARGEST, from_rapier, is_in_range, pose, to_rapier},
    simulation::Simulation,
};
use crate::{
    Error, Result, This,
    scene::{Transform, WorldTransform},
    world::{is_glide, shortest_turn},
};
use rapier2d::math::Pose;

fn world_pose(parent: WorldTransform, transform: Transform) -> Option<Pose> {
    let place = parent * transform;
    pose(place.position(), place.rotation())
}

impl Simulation {
    pub fn enter(&mut self, this: &This, body: &Body, transform: Transform) -> Result {
        if self.member(this.handle()).is_some() {
            return Ok(());
        }
        let pose = world_pose(this.parent_transform(), transform).ok_or_else(|| {
            Error::invalid(format!("it is at {}; put it within {LARGEST} of the origin", transform.position))
        })?;
        self.add(this.handle(), body, transform, pose)
    }

    /// Takes over what the game has changed since the last step.
    pub fn push(&mut self, this: &This, body: &mut Body, transform: &mut Transform, seconds: f32) -> Result {
        let owner = this.handle();
        let Some(known) = self.member(owner) else { return Ok(()) };
        let is_reshaped = known.body.shape != body.shape;
        let is_changed = is_reshaped || !known.has_joined || !known.body.has_settings_of(body);
        if is_changed {
            self.doubt_contacts_of(owner);
        }
        let Some((member, world)) = self.member_mut(owner) else { return Ok(()) };
        if !is_in_range(body.velocity) || !is_in_range(glam::Vec2::splat(body.angular_velocity)) {
            (body.velocity, body.angular_velocity) = Default::default();
        }
        let is_sped = (member.body.velocity, member.body.angular_velocity) != (body.velocity, body.angular_velocity);
        if is_changed {
            body.check()?;
            member.body = body.clone();
            if is_reshaped {
                member.replace_shape(world, body.shape.build()?);
            }
            member.apply_settings(world);
        }
        (member.body.velocity, member.body.angular_velocity) = (body.velocity, body.angular_velocity);
        (member.body.footing, member.has_joined, member.is_enabled) = (body.footing, true, this.is_enabled());
        if body.kind == BodyKind::Dynamic && (is_sped || is_changed) {
            let rigid_body = &mut world.bodies[member.rigid_body];
            rigid_body.set_linvel(to_rapier(body.velocity), true);
            rigid_body.set_angvel(body.angular_velocity, true);
        }

        // What moves by itself stays where it is when its parent glides away.
        let is_free = matches!(body.kind, BodyKind::Dynamic | BodyKind::Character);
        if !member.is_enabled || (is_free && member.transform == *transform && !this.has_jumped(*transform)) {
            return Ok(());
        }
        let (parent, is_kinematic) = (this.parent_transform(), body.kind == BodyKind::Kinematic);
        if world_pose(parent, *transform).is_none() {
            *transform = member.transform;
        }
        let has_leapt = !is_glide(member.transform.position, transform.position);
        if let Some(pose) = world_pose(parent, *transform)
            && pose != *world.bodies[member.rigid_body].position()
            && (!is_kinematic || has_leapt || this.has_jumped(*transform))
        {
            member.jump_to(world, pose);
        }
        if is_kinematic {
            transform.position += parent.to_local(parent.position() + body.velocity * seconds);
            transform.rotation += parent.handedness() * body.angular_velocity * seconds;
            let next =
                world_pose(parent, *transform).filter(|next| next != world.bodies[member.rigid_body].next_position());
            next.into_iter().for_each(|next| world.bodies[member.rigid_body].set_next_kinematic_position(next));
        }
        member.transform = *transform;
        Ok(())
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
        if is_nested || pose.rotation != member.last_pose.rotation {
            let wanted = parent.handedness() * (pose.rotation.angle() - parent.rotation());
            let turn = shortest_turn(transform.rotation, wanted);
            transform.rotation += if turn.abs() > 1e-6 { turn } else { 0.0 };
        }
        std::mem::replace(&mut member.transform, *transform) != *transform && is_nested
    }
}
