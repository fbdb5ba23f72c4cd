//! Distances and sweeps between shapes, in closed form and double precision, so that no length or speed makes one miss.
//!
//! Every shape is made of convex pieces, each a point, a line or a polygon with a radius. For a pair of pieces, the
//! positions at which the first would overlap the second form one rounded polygon, their [`Barrier`]. A moving shape is
//! then just a point outside some barriers.

mod barrier;
mod edge_index;
mod pieces;

pub(super) use barrier::{Barrier, Nearest};
pub(super) use edge_index::EdgeIndex;
pub(super) use pieces::{Bounds, Place, Placed};

use barrier::Corner;
use glam::DVec2;
use pieces::Piece;

/// Holds the points of pieces and barriers, so that making them allocates nothing once it has grown.
#[derive(Default)]
pub(super) struct Geometry {
    points: Vec<DVec2>,
    corners: Vec<Corner>,
    own_pieces: Vec<Piece>,
    other_pieces: Vec<Piece>,
}

impl Geometry {
    /// Every barrier that it has given is then void.
    pub fn clear(&mut self) {
        self.points.clear();
        self.corners.clear();
    }

    /// Gives a barrier for each pair of pieces that could touch, if `own` were moved by anything within `shifts`.
    /// Points are relative to `origin`.
    pub fn find_barriers(
        &mut self,
        own: Placed<'_>,
        other: Placed<'_>,
        origin: DVec2,
        shifts: Bounds,
        mut found: impl FnMut(Barrier),
    ) {
        let own = own.relative_to(origin);
        let other = other.relative_to(origin);
        self.own_pieces.clear();
        own.add_pieces(|| other.bounds().swept(shifts.reversed()), &mut self.points, &mut self.own_pieces);
        for own_piece in &self.own_pieces {
            let reach = own_piece.bounds(&self.points).swept(shifts);
            self.other_pieces.clear();
            other.add_pieces(|| reach, &mut self.points, &mut self.other_pieces);
            for other_piece in &self.other_pieces {
                if other_piece.bounds(&self.points).overlaps(reach) {
                    found(Barrier::between(*own_piece, *other_piece, &self.points, &mut self.corners));
                }
            }
        }
    }
}

/// A run of items in one of a [`Geometry`]'s lists.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
}

impl Span {
    fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.start..self.end]
    }
}

/// It points out of a polygon whose corners run in the order of growing angles.
fn outward_of(edge: DVec2) -> DVec2 {
    -edge.perp().normalize_or_zero()
}
