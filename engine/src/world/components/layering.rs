//! Sorts the draw list by layer, and by y where that is asked for.

use super::{DrawItem, entry::Entry, tree::Tree};

/// What a component asks for by itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct LayerWish {
    pub layer: Option<u16>,
    pub y_sort: bool,
    pub has_transform: bool,
}

/// The layers of one frame, as numbers.
#[derive(Default)]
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

/// What a family that is sorted as one has in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    layer: u16,
    draw_order: i32,
    /// `None` comes first, and does not pass to children.
    y: Option<i32>,
    serial: u64,
}

#[derive(Default)]
pub(super) struct Layering {
    /// By entry.
    keys: Vec<SortKey>,
    keyed: Vec<(SortKey, DrawItem)>,
    pub sorted: Vec<DrawItem>,
}

/// Numbers that are in the order of `f32::total_cmp`.
fn ordered(y: f32) -> i32 {
    let bits = (y + 0.0).to_bits().cast_signed();
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

impl Layering {
    pub fn layer_of(&self, item: &DrawItem) -> u16 {
        self.keys[item.entry as usize].layer
    }

    pub fn sort(
        &mut self,
        plan: &LayerPlan,
        items: &[DrawItem],
        entries: &[Entry],
        tree: &Tree,
        y_of: impl Fn(u32) -> f32,
    ) {
        self.keys.resize(entries.len(), SortKey::default());
        for entry in tree.top_down(entries.len() as u32).filter(|&entry| entries[entry as usize].serial != 0) {
            let Entry { serial, column, draw_order, .. } = entries[entry as usize];
            let (wish, outer) = (plan.types[column as usize], tree.parent(entry).map(|it| self.keys[it as usize]));
            let assigned = plan.assigned.binary_search_by_key(&entry, |it| it.0).ok().map(|at| plan.assigned[at].1);
            let layer = assigned.or(wish.layer).or(outer.map(|it| it.layer)).unwrap_or(plan.default_layer);
            let family = outer.filter(|outer| outer.y.is_some() && outer.layer == layer && !wish.y_sort);
            self.keys[entry as usize] = family.unwrap_or_else(|| {
                let is_sorted = wish.has_transform && (wish.y_sort || plan.sorts_by_y[usize::from(layer)]);
                SortKey { layer, draw_order, y: is_sorted.then(|| ordered(y_of(entry))), serial }
            });
        }
        let present = items.iter().filter(|item| entries[item.entry as usize].serial == item.serial);
        self.keyed.extend(present.map(|item| (self.keys[item.entry as usize], *item)));
        self.keyed.sort_unstable_by(|(one, item), (other, other_item)| {
            one.cmp(other).then_with(|| item.key().cmp(&other_item.key()))
        });
        self.sorted.clear();
        self.sorted.extend(self.keyed.drain(..).map(|(_, item)| item));
    }
}
