//! The cells of one layer.

use super::tile::Flips;
use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const CHUNK: i32 = 16;
/// How far a cell can be from the first, in either direction.
pub(super) const MAX_COORDINATE: i32 = 1 << 24;

pub(super) type Chunk = [Option<Cell>; (CHUNK * CHUNK) as usize];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    pub kind: u32,
    pub flips: Flips,
}

/// Only chunks with something in them are stored, so an infinite map costs what it holds. Clones share them.
#[derive(Clone)]
pub(super) struct Cells {
    chunks: FxHashMap<IVec2, Arc<Chunk>>,
    /// The first and the last cell that may hold something.
    pub min: IVec2,
    pub max: IVec2,
}

impl Cells {
    pub fn new() -> Self {
        Self { chunks: FxHashMap::default(), min: IVec2::MAX, max: IVec2::MIN }
    }

    fn locate(at: IVec2) -> (IVec2, usize) {
        let inside = at & (CHUNK - 1);
        (at - inside, (inside.y * CHUNK + inside.x) as usize)
    }

    pub fn set(&mut self, at: IVec2, cell: Option<Cell>) {
        let (chunk, index) = Self::locate(at);
        if cell.is_some() || self.chunks.contains_key(&chunk) {
            Arc::make_mut(self.chunks.entry(chunk).or_insert_with(|| Arc::new([None; _])))[index] = cell;
            (self.min, self.max) = (self.min.min(at), self.max.max(at));
        }
    }

    pub fn bytes(&self) -> usize {
        self.chunks.len() * size_of::<Chunk>()
    }

    /// The cells in which this clone of `original` differs from it, row by row.
    pub fn changes_from(&self, original: &Self) -> Vec<(IVec2, Option<Cell>)> {
        let mut changes = Vec::new();
        for (&corner, now) in &self.chunks {
            let before = original.chunks.get(&corner);
            if before.is_none_or(|before| !Arc::ptr_eq(before, now)) {
                let changed =
                    (0..).zip(**now).filter(|&(index, cell)| cell != before.and_then(|it| it[index as usize]));
                changes.extend(changed.map(|(index, cell)| (corner + ivec2(index % CHUNK, index / CHUNK), cell)));
            }
        }
        changes.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        changes
    }

    /// The stretches of a row from `first` to `last_x` that may hold something, each with its first cell.
    #[inline]
    pub fn row(&self, first: IVec2, last_x: i32) -> impl Iterator<Item = (IVec2, &[Option<Cell>])> {
        (first.x & !(CHUNK - 1)..=last_x).step_by(CHUNK as usize).filter_map(move |left| {
            let start = ivec2(left.max(first.x), first.y);
            let ((chunk, index), count) = (Self::locate(start), (left + CHUNK).min(last_x + 1) - start.x);
            Some((start, &self.chunks.get(&chunk)?[index..][..count as usize]))
        })
    }

    /// The cells from `first` to `last` that hold something, if those are so few that going through the rest is a waste.
    pub fn sparse_in(&self, [first, last]: [IVec2; 2]) -> Option<Vec<(IVec2, Cell)>> {
        let area = (last.as_vec2() - first.as_vec2() + 1.0).element_product();
        let is_inside =
            |at: IVec2, reach| at.cmple(last).all() && at.saturating_add(IVec2::splat(reach)).cmpge(first).all();
        (area > 4.0 * (self.chunks.len() as f32) * (CHUNK * CHUNK) as f32).then(|| {
            let chunks = self.chunks.iter().filter(|(corner, _)| is_inside(**corner, CHUNK - 1));
            chunks
                .flat_map(|(corner, cells)| Self::filled(*corner, &**cells))
                .filter(|(at, _)| is_inside(*at, 0))
                .collect()
        })
    }

    /// In no particular order.
    pub fn all(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.chunks.iter().flat_map(|(corner, cells)| Self::filled(*corner, &**cells))
    }

    fn filled(corner: IVec2, chunk: &[Option<Cell>]) -> impl Iterator<Item = (IVec2, Cell)> {
        (0..).zip(chunk).filter_map(move |(index, cell)| Some((corner + ivec2(index % CHUNK, index / CHUNK), (*cell)?)))
    }

    pub fn get(&self, at: IVec2) -> Option<Cell> {
        let (chunk, index) = Self::locate(at);
        self.chunks.get(&chunk)?[index]
    }
}
