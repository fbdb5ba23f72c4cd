//! A path, and the ways to build one.

use crate::{
    contour::{Contour, Piece},
    measure::Measure,
    mesh::Meshes,
};
use engine::plugin::math;
use glam::{Vec2, vec2};
use std::{
    cell::OnceCell,
    f32::consts::{FRAC_PI_4, TAU},
    fmt,
    ops::Range,
    rc::Rc,
};

/// Straight and curved pieces that follow each other, in one contour or several. Clones are cheap.
///
/// It remembers its measurements and its triangles, so keep a path that does not change. A piece with a point that is not
/// a number is left out.
///
/// ```
/// use engine::{paths::VectorPath, prelude::*};
///
/// let heart = VectorPath::starting_at(vec2(0.0, 30.0))
///     .cubic_to(vec2(-60.0, -10.0), vec2(-20.0, -50.0), vec2(0.0, -20.0))
///     .cubic_to(vec2(20.0, -50.0), vec2(60.0, -10.0), vec2(0.0, 30.0))
///     .close();
/// assert!(heart.contains(Vec2::ZERO));
/// ```
#[derive(Clone, Default)]
pub struct VectorPath(pub(crate) Rc<Shape>);

#[derive(Default)]
pub(crate) struct Shape {
    pub contours: Vec<Contour>,
    pub measure: OnceCell<Measure>,
    pub meshes: Meshes,
}

/// A clone is about to be changed, so it remembers nothing.
impl Clone for Shape {
    fn clone(&self) -> Self {
        Self { contours: self.contours.clone(), ..Self::default() }
    }
}

#[allow(clippy::return_self_not_must_use)]
impl VectorPath {
    /// One with no pieces yet, whose first will start at a point.
    pub fn starting_at(point: Vec2) -> Self {
        Self::default().move_to(point)
    }

    /// One cubic Bézier curve. It leaves `from` towards the first handle, and comes to `to` from the second.
    pub fn bezier(from: Vec2, first_handle: Vec2, second_handle: Vec2, to: Vec2) -> Self {
        Self::starting_at(from).cubic_to(first_handle, second_handle, to)
    }

    /// Straight lines through the points.
    pub fn polyline(points: &[Vec2]) -> Self {
        let start = points.first().map(|&first| Self::starting_at(first)).unwrap_or_default();
        points.iter().skip(1).fold(start, |path, &point| path.line_to(point))
    }

    /// Starts another contour, such as a hole.
    pub fn move_to(mut self, point: Vec2) -> Self {
        if point.is_finite() {
            self.contours_mut().push(Contour { start: point, pieces: Vec::new(), is_closed: false });
        }
        self
    }

    /// Adds a straight line.
    pub fn line_to(self, point: Vec2) -> Self {
        self.with(Piece::Line(point))
    }

    /// Adds a Bézier curve with one handle.
    pub fn quadratic_to(self, handle: Vec2, point: Vec2) -> Self {
        let from = self.end().unwrap_or(handle);
        self.cubic_to(from.lerp(handle, 2.0 / 3.0), point.lerp(handle, 2.0 / 3.0), point)
    }

    /// Adds a Bézier curve with two handles.
    pub fn cubic_to(self, first_handle: Vec2, second_handle: Vec2, point: Vec2) -> Self {
        self.with(Piece::Curve([first_handle, second_handle, point]))
    }

    /// Adds up to a whole circle, and a line to its start from any open contour. The angles are in radians, clockwise from
    /// the right.
    pub fn arc(self, center: Vec2, radius: f32, angles: Range<f32>) -> Self {
        let sweep = (angles.end - angles.start).clamp(-TAU, TAU);
        let count = (sweep.abs() / FRAC_PI_4).ceil() as u32;
        let step = sweep / count.max(1) as f32;
        let spoke = |number: u32| {
            let angle = angles.start + step * number as f32;
            vec2(math::cos(angle), math::sin(angle)) * radius
        };
        let handle = 4.0 / 3.0 * math::tan(step / 4.0);
        let first = center + spoke(0);
        let started = match self.0.contours.last() {
            Some(contour) if !contour.is_closed && self.end() == Some(first) => self,
            Some(contour) if !contour.is_closed => self.line_to(first),
            _ => self.move_to(first),
        };
        (0..count).fold(started, |path, number| {
            let [from, to] = [number, number + 1].map(spoke);
            path.cubic_to(center + from + from.perp() * handle, center + to - to.perp() * handle, center + to)
        })
    }

    /// Joins the contour's end to its start.
    pub fn close(mut self) -> Self {
        let end = self.end();
        if let Some(contour) = self.contours_mut().last_mut() {
            contour.pieces.extend((end != Some(contour.start)).then_some(Piece::Line(contour.start)));
            contour.is_closed = true;
        }
        self
    }

    fn with(mut self, piece: Piece) -> Self {
        if !piece.points().iter().all(|point| point.is_finite()) {
            return self;
        }
        let start = self.end().unwrap_or(piece.points()[0]);
        let contours = self.contours_mut();
        match contours.last_mut().filter(|contour| !contour.is_closed) {
            Some(contour) => contour.pieces.push(piece),
            None => contours.push(Contour { start, pieces: vec![piece], is_closed: false }),
        }
        self
    }

    pub(crate) fn of(contours: Vec<Contour>) -> Self {
        Self(Rc::new(Shape { contours, ..Shape::default() }))
    }

    fn end(&self) -> Option<Vec2> {
        let contour = self.0.contours.last()?;
        Some(contour.pieces.last().map_or(contour.start, |piece| piece.end()))
    }

    fn contours_mut(&mut self) -> &mut Vec<Contour> {
        let shape = Rc::make_mut(&mut self.0);
        shape.measure.take();
        shape.meshes = Meshes::default();
        &mut shape.contours
    }
}

impl PartialEq for VectorPath {
    fn eq(&self, other: &Self) -> bool {
        self.0.contours == other.0.contours
    }
}

impl fmt::Debug for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("VectorPath").field(&self.0.contours).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for VectorPath {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.contours.serialize(serializer)
    }
}

/// It is built anew, so that a file can hold nothing that calls could not have made.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for VectorPath {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let add = |path: Self, contour: Contour| {
            let path = contour.pieces.into_iter().fold(path.move_to(contour.start), Self::with);
            if contour.is_closed { path.close() } else { path }
        };
        Ok(Vec::deserialize(deserializer)?.into_iter().fold(Self::default(), add))
    }
}
