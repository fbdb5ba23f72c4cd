//! What is in a character's way. It is asked piece by piece, since one collider may be both a floor and a wall.

use super::{
    BodyKind,
    convert::{from_rapier, to_rapier},
    simulation::{Member, ONE_WAY_ANGLE, Simulation},
};
use crate::base::math;
use glam::Vec2;
use rapier2d::{
    parry::{
        bounding_volume::BoundingVolume,
        query::{ShapeCastOptions, cast_shapes, contact},
        shape::Shape,
    },
    prelude::*,
};

/// The gap that a character keeps, so that sliding along a surface does not count as hitting it.
pub(super) const SKIN: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Obstacle<'a> {
    pub member: &'a Member,
    pub point: Vec2,
    pub normal: Vec2,
    /// How far the character can go, or is away. It is negative where they overlap.
    pub distance: f32,
}

struct Piece<'a, 'b> {
    member: &'a Member,
    pose: Pose,
    shape: &'b dyn Shape,
    /// For an edge of an outline, which has only one side.
    outward: Option<Vec2>,
}

impl Piece<'_, '_> {
    fn can_face(&self, normal: Vec2) -> bool {
        let top = || from_rapier(self.pose.rotation * Vector::NEG_Y);
        self.outward.is_none_or(|outward| outward.dot(normal) > 1e-3)
            && (!self.member.body.is_one_way || top().dot(normal) >= math::cos(ONE_WAY_ANGLE))
    }
}

pub(super) struct Obstacles<'a> {
    simulation: &'a Simulation,
    character: &'a Member,
    shape: &'a dyn Shape,
    /// From the character's origin.
    offset: Pose,
}

impl<'a> Obstacles<'a> {
    pub fn around(character: &'a Member, simulation: &'a Simulation) -> Option<Self> {
        let collider = &simulation.world.colliders[character.collider?];
        let offset =
            Pose::from_parts(Vector::ZERO, simulation.pose_of(character).rotation) * collider.position_wrt_parent()?;
        Some(Self { simulation, character, shape: collider.shape(), offset })
    }

    fn pose_at(&self, position: Vec2) -> Pose {
        Pose::from_parts(self.offset.translation + to_rapier(position), self.offset.rotation)
    }

    /// How far the character's box reaches from its origin in a direction.
    pub fn reach(&self, direction: Vec2) -> f32 {
        let bounds = self.shape.compute_aabb(&self.offset);
        from_rapier(bounds.center()).dot(direction) + from_rapier(bounds.half_extents()).dot(direction.abs())
    }

    fn visit(&self, bounds: Aabb, mut visit: impl FnMut(Piece<'a, '_>)) {
        let (own, pipeline) = (self.character, self.simulation.world.query_pipeline());
        for (handle, collider) in pipeline.intersect_aabb_conservative(bounds) {
            let is_solid =
                |it: &&Member| it.owner != own.owner && it.is_enabled && !it.body.is_sensor && it.body.meets(&own.body);
            let Some(member) = self.simulation.owner_of(handle).filter(is_solid) else { continue };
            let (pose, shape) = (*collider.position(), collider.shape());
            let Some(composite) = shape.as_composite_shape() else {
                visit(Piece { member, pose, shape, outward: None });
                continue;
            };
            for part in composite.bvh().intersect_aabb(&bounds.transform_by(&pose.inverse())) {
                composite.map_part_at(part, &mut |_, shape, sides| {
                    let edge = shape.as_segment().filter(|_| sides.is_some());
                    let outward =
                        edge.map(|edge| -from_rapier(pose.rotation * (edge.b - edge.a)).perp().normalize_or_zero());
                    visit(Piece { member, pose, shape, outward });
                });
            }
        }
    }

