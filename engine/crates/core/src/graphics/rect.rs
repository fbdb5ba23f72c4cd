use glam::{Affine2, Mat3, Vec2, vec2};

/// An upright rectangle, with y pointing down.
///
/// ```
/// # use engine::prelude::*;
/// let door = Rect::from_center(vec2(10.0, 10.0), vec2(4.0, 8.0));
/// assert!(door.contains(vec2(9.0, 13.0)) && door.overlaps(Rect::new(0.0, 0.0, 9.0, 9.0)));
/// assert_eq!(door.clamp_point(vec2(0.0, 99.0)), vec2(door.left(), door.bottom()));
/// assert_eq!(door.clamp_point(vec2(9.0, 0.0)), vec2(9.0, door.top()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub w: f32,
    /// The height.
    pub h: f32,
}

impl Rect {
    /// From the top left corner and the size.
    #[inline]
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    /// From the top left corner and the size, as vectors.
    #[inline]
    pub const fn from_top_left(top_left: Vec2, size: Vec2) -> Self {
        Self::new(top_left.x, top_left.y, size.x, size.y)
    }

    /// From the centre and the size.
    #[inline]
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self::from_top_left(center - size * 0.5, size)
    }

    /// From any two opposite corners.
    #[inline]
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self::from_top_left(a.min(b), (a - b).abs())
    }

    /// The top left corner.
    #[inline]
    pub const fn top_left(self) -> Vec2 {
        vec2(self.x, self.y)
    }

    /// The bottom right corner.
    #[inline]
    pub const fn bottom_right(self) -> Vec2 {
        vec2(self.right(), self.bottom())
    }

    /// The left edge, which is `x`.
    #[inline]
    pub const fn left(self) -> f32 {
        self.x
    }

    /// The top edge, which is `y`.
    #[inline]
    pub const fn top(self) -> f32 {
        self.y
    }

    /// The right edge.
    #[inline]
    pub const fn right(self) -> f32 {
        self.x + self.w
    }

    /// The bottom edge.
    #[inline]
    pub const fn bottom(self) -> f32 {
        self.y + self.h
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> Vec2 {
        vec2(self.w, self.h)
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.top_left() + self.size() * 0.5
    }

    /// Whether the point is inside. The left and top edges count, the right and bottom ones do not.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.top_left()).all() && point.cmplt(self.bottom_right()).all()
    }

    /// The nearest point that is inside or on an edge.
    #[inline]
    pub fn clamp_point(self, point: Vec2) -> Vec2 {
        point.min(self.bottom_right()).max(self.top_left())
    }

    /// Whether the two share any area. Touching is not overlapping.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The area that the two share.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.top_left().max(other.top_left()), self.bottom_right().min(other.bottom_right()));
        min.cmplt(max).all().then(|| Self::from_corners(min, max))
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::from_corners(self.top_left().min(other.top_left()), self.bottom_right().max(other.bottom_right()))
    }

    /// Moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        Self::from_top_left(self.top_left() + offset, self.size())
    }

    /// With every edge moved outwards by `margin`, or inwards if it is negative.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self::from_center(self.center(), (self.size() + 2.0 * margin).max(Vec2::ZERO))
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.top_left(), vec2(self.right(), self.top()), self.bottom_right(), vec2(self.left(), self.bottom())]
    }

    /// Its [`corners`](Self::corners) as they are seen when it is tilted about its middle, for
    /// [`Canvas::perspective`](super::Canvas::perspective). The eye is twice its longer side away.
    ///
    /// The angles are in radians. A positive `x` takes the right edge away from the eye, and a positive `y` the bottom one.
    pub fn tilted(self, angles: Vec2) -> [Vec2; 4] {
        self.corners().map(|corner| self.tilt_point(corner, angles))
    }

    pub(crate) fn tilt_point(self, point: Vec2, angles: Vec2) -> Vec2 {
        let turn = Mat3::from_rotation_y(-angles.x) * Mat3::from_rotation_x(angles.y);
        let turned = turn * (point - self.center()).extend(0.0);
        let distance = 2.0 * self.size().abs().max_element();
        // What would pass the eye stays just in front of it.
        self.center() + turned.truncate() / (1.0 + turned.z / distance).max(0.05)
    }

    pub(crate) fn bounds_under(self, matrix: Affine2) -> Self {
        let size = (matrix.matrix2.x_axis * self.w).abs() + (matrix.matrix2.y_axis * self.h).abs();
        Self::from_center(matrix.transform_point2(self.center()), size)
    }
}
