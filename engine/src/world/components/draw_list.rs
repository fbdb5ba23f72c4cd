//! The components that draw, across all types, in drawing order.

use super::entry::Entry;

#[derive(Clone, Copy)]
pub(crate) struct DrawItem {
    pub column: u32,
    pub index: u32,
    order: i32,
    pub(super) entry: u32,
    pub(super) serial: u64,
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

    /// Merges from the back, so that only what is drawn after the new items has to move.
    pub fn insert(&mut self, added: &mut Vec<DrawItem>) {
        added.sort_unstable_by_key(DrawItem::key);
        let is_last = |new_item: &DrawItem| self.items().last().is_none_or(|last| last.key() < new_item.key());
        if added.first().is_none_or(is_last) {
            return self.items.append(added);
        }
        let mut unmoved = self.items.len();
        self.items.extend_from_slice(added);
        while let Some(new_item) = added.pop() {
            let place =
                self.skipped + self.items[self.skipped..unmoved].partition_point(|item| item.key() < new_item.key());
            self.items.copy_within(place..unmoved, place + added.len() + 1);
            self.items[place + added.len()] = new_item;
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
