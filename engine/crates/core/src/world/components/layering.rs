//! Sorts the draw list by layer, and by y where that is asked for.

use super::{
    DrawItem, Run,
    entry::Entry,
    radix::Presort,
    tree::Tree,
    y_sort::{self, YSort},
};
use glam::Vec2;
use std::ops::Range;

/// What a component asks for by itself.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct LayerWish {
    pub layer: Option<u16>,
    pub y_sort: bool,
    pub has_transform: bool,
}

/// The layers of one frame, as numbers.
#[derive(Default, PartialEq)]
pub(crate) struct LayerPlan {
    /// Whether anything differs from one plain layer.
    pub is_needed: bool,
    pub default_layer: u16,
    /// By layer.
    pub sorts_by_y: Vec<bool>,
    /// By column.
    pub types: Vec<LayerWish>,
    /// Entries that have been given a layer of their own, sorted.
    pub assigned: Vec<(u32, u16)>,
}

impl LayerPlan {
    fn copy_from(&mut self, other: &Self) {
        (self.is_needed, self.default_layer) = (other.is_needed, other.default_layer);
        self.sorts_by_y.clone_from(&other.sorts_by_y);
        self.types.clone_from(&other.types);
        self.assigned.clone_from(&other.assigned);
    }
}

/// What a family that is sorted as one has in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    layer: u16,
    draw_order: i32,
    /// Those that are not come first, and pass nothing to their children.
    is_by_y: bool,
    /// Of the family's root.
    serial: u64,
    root: u32,
}

impl SortKey {
    /// All but the family, for the usual numbers of layers and draw orders.
    fn roughly(self) -> u32 {
        const ORDERS: i32 = 1 << 23;
        let order = self.draw_order.clamp(-ORDERS, ORDERS - 1) + ORDERS;
        u32::from(self.layer) << 25 | order.cast_unsigned() << 1 | u32::from(self.is_by_y)
    }
}

/// All but the order by y is kept until components come, go or change their layers.
#[derive(Default)]
pub(super) struct Layering {
    plan: LayerPlan,
    /// By entry.
    keys: Vec<SortKey>,
    /// The items as they would be sorted if every y were the same, and the root of each.
    pub level: Vec<DrawItem>,
    roots: Vec<u32>,
    /// The stretches that are sorted by y.
    stretches: Vec<Range<usize>>,
    presort: Presort<DrawItem>,
    y_sort: YSort,
    /// By column: whether it has any roots that are sorted by y.
    pub needs_places: Vec<bool>,
    /// By entry, for those roots.
    pub places: Vec<Vec2>,
    pub sorted: Vec<DrawItem>,
    /// One for each layer.
    pub runs: Vec<Run>,
}

impl Layering {
    pub fn layer_of(&self, item: &DrawItem) -> u16 {
        self.keys[item.entry as usize].layer
    }

    pub fn sorts_by_y(&self, layer: u16) -> bool {
        self.stretches.iter().any(|stretch| self.layer_of(&self.level[stretch.start]) == layer)
    }

    pub fn follows(&self, plan: &LayerPlan) -> bool {
        self.plan == *plan
    }

    pub fn regroup(
        &mut self,
        plan: &LayerPlan,
        items: &[DrawItem],
        entries: &[Entry],
        tree: &Tree,
        is_group: impl Fn(Entry) -> bool,
    ) {
        self.plan.copy_from(plan);
        self.find_keys(entries, tree, is_group);
        let keys = &self.keys;
        let key_of = |item: &DrawItem| keys[item.entry as usize];
        self.level.clear();
        self.level.extend(items.iter().filter(|item| entries[item.entry as usize].serial == item.serial));
        self.presort.by(&mut self.level, |item| key_of(item).roughly());
        self.level.sort_unstable_by_key(|item| (key_of(item), item.key()));
        self.sorted.clone_from(&self.level);
        self.roots.clear();
        self.roots.extend(self.level.iter().map(|item| key_of(item).root));
        self.y_sort.forget(self.level.len());

        self.stretches.clear();
        self.runs.clear();
        let stretch_of = |item: &DrawItem| SortKey { serial: 0, root: 0, ..key_of(item) };
        for stretch in self.level.chunk_by(|one, other| stretch_of(one) == stretch_of(other)) {
            let (key, start) = (key_of(&stretch[0]), self.runs.last().map_or(0, |run| run.items.end));
            let items = start..start + stretch.len();
            self.stretches.extend(key.is_by_y.then(|| items.clone()));
            match self.runs.last_mut().filter(|run| run.layer == key.layer) {
                Some(run) => run.items.end = items.end,
                None => self.runs.push(Run { items, layer: key.layer, rank: 0 }),
            }
        }
    }

    fn find_keys(&mut self, entries: &[Entry], tree: &Tree, is_group: impl Fn(Entry) -> bool) {
        let plan = &self.plan;
        self.keys.resize(entries.len(), SortKey::default());
        self.places.resize(entries.len(), Vec2::ZERO);
        self.needs_places.clear();
        self.needs_places.resize(plan.types.len(), false);
        for entry in tree.top_down(entries.len() as u32).filter(|&entry| entries[entry as usize].serial != 0) {
            let Entry { serial, column, draw_order, .. } = entries[entry as usize];
            let (wish, outer) = (plan.types[column as usize], tree.parent(entry).map(|it| self.keys[it as usize]));
            let assigned = plan.assigned.binary_search_by_key(&entry, |it| it.0).ok().map(|at| plan.assigned[at].1);
            let layer = assigned.or(wish.layer).or(outer.map(|it| it.layer)).unwrap_or(plan.default_layer);
            let family = outer.filter(|outer| outer.is_by_y && outer.layer == layer && !wish.y_sort);
            let family = family.filter(|family| !is_group(entries[family.root as usize]));
            self.keys[entry as usize] = family.unwrap_or_else(|| {
                let is_by_y = wish.has_transform && (wish.y_sort || plan.sorts_by_y[usize::from(layer)]);
                self.needs_places[column as usize] |= is_by_y;
                SortKey { layer, draw_order, is_by_y, serial, root: entry }
            });
        }
    }

    /// For an upright camera, once the places are known.
    pub fn sort_by_y(&mut self) {
        let (places, roots, level) = (&self.places[..], &self.roots[..], &self.level[..]);
        for stretch in &self.stretches {
            let order = self.y_sort.sort(stretch.clone(), |place| places[roots[place] as usize].y);
            self.sorted[stretch.clone()].iter_mut().zip(order).for_each(|(item, place)| *item = level[place]);
        }
    }

    /// Sorts items of one layer again, by how far they lie in a direction. `None` if none is sorted by y.
    pub fn sorted_along(&self, items: &[DrawItem], down: Vec2) -> Option<Vec<DrawItem>> {
        let key_of = |item: &DrawItem| self.keys[item.entry as usize];
        if !items.iter().any(|item| key_of(item).is_by_y) {
            return None;
        }
        let stretch_of = |item: &DrawItem| (key_of(item).draw_order, key_of(item).is_by_y);
        let mut sorted = items.to_vec();
        for stretch in sorted.chunk_by_mut(|one, other| stretch_of(one) == stretch_of(other)) {
            if key_of(&stretch[0]).is_by_y {
                stretch.sort_by_cached_key(|item| {
                    let SortKey { root, serial, .. } = key_of(item);
                    (y_sort::key(self.places[root as usize].dot(down), 0), serial)
                });
            }
        }
        Some(sorted)
    }
}
