//! What a path is made of.

use glam::Vec2;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Contour {
    pub start: Vec2,
    pub pieces: Vec<Piece>,
    /// If so, its last piece ends at its start.
    pub is_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Piece {
    Line(Vec2),
    /// Its handles and its end.
    Curve([Vec2; 3]),
}

impl Piece {
    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Line(end) => std::slice::from_ref(end),
            Self::Curve(points) => points,
        }
    }

    pub fn end(self) -> Vec2 {
        let (Self::Line(end) | Self::Curve([_, _, end])) = self;
        end
    }
}
