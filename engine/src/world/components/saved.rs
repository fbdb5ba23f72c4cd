//! The store in a snapshot.

use super::{AnyHandle, FindSurvivor, Store, layout::Layout};
use crate::world::snapshots::values::SavedValues;
use rustc_hash::FxHashMap;
use std::{any::Any, rc::Rc};

pub(crate) struct SavedStore {
    /// In the order that their types were first added.
    pub columns: Vec<SavedColumn>,
    pub(super) layout: Rc<Layout>,
    pub(super) default_parent: Option<AnyHandle>,
    pub(super) draw_levels: FxHashMap<AnyHandle, u32>,
}

pub(crate) struct SavedColumn {
    pub column: usize,
    pub count: usize,
    pub values: Box<dyn SavedValues>,
}

impl SavedStore {
    /// Whether the same components exist, with the same handles, parents and draw orders.
    pub fn has_same_layout(&self, other: &Self) -> bool {
        let (one, other) = (&self.layout, &other.layout);
        let is_same_parent = |entry| one.tree.parent(entry) == other.tree.parent(entry);
        one.entries == other.entries && (0..one.entries.len() as u32).all(is_same_parent)
    }

    /// An estimate, which counts a shared layout in full.
    pub fn bytes(&self) -> usize {
        self.layout.bytes() + self.columns.iter().map(|it| it.values.bytes()).sum::<usize>()
    }
}

impl Store {
    /// `save` is given a column's number, and the column.
    pub fn save(&mut self, save: impl Fn(usize, &dyn Any) -> Box<dyn SavedValues>) -> SavedStore {
        self.apply_changes();
        let layout = self.saved_layout.take().unwrap_or_else(|| Rc::new(self.copy_layout()));
        self.saved_layout.set(Some(layout.clone()));
        let save_column = |&column: &usize| SavedColumn {
            column,
            count: self.count(column),
            values: save(column, self.column(column)),
        };
        SavedStore {
            columns: self.arrivals.borrow().iter().map(save_column).collect(),
            layout,
            default_parent: self.default_parent.get(),
            draw_levels: self.stacking.roots.borrow().clone(),
        }
    }

    fn copy_layout(&self) -> Layout {
        Layout {
            by_type: self.by_type.borrow().clone(),
            entries: self.entries.borrow().clone(),
            free_entries: self.free_entries.borrow().clone(),
            last_serial: self.last_serial.get(),
            draw_list: self.draw_list.clone(),
            tree: self.tree.borrow().clone(),
        }
    }

    /// `restore` is given a column's number, the column, and its saved values.
    pub fn restore(
        &mut self,
        saved: &SavedStore,
        restore: impl Fn(usize, &mut dyn Any, &dyn SavedValues, FindSurvivor<'_>),
    ) {
        self.apply_changes();
        let layout = &saved.layout;
        let has_moved = self.saved_layout.take().is_none_or(|current| !Rc::ptr_eq(&current, layout));
        let entries = self.entries.get_mut();
        let find_survivor = |entry: u32| {
            let (then, now) = (&layout.entries[entry as usize], entries.get(entry as usize)?);
            ((now.serial, now.column) == (then.serial, then.column)).then_some(now.index as usize)
        };
        for (index, column) in self.columns.iter_mut().enumerate() {
            let found = saved.columns.iter().find(|it| it.column == index);
            self.counts[index].set(found.map_or(0, |it| it.count));
            match found {
                Some(found) => restore(index, &mut **column, &*found.values, has_moved.then_some(&find_survivor)),
                None => column.clear(),
            }
        }
        if has_moved {
            entries.clone_from(&layout.entries);
            self.arrivals.replace(saved.columns.iter().map(|it| it.column).collect());
            self.by_type.get_mut().clone_from(&layout.by_type);
            self.free_entries.get_mut().clone_from(&layout.free_entries);
            self.last_serial.set(layout.last_serial);
            self.draw_list = layout.draw_list.clone();
            self.tree.replace(layout.tree.clone());
            self.motion.are_anchors_stale.set(true);
            self.is_grouped.set(false);
        }
        self.remember_transforms();
        self.saved_layout.set(Some(layout.clone()));
        self.default_parent.set(saved.default_parent);
        self.stacking.roots.get_mut().clone_from(&saved.draw_levels);
    }
}
