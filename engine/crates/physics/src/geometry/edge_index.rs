//! Finds the edges of a level that are near a small shape, at a cost that does not grow with the level.

use glam::IVec2;
use rapier2d::parry::{
    bounding_volume::{Aabb, BoundingVolume},
    math::Vector,
    shape::{Polyline, Segment},
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

const CELL: f32 = 64.0;
/// It starts afresh when it has this many, so that it stays small in a world of any size.
const MOST_CELLS: usize = 1 << 15;

/// For each cell that has been asked about, the edges of a polyline that a box starting there can reach.
#[derive(Default)]
pub(crate) struct EdgeIndex(RefCell<FxHashMap<IVec2, Box<[Segment]>>>);

impl Clone for EdgeIndex {
    /// No answer depends on what it holds, so a snapshot need not keep it.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl EdgeIndex {
    pub(super) fn for_each_in(&self, polyline: &Polyline, wanted: &Aabb, visit: impl FnMut(Segment)) {
        let search = |area| polyline.bvh().intersect_aabb(area).map(|edge| polyline.segment(edge));
        let cell = (wanted.mins / CELL).floor();
        let area = Aabb::new(cell * CELL, (cell + Vector::splat(2.0)) * CELL);
        if !area.contains(wanted) {
            return search(wanted).for_each(visit);
        }
        let mut cells = self.0.borrow_mut();
        if cells.len() == MOST_CELLS {
            cells.clear();
        }
        let edges = cells.entry(IVec2::new(cell.x as i32, cell.y as i32)).or_insert_with(|| search(&area).collect());
        let is_near = |edge: &Segment| Aabb::new(edge.a.min(edge.b), edge.a.max(edge.b)).intersects(wanted);
        edges.iter().copied().filter(is_near).for_each(visit);
    }
}
