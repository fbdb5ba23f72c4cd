//! Takes rapier's shapes apart into convex pieces, where they lie.

use super::{EdgeIndex, Span, outward_of};
use glam::{DVec2, dvec2};
use rapier2d::{
    math::{Pose, Vector},
    parry::{
        bounding_volume::Aabb,
        shape::{PolylineFlags, Shape, TypedShape},
    },
};

fn widen(vector: Vector) -> DVec2 {
    dvec2(vector.x.into(), vector.y.into())
}

/// A position and a rotation.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub position: DVec2,
    /// Where its x axis points.
    pub facing: DVec2,
}

impl Place {
    pub fn to_world(self, point: DVec2) -> DVec2 {
        self.position + self.facing.rotate(point)
    }

    pub fn to_local(self, point: DVec2) -> DVec2 {
        // A rotation from single precision is not quite of length 1.
        dvec2(self.facing.x, -self.facing.y).rotate(point - self.position) / self.facing.length_squared()
    }

    /// How far the move from `before` has taken the point that was at `point`.
    pub fn travel_from(self, before: Self, point: DVec2) -> DVec2 {
        if self.facing == before.facing {
            self.position - before.position
        } else {
            self.to_world(before.to_local(point)) - point
        }
    }
}

impl From<Pose> for Place {
    fn from(pose: Pose) -> Self {
        Self { position: widen(pose.translation), facing: widen(pose.rotation * Vector::X) }
    }
}

/// An upright box.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    pub fn between(one: DVec2, other: DVec2) -> Self {
        Self { min: one.min(other), max: one.max(other) }
    }

    fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let nothing = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        points
            .into_iter()
            .fold(nothing, |bounds, point| Self { min: bounds.min.min(point), max: bounds.max.max(point) })
    }

    fn corners(self) -> [DVec2; 4] {
        [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)]
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn merged(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// All that it covers when it is moved by anything within `shifts`.
    pub fn swept(self, shifts: Self) -> Self {
        Self { min: self.min + shifts.min, max: self.max + shifts.max }
    }

    pub(super) fn reversed(self) -> Self {
        Self { min: -self.max, max: -self.min }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// With room for the rounding, its own and that of the boxes that it is compared with.
    pub fn to_rapier(self) -> Aabb {
        let Self { min, max } = self.grown(self.min.abs().max(self.max.abs()).max_element() * 1e-6);
        Aabb::new(Vector::new(min.x as f32, min.y as f32), Vector::new(max.x as f32, max.y as f32))
    }
}

/// A point, a line or a convex polygon, grown by a radius.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub points: Span,
    pub radius: f64,
    /// For an edge of an outline, which has only one side.
    pub outward: Option<DVec2>,
}

impl Piece {
    pub fn bounds(&self, points: &[DVec2]) -> Bounds {
        Bounds::around(self.points.of(points).iter().copied()).grown(self.radius)
    }
}

/// A shape where it lies.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub shape: &'a dyn Shape,
    pub place: Place,
    pub edges: Option<&'a EdgeIndex>,
}

impl<'a> Placed<'a> {
    /// That of a body at `place`.
    pub fn of(collider: &'a rapier2d::geometry::Collider, place: Place) -> Self {
        let offset = collider.position_wrt_parent().map_or(DVec2::ZERO, |pose| widen(pose.translation));
        Self { shape: collider.shape(), place: Place { position: place.to_world(offset), ..place }, edges: None }
    }

    pub fn relative_to(self, origin: DVec2) -> Self {
        Self { place: Place { position: self.place.position - origin, ..self.place }, ..self }
    }

    pub fn bounds(&self) -> Bounds {
        let local = self.shape.compute_local_aabb();
        let corners = Bounds { min: widen(local.mins), max: widen(local.maxs) }.corners();
        Bounds::around(corners.map(|corner| self.place.to_world(corner)))
    }

    /// How far it extends from the origin in a direction.
    pub fn reach(&self, direction: DVec2) -> f64 {
        let local = Place { position: DVec2::ZERO, ..self.place }.to_local(direction);
        let towards = Vector::new(local.x as f32, local.y as f32);
        let reach_of = |shape: &dyn Shape| {
            shape.as_support_map().map_or(f64::MIN, |shape| widen(shape.local_support_point(towards)).dot(local))
        };
        let own = match self.shape.as_compound() {
            Some(compound) => compound.shapes().iter().map(|(_, shape)| reach_of(&**shape)).fold(f64::MIN, f64::max),
            None => reach_of(self.shape),
        };
        self.place.position.dot(direction) + own
    }

    /// Of a shape with many pieces, only those near `wanted`.
    pub(super) fn add_pieces(&self, wanted: impl FnOnce() -> Bounds, points: &mut Vec<DVec2>, pieces: &mut Vec<Piece>) {
        let Some(composite) = self.shape.as_composite_shape() else {
            return pieces.push(self.piece(self.shape, false, points));
        };
        let local = Bounds::around(wanted().corners().map(|corner| self.place.to_local(corner))).to_rapier();
        if let Some((edges, polyline)) = self.edges.zip(self.shape.as_polyline()) {
            let is_one_sided = polyline.flags().contains(PolylineFlags::ORIENTED);
            return edges.for_each_in(polyline, &local, |edge| pieces.push(self.piece(&edge, is_one_sided, points)));
        }
        // The engine gives no part a pose of its own.
        for part in composite.bvh().intersect_aabb(&local) {
            composite.map_part_at(part, &mut |_, shape, sides| pieces.push(self.piece(shape, sides.is_some(), points)));
        }
    }

    fn piece(&self, shape: &dyn Shape, is_one_sided: bool, points: &mut Vec<DVec2>) -> Piece {
        let start = points.len();
        let mut add = |local: &[Vector]| points.extend(local.iter().map(|&point| self.place.to_world(widen(point))));
        let mut radius = 0.0;
        match shape.as_typed_shape() {
            TypedShape::Ball(ball) => {
                add(&[Vector::ZERO]);
                radius = ball.radius;
            }
            TypedShape::Capsule(capsule) => {
                add(&[capsule.segment.a, capsule.segment.b]);
                radius = capsule.radius;
            }
            TypedShape::Cuboid(cuboid) => {
                let half = cuboid.half_extents;
                add(&[-half, Vector::new(half.x, -half.y), half, Vector::new(-half.x, half.y)]);
            }
            TypedShape::Segment(line) => add(&[line.a, line.b]),
            TypedShape::Triangle(it) if (widen(it.b) - widen(it.a)).perp_dot(widen(it.c) - widen(it.a)) < 0.0 => {
                add(&[it.a, it.c, it.b]);
            }
            TypedShape::Triangle(it) => add(&[it.a, it.b, it.c]),
            TypedShape::ConvexPolygon(polygon) => add(polygon.points()),
            _ => unreachable!("`Shape::build` makes no other kind"),
        }
        let outward = is_one_sided.then(|| outward_of(points[start + 1] - points[start]));
        Piece { points: Span { start, end: points.len() }, radius: radius.into(), outward }
    }
}
