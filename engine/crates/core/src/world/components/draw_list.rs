//! The components that draw, across all types, in drawing order.

use super::{entry::Entry, radix::Presort};
use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

#[derive(Clone, Copy)]
pub(crate) struct DrawItem {
    pub column: u32,
    pub index: u32,
    order: i32,
    pub entry: u32,
    pub(super) serial: u64,
}

impl DrawItem {
    pub(super) fn new(entry: u32, found: &Entry) -> Self {
        let Entry { serial, column, index, draw_order } = *found;
        Self { column, index, order: draw_order, entry, serial }
    }

    /// Reads its place and order anew. False if it has been removed.
    fn refresh(&mut self, entries: &[Entry]) -> bool {
        let entry = &entries[self.entry as usize];
        (self.index, self.order) = (entry.index, entry.draw_order);
        entry.serial == self.serial
    }

    pub(super) fn key(&self) -> (i32, u64) {
        (self.order, self.serial)
    }
}

/// A stretch of the draw list with one layer and one draw level.
#[derive(Clone)]
pub(crate) struct Run {
    pub items: Range<usize>,
    pub layer: u16,
    /// How many draw levels lie below it.
    pub rank: u32,
}

/// It is brought up to date only for drawing, so a step pays nothing for its length.
#[derive(Default)]
pub(super) struct DrawList {
    /// Those that were removed stay until their column closes its gaps; their slots say so.
    items: Vec<DrawItem>,
    /// How many of the first are known to have been removed.
    skipped: usize,
    added: RefCell<Vec<DrawItem>>,
    /// How long `added` may get before those that were removed again are taken out of it.
    added_limit: usize,
    /// By column: whether it has any items, and whether its components have moved since.
    columns: Vec<(bool, bool)>,
    is_reordered: Cell<bool>,
    presort: Presort<DrawItem>,
}

impl DrawList {
    /// It keeps its own memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.items.clone_from(&other.items);
        self.skipped = other.skipped;
        self.added.get_mut().clone_from(&other.added.borrow());
        self.added_limit = other.added_limit;
        self.columns.clone_from(&other.columns);
        self.is_reordered.set(other.is_reordered.get());
    }

    pub fn items(&self) -> &[DrawItem] {
        &self.items[self.skipped..]
    }

    #[inline]
    pub fn add(&self, item: DrawItem) {
        self.added.borrow_mut().push(item);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.items) + size_of_val(&**self.added.borrow())
    }

    pub fn note_reordered(&self) {
        self.is_reordered.set(true);
    }

    pub fn note_moved(&mut self, column: usize) {
        if let Some((has_items, has_moved)) = self.columns.get_mut(column) {
            *has_moved = *has_items;
        }
    }

    /// Keeps a game that is never drawn from growing.
    pub fn forget_removed(&mut self, entries: &[Entry]) {
        let added = self.added.get_mut();
        if added.len() > self.added_limit {
            added.retain_mut(|item| item.refresh(entries));
            self.added_limit = 2 * added.len() + 4096;
        }
    }

    pub fn update(&mut self, entries: &[Entry]) {
        let is_reordered = self.is_reordered.take();
        if is_reordered || self.columns.iter().any(|(_, has_moved)| *has_moved) {
            self.items.drain(..std::mem::take(&mut self.skipped));
            self.items
                .retain_mut(|item| !(is_reordered || self.columns[item.column as usize].1) || item.refresh(entries));
            self.columns.iter_mut().for_each(|(_, has_moved)| *has_moved = false);
        }
        if is_reordered {
            self.sort();
        }
        self.skipped +=
            self.items().iter().take_while(|item| entries[item.entry as usize].serial != item.serial).count();

        let mut added = self.added.take();
        added.retain_mut(|item| item.refresh(entries));
        for item in &added {
            self.columns.resize(self.columns.len().max(item.column as usize + 1), (false, false));
            self.columns[item.column as usize].0 = true;
        }
        self.insert(&mut added);
        self.added.replace(added);
    }

    fn sort(&mut self) {
        self.presort.by(&mut self.items, |item| item.serial as u32);
        self.presort.by(&mut self.items, |item| item.order.cast_unsigned() ^ 1 << 31);
        self.items.sort_unstable_by_key(DrawItem::key);
    }

    /// Merges from the back, so that only what is drawn after the new items has to move.
    fn insert(&mut self, added: &mut Vec<DrawItem>) {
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
}
