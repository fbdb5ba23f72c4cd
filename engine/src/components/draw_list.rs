//! The components that draw, across all types, in drawing order.

use super::store::Entry;

#[derive(Clone, Copy)]
pub(crate) struct DrawItem {
    pub column: u32,
    pub index: u32,
    order: i32,
    entry: u32,
    serial: u64,
}

impl DrawItem {
    pub(super) fn new(entry: u32, found: &Entry) -> Self {
        let Entry { serial, column, index, draw_order } = *found;
        Self { column, index, order: draw_order, entry, serial }
    }

    fn key(&self) -> (i32, u64) {
        (self.order, self.serial)
    }
}

#[derive(Default)]
pub(super) struct DrawList {
    /// Those that were removed stay until the next refresh; their slots say so.
    items: Vec<DrawItem>,
    /// How many of the first are known to have been removed.
    skipped: usize,
}

impl DrawList {
    pub fn items(&self) -> &[DrawItem] {
        &self.items[self.skipped..]
    }

    pub fn skip_leading_gaps(&mut self, entries: &[Entry]) {
        self.skipped +=
            self.items().iter().take_while(|item| entries[item.entry as usize].serial != item.serial).count();
    }

    /// Merges from the back, so that only what is drawn after the newcomers has to move.
    pub fn insert(&mut self, newcomers: &mut Vec<DrawItem>) {
        newcomers.sort_unstable_by_key(DrawItem::key);
        let is_last = |newcomer: &DrawItem| self.items().last().is_none_or(|last| last.key() < newcomer.key());
        if newcomers.first().is_none_or(is_last) {
            return self.items.append(newcomers);
        }
        let mut unmoved = self.items.len();
        self.items.extend_from_slice(newcomers);
        while let Some(newcomer) = newcomers.pop() {
            let place =
                self.skipped + self.items[self.skipped..unmoved].partition_point(|item| item.key() < newcomer.key());
            self.items.copy_within(place..unmoved, place + newcomers.len() + 1);
            self.items[place + newcomers.len()] = newcomer;
            unmoved = place;
        }
    }

    /// Reads every item's place and order anew.
    pub fn refresh(&mut self, entries: &[Entry], reordered: bool) {
        self.items.drain(..std::mem::take(&mut self.skipped));
        self.items.retain_mut(|item| {
            let entry = &entries[item.entry as usize];
            (item.index, item.order) = (entry.index, entry.draw_order);
            entry.serial == item.serial
        });
        if reordered {
            self.items.sort_unstable_by_key(DrawItem::key);
        }
    }
}
