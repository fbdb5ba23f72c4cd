//! A map, in the form that it is drawn from.

use super::{MapObject, Properties, grid::Grid};
use crate::graphics::{Color, Rect};
use glam::{IVec2, Vec2, Vec4, ivec2};
use rustc_hash::FxHashMap;
use std::{path::PathBuf, sync::Arc, time::Duration};

const CHUNK: i32 = 16;

#[doc(hidden)]
pub struct MapData {
    pub(super) path: PathBuf,
    pub(super) grid: Grid,
    pub(super) bounds: Rect,
    pub(super) background: Option<Color>,
    pub(super) parallax_origin: Vec2,
    pub(super) properties: Properties,
    /// Bottom first, with what their groups add worked in.
    pub(super) layers: Vec<Layer>,
    pub(super) kinds: Vec<Arc<TileKind>>,
    /// By kind, for those that just fill their cell and never change: the texture, and the corners in it.
    pub(super) plain: Vec<Option<(usize, Vec4)>>,
    /// How far any tile reaches from its cell.
    pub(super) overhang: f32,
    pub(super) objects: Vec<MapObject>,
    /// Each a texture, and the one that is its normal map.
    pub(super) normal_maps: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub(super) struct Look {
    /// Those of its groups, then its own.
    pub names: Vec<String>,
    pub visible: bool,
    pub offset: Vec2,
    pub parallax: Vec2,
    pub tint: Color,
}

pub(super) struct Layer {
    pub look: Look,
    pub properties: Properties,
    pub content: LayerContent,
}

pub(super) enum LayerContent {
    Group,
    Tiles(Cells),
    /// In drawing order.
    Objects(Vec<Stamp>),
    Image {
        texture: usize,
        repeat: glam::BVec2,
    },
}

#[derive(Debug)]
#[cfg_attr(feature = "storage", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TileKind {
    pub id: u32,
    pub class: String,
    pub properties: Properties,
    pub texture: usize,
    pub source: Rect,
    pub size: Vec2,
    pub offset: Vec2,
    /// Each frame's texture and source, and how long it is shown.
    pub animation: Vec<((usize, Rect), Duration)>,
    /// Its collision shapes, as polygons in fractions of its size.
    #[cfg_attr(feature = "storage", serde(default))]
    pub shapes: Vec<Vec<Vec2>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub kind: u32,
    pub flip_x: bool,
    pub flip_y: bool,
    pub flip_diagonal: bool,
}

/// A tile object.
pub(super) struct Stamp {
    pub object: usize,
    pub cell: Cell,
    pub opacity: f32,
}

/// Only chunks with something in them are stored, so an infinite map costs what it holds.
pub(super) struct Cells {
    chunks: FxHashMap<IVec2, Box<[Option<Cell>; (CHUNK * CHUNK) as usize]>>,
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

    pub fn set(&mut self, at: IVec2, cell: Cell) {
        let (chunk, index) = Self::locate(at);
        self.chunks.entry(chunk).or_insert_with(|| Box::new([None; _]))[index] = Some(cell);
        (self.min, self.max) = (self.min.min(at), self.max.max(at));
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
