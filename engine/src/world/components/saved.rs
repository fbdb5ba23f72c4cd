//! The store in a snapshot.

use super::{AnyHandle, Store, draw_list::DrawList, entry::Entry, tree::Tree};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};

pub(crate) struct SavedStore {
    /// In the order that their types were first added.
    pub columns: Vec<SavedType>,
    by_type: FxHashMap<TypeId, usize>,
    entries: Vec<Entry>,
    free_entries: Vec<u32>,
    last_serial: u64,
    draw_list: DrawList,
    tree: Tree,
    default_parent: Option<AnyHandle>,
    draw_levels: FxHashMap<AnyHandle, u32>,
}

pub(crate) struct SavedType {
    pub column: usize,
    pub count: usize,
    /// Of each slot.
    pub flags: Vec<u8>,
    pub values: Box<dyn Any>,
}

impl SavedStore {
    /// Whether the same components exist, with the same handles, parents and draw orders.
    pub fn has_same_layout(&self, other: &Self) -> bool {
        let parents = |it: &Self, entry| it.tree.parent(entry as u32);
        self.entries == other.entries
            && (0..self.entries.len()).all(|entry| parents(self, entry) == parents(other, entry))
    }
}

impl Store {
    /// `save` is given a column's number, and the column.
    pub fn save(&mut self, save: impl Fn(usize, &dyn Any) -> Box<dyn Any>) -> SavedStore {
        self.apply_changes();
        let save_type = |&column: &usize| {
            let slots = self.column(column);
            let flags = (0..slots.next_index()).map(|index| slots.flags(index).get()).collect();
            SavedType { column, count: self.count(column), flags, values: save(column, slots) }
        };
        SavedStore {
            columns: self.arrivals.borrow().iter().map(save_type).collect(),
            by_type: self.by_type.borrow().clone(),
            entries: self.entries.borrow().clone(),
            free_entries: self.free_entries.borrow().clone(),
            last_serial: self.last_serial.get(),
            draw_list: self.draw_list.clone(),
            tree: self.tree.borrow().clone(),
            default_parent: self.default_parent.get(),
            draw_levels: self.stacking.roots.borrow().clone(),
        }
    }

    /// `restore` is also given the saved column, and a way from a saved entry to where that component is now.
    pub fn restore(
        &mut self,
        saved: &SavedStore,
        restore: impl Fn(usize, &mut dyn Any, &dyn Any, &dyn Fn(u32) -> Option<usize>),
    ) {
        self.apply_changes();
        let entries = self.entries.get_mut();
        let find_survivor = |entry: u32| {
            let (then, now) = (&saved.entries[entry as usize], entries.get(entry as usize)?);
            ((now.serial, now.column) == (then.serial, then.column)).then_some(now.index as usize)
        };
        for (index, column) in self.columns.iter_mut().enumerate() {
            let found = saved.columns.iter().find(|it| it.column == index);
            self.counts[index].set(found.map_or(0, |it| it.count));
            match found {
                Some(found) => restore(index, &mut **column, &*found.values, &find_survivor),
                None => column.clear(),
            }
        }
        entries.clone_from(&saved.entries);
        self.arrivals.replace(saved.columns.iter().map(|it| it.column).collect());
        self.by_type.get_mut().clone_from(&saved.by_type);
        self.free_entries.get_mut().clone_from(&saved.free_entries);
        self.last_serial.set(saved.last_serial);
        self.draw_list = saved.draw_list.clone();
        self.tree.replace(saved.tree.clone());
        self.default_parent.set(saved.default_parent);
        self.stacking.roots.get_mut().clone_from(&saved.draw_levels);
    }
}
