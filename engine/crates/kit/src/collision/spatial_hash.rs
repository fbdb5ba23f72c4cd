use engine::graphics::Rect;
use glam::{IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;

/// What covers more cells than this is compared with everything instead.
const MAX_CELLS: f32 = 1024.0;

/// Finds what is near without looking at everything. Clear it and fill it again each step; it keeps its memory.
///
/// ```
/// # use engine::{kit::collision::SpatialHash, prelude::*};
/// let mut near = SpatialHash::new(32.0);
/// near.insert(Rect::new(10.0, 10.0, 8.0, 8.0), "coin");
/// near.insert(Rect::new(900.0, 10.0, 8.0, 8.0), "bat");
/// assert_eq!(Vec::from_iter(near.query(Rect::new(0.0, 0.0, 64.0, 64.0))), [&"coin"]);
/// ```
#[derive(Clone, Debug)]
pub struct SpatialHash<T> {
    cell_size: f32,
    items: Vec<(Rect, T)>,
    /// The last link of each cell. A link is an item, and the link before it.
    cells: FxHashMap<IVec2, usize>,
    links: Vec<(usize, Option<usize>)>,
    huge: Vec<usize>,
}

impl<T> SpatialHash<T> {
    /// Cells about twice as wide as a typical item work best.
    pub fn new(cell_size: f32) -> Self {
        Self {
            cell_size: cell_size.max(1e-6),
            items: Vec::new(),
            cells: FxHashMap::default(),
            links: Vec::new(),
            huge: Vec::new(),
        }
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.cell_size).floor().as_ivec2()
    }

    fn cells_under(&self, area: Rect) -> Option<impl Iterator<Item = IVec2> + use<T>> {
        let (min, max) = (self.cell_at(area.top_left()), self.cell_at(area.bottom_right()));
        let is_small = (area.size().abs() / self.cell_size + 1.0).element_product() <= MAX_CELLS;
        is_small.then(|| (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y))))
    }

    /// Adds an item with the box around it.
    pub fn insert(&mut self, bounds: Rect, item: T) {
        let index = self.items.len();
        self.items.push((bounds, item));
        match self.cells_under(bounds) {
            Some(cells) => cells.for_each(|cell| self.links.push((index, self.cells.insert(cell, self.links.len())))),
            None => self.huge.push(index),
        }
    }

    /// Each item whose box overlaps the area, once, in an order that is the same on every run.
    pub fn query(&self, area: Rect) -> impl Iterator<Item = &T> {
        let cells = self.cells_under(area);
        let (huge, everything) = if cells.is_some() { (&self.huge[..], 0..0) } else { (&[][..], 0..self.items.len()) };
        let in_cells = cells.into_iter().flatten().flat_map(move |cell| {
            let links = std::iter::successors(self.cells.get(&cell).copied(), |&link| self.links[link].1);
            // An item in several cells counts in the one where its overlap begins.
            links
                .map(|link| self.links[link].0)
                .filter(move |&item| self.cell_at(self.items[item].0.top_left().max(area.top_left())) == cell)
        });
        let found = in_cells.chain(huge.iter().copied()).chain(everything).map(|item| &self.items[item]);
        found.filter(move |(bounds, _)| bounds.overlaps(area)).map(|(_, item)| item)
    }

    /// Removes everything.
    pub fn clear(&mut self) {
        self.items.clear();
        self.cells.clear();
        self.links.clear();
        self.huge.clear();
    }
}

/// As its cell size and its items.
#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for SpatialHash<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.cell_size, &self.items).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for SpatialHash<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (cell_size, items) = <(f32, Vec<(Rect, T)>)>::deserialize(deserializer)?;
        let mut hash = Self::new(cell_size);
        items.into_iter().for_each(|(bounds, item)| hash.insert(bounds, item));
        Ok(hash)
    }
}