    fn touch(&self, position: Vec2, piece: &Piece<'a, '_>, within: f32) -> Option<Obstacle<'a>> {
        // Relative to the character, for precision far from the world's origin.
        let pose = Pose::from_parts(piece.pose.translation - to_rapier(position), piece.pose.rotation);
        let found = contact(&pose, piece.shape, &self.offset, self.shape, within).ok()??;
        let (point, normal) = (position + from_rapier(found.point1), from_rapier(found.normal1));
        Some(Obstacle { member: piece.member, point, normal, distance: found.dist })
    }

    /// The first thing that it would hit. The distance leaves the skin free.
    pub fn cast(&self, position: Vec2, motion: Vec2) -> Option<Obstacle<'a>> {
        let (direction, length) = (motion.try_normalize()?, motion.length());
        let (pose, mut first) = (self.pose_at(position), None::<Obstacle<'a>>);
        let options =
            ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(length + SKIN) };
        self.visit(
            self.shape.compute_swept_aabb(&pose, &self.pose_at(position + motion)).loosened(2.0 * SKIN),
            |piece| {
                let cast = cast_shapes(
                    &piece.pose,
                    Vector::ZERO,
                    piece.shape,
                    &pose,
                    to_rapier(direction),
                    self.shape,
                    options,
                );
                let Ok(Some(hit)) = cast else { return };
                // The cast's own normal is rough for round shapes.
                let stop = position + direction * (hit.time_of_impact - SKIN).max(0.0);
                let Some(touch) = self.touch(stop, &piece, 1.0) else { return };
                let closing = -direction.dot(touch.normal);
                let is_passing = piece.member.body.is_one_way
                    && (touch.distance < -SKIN || self.character.body.footing.drops_through);
                let distance = (hit.time_of_impact - SKIN / closing).clamp(0.0, length);
                if closing > 1e-3
                    && !is_passing
                    && piece.can_face(touch.normal)
                    && first.is_none_or(|it| distance < it.distance)
                {
                    first = Some(Obstacle { distance, ..touch });
                }
            },
        );
        first
    }

    /// What it overlaps most, of the things that it must get out of.
    pub fn deepest(&self, position: Vec2, motion: Vec2, is_floor: impl Fn(Vec2) -> bool) -> Option<Obstacle<'a>> {
        let mut deepest = None::<Obstacle<'a>>;
        self.visit(self.shape.compute_aabb(&self.pose_at(position)).loosened(SKIN), |piece| {
            let Some(touch) = self.touch(position, &piece, SKIN / 2.0).filter(|it| piece.can_face(it.normal)) else {
                return;
            };
            let rise = self.simulation.travel_of(piece.member, touch.point).dot(touch.normal);
            let pushes = match &piece.member.body {
                // Only if it has come up through the feet in this step.
                body if body.is_one_way => -touch.distance <= rise + SKIN && motion.dot(touch.normal) <= rise,
                // rapier moves those out of the way.
                body if body.kind == BodyKind::Dynamic => is_floor(touch.normal),
                _ => true,
            };
            if pushes && deepest.is_none_or(|it| touch.distance < it.distance) {
                deepest = Some(touch);
            }
        });
        deepest
    }

    /// Which way the surface faces just behind a corner that a round shape has touched.
    pub fn top_behind(&self, corner: &Obstacle<'_>, up: Vec2) -> Option<Vec2> {
        let inward = -corner.normal.reject_from_normalized(up).normalize_or_zero();
        let ray = Ray::new(to_rapier(corner.point + inward * 0.1 + up * 0.5), to_rapier(-up));
        let collider = &self.simulation.world.colliders[corner.member.collider?];
        Some(from_rapier(collider.shape().cast_ray_and_get_normal(collider.position(), &ray, 1.0, true)?.normal))
    }
}

impl Simulation {
    /// How far the last step has taken the point of a body that was at `point`.
    pub fn travel_of(&self, member: &Member, point: Vec2) -> Vec2 {
        let (before, now) = (member.last_pose, self.pose_of(member));
        let arm = to_rapier(point) - before.translation;
        let swing = if now.rotation == before.rotation {
            Vector::ZERO
        } else {
            now.rotation * (before.rotation.inverse() * arm) - arm
        };
        from_rapier(now.translation - before.translation + swing)
    }
}
