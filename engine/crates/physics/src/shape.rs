use super::convert::{LARGEST, is_in_range, to_rapier};
use engine::{
    Error, Result,
    plugin::{copy_on_write::CopyOnWrite, math, storage::Failures},
};
use glam::{Mat2, Vec2, vec2};
use rapier2d::{
    math::Pose,
    parry::{
        shape::{Polyline, PolylineFlags, SharedShape},
        transformation::convex_hull,
    },
};

/// Smaller things have no mass to speak of, and turn the solver's sums into NaN.
const SMALLEST: f32 = 0.01;

/// The collision shape of a [`Body`](super::Body), around its component's origin. It turns, scales and mirrors with the
/// transform, as what the component draws does. A round shape that is scaled unevenly becomes a polygon.
///
/// Sizes run from 0.01 to 10,000,000. Adding a body with another is an error, and a query with one finds nothing.
///
/// ```
/// # use engine::{physics::*, prelude::*};
/// // The origin is at the feet.
/// let hero = Shape::capsule(vec2(12.0, 24.0)).with_offset(vec2(0.0, -12.0));
/// let ramp = Shape::polygon([vec2(0.0, 0.0), vec2(64.0, 0.0), vec2(64.0, -32.0)]);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shape {
    pub(super) form: Form,
    pub(super) offset: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Form {
    Rect(Vec2),
    /// A circle is one with equal sides.
    Capsule(Vec2),
    Polygon(CopyOnWrite<Vec<Vec2>>),
    Line(CopyOnWrite<Vec<Vec2>>),
    Outlines(CopyOnWrite<Vec<Vec<Vec2>>>),
}

impl Shape {
    fn of(form: Form) -> Self {
        Self { form, offset: Vec2::ZERO }
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self::capsule(Vec2::splat(2.0 * radius))
    }

    /// A rectangle of this width and height.
    pub fn rect(size: Vec2) -> Self {
        Self::of(Form::Rect(size))
    }

    /// A rectangle whose two short sides are half circles.
    pub fn capsule(size: Vec2) -> Self {
        Self::of(Form::Capsule(size))
    }

    /// A polygon, which may be concave.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self::of(Form::Polygon(CopyOnWrite::new(corners.into_iter().collect())))
    }

    /// An open line through some points, such as hilly ground. It is for fixed and kinematic bodies.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::of(Form::Line(CopyOnWrite::new(points.into_iter().collect())))
    }

    /// Closed lines that run clockwise around what is solid, and the other way around its holes. It is for fixed and
    /// kinematic bodies. Only the lines collide, so what lies wholly inside a wall touches nothing.
    pub fn outlines(outlines: Vec<Vec<Vec2>>) -> Self {
        Self::of(Form::Outlines(CopyOnWrite::new(outlines)))
    }

    /// All the tiles or objects of a map's layer, merged so that nothing catches between two of them.
    ///
    /// # Errors
    ///
    /// As [`TileMap::outlines`](engine_levels::TileMap::outlines), which can pick among the tiles.
    #[cfg(feature = "tilemap")]
    pub fn tiles(map: &engine_levels::TileMap, layer: &str) -> Result<Self> {
        map.outlines(layer, |_| true).map(Self::outlines)
    }

    /// Moves the shape away from the component's origin.
    #[must_use]
    pub fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// With every point multiplied by the matrix.
    pub(super) fn stretched(&self, stretch: Mat2) -> Self {
        if stretch == Mat2::IDENTITY {
            return self.clone();
        }
        let scale = vec2(stretch.x_axis.x, stretch.y_axis.y).abs();
        let keeps_axes = stretch.x_axis.y == 0.0 && stretch.y_axis.x == 0.0;
        let all = |points: &[Vec2]| {
            let mut points = Vec::from_iter(points.iter().map(|&point| stretch * point));
            // An outline must still run clockwise.
            if stretch.determinant() < 0.0 {
                points.reverse();
            }
            points
        };
        let form = match &self.form {
            Form::Rect(size) if keeps_axes => Form::Rect(size * scale),
            Form::Capsule(size) if keeps_axes && scale.x == scale.y => Form::Capsule(size * scale),
            Form::Rect(size) => Form::Polygon(CopyOnWrite::new(all(&QUARTERS.map(|corner| corner * size / 2.0)))),
            Form::Capsule(size) => Form::Polygon(CopyOnWrite::new(all(&capsule_corners(*size)))),
            Form::Polygon(corners) => Form::Polygon(CopyOnWrite::new(all(corners))),
            Form::Line(points) => Form::Line(CopyOnWrite::new(all(points))),
            Form::Outlines(outlines) => Form::Outlines(CopyOnWrite::new(outlines.iter().map(|it| all(it)).collect())),
        };
        Self { form, offset: stretch * self.offset }
    }

    pub(super) fn has_inside(&self) -> bool {
        !matches!(self.form, Form::Line(_) | Form::Outlines(_))
    }

    /// With its offset. `None` for outlines of nothing, such as those of an empty layer.
    pub(super) fn build(&self) -> Result<Option<(SharedShape, Pose)>> {
        let check_size = |size: Vec2| {
            let fault = || format!("its size is {size}; make each side {SMALLEST} to {LARGEST}");
            (is_in_range(size) && size.min_element() >= SMALLEST)
                .then_some(size / 2.0)
                .ok_or_else(|| Error::invalid(fault()))
        };
        check_points(&[self.offset])?;
        let shape = match &self.form {
            Form::Rect(size) => check_size(*size).map(|half| SharedShape::cuboid(half.x, half.y))?,
            Form::Capsule(size) => {
                let half = check_size(*size)?;
                match (to_rapier(half - half.min_element()), half.min_element()) {
                    (_, radius) if half.x == half.y => SharedShape::ball(radius),
                    (end, radius) => SharedShape::capsule(-end, end, radius),
                }
            }
            Form::Polygon(corners) => polygon(check_points(corners)?)?,
            Form::Line(points) => polyline([&points[..]], false)?
                .ok_or_else(|| Error::invalid("its line has no length; give it two different points"))?,
            Form::Outlines(outlines) => match polyline(outlines.iter().map(Vec::as_slice), true)? {
                Some(shape) => shape,
                None => return Ok(None),
            },
        };
        Ok(Some((shape, Pose::from_translation(to_rapier(self.offset)))))
    }
}

