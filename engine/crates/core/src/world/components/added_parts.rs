//! The parts that components have been given at run time, by type.

use super::{AppendOnly, Column, Slot, flag, raw::RawColumn};
use rustc_hash::FxHashMap;
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
};

const NONE: u32 = u32::MAX;

/// A slot's entry is that of the part's owner.
pub(crate) struct PartColumn {
    pub column: Column,
    /// By the owner's entry.
    indices: RefCell<Vec<u32>>,
    count: Cell<usize>,
    /// Those that were removed while they were borrowed.
    undropped: RefCell<Vec<usize>>,
}

impl PartColumn {
    pub fn count(&self) -> usize {
        self.count.get()
    }

    #[inline]
    pub fn index_of(&self, entry: u32) -> Option<usize> {
        let index = *self.indices.borrow().get(entry as usize)?;
        (index != NONE).then_some(index as usize)
    }

    #[inline]
    pub fn slot_of(&self, entry: u32) -> Option<Slot<'_>> {
        self.index_of(entry).map(|index| self.column.slot(index))
    }

    /// In the order added.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        self.column.slots().filter(|slot| slot.flags.get() & flag::REMOVED == 0)
    }

    /// The owner must have none.
    pub fn insert<P: Any>(&self, entry: u32, part: P) {
        self.column.push(entry, 0, part);
        self.link(entry, self.column.next_index() - 1);
    }

    fn link(&self, entry: u32, index: usize) {
        let mut indices = self.indices.borrow_mut();
        if indices.len() <= entry as usize {
            indices.resize(entry as usize + 1, NONE);
        }
        indices[entry as usize] = index as u32;
        self.count.update(|count| count + 1);
    }

    /// False if the owner has none.
    pub fn remove(&self, entry: u32) -> bool {
        let Some(slot) = self.slot_of(entry) else { return false };
        self.indices.borrow_mut()[entry as usize] = NONE;
        self.count.update(|count| count - 1);
        slot.flags.set(flag::REMOVED);
        if !self.column.try_drop(slot.index) {
            self.undropped.borrow_mut().push(slot.index);
        }
        true
    }

    fn apply_changes(&mut self) {
        for index in self.undropped.get_mut().drain(..) {
            self.column.try_drop(index);
        }
        self.column.merge_added();
        let indices = self.indices.get_mut();
        self.column.compact_if_worthwhile(|entry, index| indices[entry as usize] = index as u32);
    }

    pub fn clear(&mut self) {
        self.column.clear();
        self.indices.get_mut().clear();
        self.count.set(0);
        self.undropped.get_mut().clear();
    }

    /// Takes these parts in place of its own.
    pub fn replace_all(&mut self, parts: RawColumn) {
        self.clear();
        self.column.raw = parts;
        self.column.merge_added();
        for index in 0..self.column.next_index() {
            self.link(self.column.entry(index), index);
        }
    }

    pub fn raw(&self) -> &RawColumn {
        &self.column.raw
    }
}

#[derive(Default)]
pub(crate) struct AddedParts {
    pub columns: AppendOnly<PartColumn>,
    by_type: RefCell<FxHashMap<TypeId, usize>>,
}

impl AddedParts {
    /// Its place among the columns.
    #[inline]
    pub fn find(&self, id: TypeId) -> Option<usize> {
        self.by_type.borrow().get(&id).copied()
    }

    /// `None` while no component has such a part.
    #[inline]
    pub fn column_of(&self, id: TypeId) -> Option<&PartColumn> {
        Some(&self.columns[self.find(id)?]).filter(|parts| parts.count() > 0)
    }

    pub fn add_column(&self, raw: RawColumn) -> usize {
        self.by_type.borrow_mut().insert(raw.value_id(), self.columns.len());
        let column = Column::new(raw, None);
        self.columns.push(PartColumn {
            column,
            indices: RefCell::default(),
            count: Cell::new(0),
            undropped: RefCell::default(),
        });
        self.columns.len() - 1
    }

    pub(super) fn apply_changes(&mut self) {
        for parts in self.columns.iter_mut() {
            parts.apply_changes();
        }
    }
}