/// In the order of growing angles.
const QUARTERS: [Vec2; 4] = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];

/// Their edges lie within half a percent of the radius from the curve.
fn capsule_corners(size: Vec2) -> Vec<Vec2> {
    const EDGES_OF_A_QUARTER: u8 = 8;
    let radius = size.min_element() / 2.0;
    let mut corners = Vec::new();
    let mut axis = Vec2::X;
    for quarter in QUARTERS {
        for step in 0..=EDGES_OF_A_QUARTER {
            let angle = f32::from(step) / f32::from(EDGES_OF_A_QUARTER) * std::f32::consts::FRAC_PI_2;
            let direction = axis * math::cos(angle) + axis.perp() * math::sin(angle);
            corners.push(quarter * (size / 2.0 - radius) + direction * radius);
        }
        axis = axis.perp();
    }
    corners.dedup_by(|next, last| next.distance(*last) < radius * 1e-3);
    corners.pop_if(|last| last.distance(vec2(size.x / 2.0, size.y / 2.0 - radius)) < radius * 1e-3);
    corners
}

fn check_points(points: &[Vec2]) -> Result<&[Vec2]> {
    match points.iter().find(|&&point| !is_in_range(point)) {
        Some(point) => {
            Err(Error::invalid(format!("it has the point {point}; keep each within {LARGEST} of the origin")))
        }
        None => Ok(points),
    }
}

/// One piece if it is convex, and else triangles.
fn polygon(corners: &[Vec2]) -> Result<SharedShape> {
    let mut indices = Vec::<u32>::new();
    earcut::Earcut::new().earcut(corners.iter().map(Vec2::to_array), &[], &mut indices);
    let area_of = |[a, b, c]: &[Vec2; 3]| (b - a).perp_dot(c - a).abs() / 2.0;
    let triangles = indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|index| corners[index as usize]));
    let triangles = Vec::from_iter(triangles.filter(|triangle| area_of(triangle) >= SMALLEST * SMALLEST));
    if triangles.is_empty() {
        return Err(Error::invalid("its polygon has no area; give it three corners that are not in a line"));
    }
    let area: f32 = triangles.iter().map(area_of).sum();
    // parry's usual constructor would flatten a gentle curve.
    let hull = convex_hull(&Vec::from_iter(corners.iter().copied().map(to_rapier)));
    let hull = SharedShape::convex_polyline_unmodified(hull);
    Ok(hull.filter(|hull| hull.mass_properties(1.0).mass() <= area * 1.0001).unwrap_or_else(|| {
        let pieces = triangles.into_iter().map(|triangle| triangle.map(to_rapier));
        SharedShape::compound(pieces.map(|[a, b, c]| (Pose::IDENTITY, SharedShape::triangle(a, b, c))).collect())
    }))
}

fn polyline<'a>(lines: impl IntoIterator<Item = &'a [Vec2]>, are_closed: bool) -> Result<Option<SharedShape>> {
    let (mut vertices, mut segments) = (Vec::new(), Vec::new());
    for line in lines {
        let mut points = check_points(line)?.to_vec();
        points.dedup_by(|next, last| next.distance(*last) < SMALLEST);
        let first_point = points.first().copied().unwrap_or_default();
        points.pop_if(|last| are_closed && last.distance(first_point) < SMALLEST);
        let (first, count) = (vertices.len() as u32, points.len() as u32);
        if count >= 2 + u32::from(are_closed) {
            vertices.extend(points.into_iter().map(to_rapier));
            segments
                .extend((0..count - u32::from(!are_closed)).map(|index| [first + index, first + (index + 1) % count]));
        }
    }
    let flags = if are_closed { PolylineFlags::ORIENTED } else { PolylineFlags::empty() };
    Ok((!segments.is_empty()).then(|| SharedShape::new(Polyline::with_flags(vertices, Some(segments), flags))))
}
