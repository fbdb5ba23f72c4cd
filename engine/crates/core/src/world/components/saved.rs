//! The store in a snapshot.

use super::{AnyColumn, AnyHandle, FindSurvivor, Store, layout::Layout};
use crate::{
    base::{digest::Digest, weight::Weight},
    world::snapshots::values::SavedValues,
};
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
    pub values: Rc<dyn SavedValues>,
}

impl SavedStore {
    /// Whether the same components exist, with the same handles, parents and draw orders.
    pub fn has_same_layout(&self, other: &Self) -> bool {
        let (one, other) = (&self.layout, &other.layout);
        let is_same_parent = |entry| one.tree.parent(entry) == other.tree.parent(entry);
        one.entries == other.entries && (0..one.entries.len() as u32).all(is_same_parent)
    }

    pub fn add_weight_to(&self, total: &mut Weight) {
        total.add_shared(Rc::as_ptr(&self.layout).addr(), self.layout.bytes());
        for column in &self.columns {
            column.values.add_weight_to(total);
        }
    }

    /// What the store knows of the component with this entry and these flags.
    pub fn describe(&self, (entry, flags): (u32, u8)) -> String {
        let found = self.layout.entries[entry as usize];
        let parent = self.layout.tree.parent(entry);
        format!("serial {}, parent {parent:?}, draw order {}, flags {flags:08b}", found.serial, found.draw_order)
    }
}

impl Store {
    /// Of each component's handle, parent and draw order.
    pub fn digest_of_layout(&self) -> Digest {
        let digest = self.layout_digest.get().unwrap_or_else(|| self.sum_up_layout());
        debug_assert_eq!(digest, self.sum_up_layout(), "a change of the layout was not noted");
        self.layout_digest.set(Some(digest));
        digest
    }

    fn sum_up_layout(&self) -> Digest {
        let tree = self.tree.borrow();
        let mut digest = Digest::default();
        for (entry, found) in (0..).zip(self.entries.borrow().iter()).filter(|(_, found)| found.serial != 0) {
            let parent = tree.parent(entry).unwrap_or(u32::MAX);
            // The processor can work on these for many entries at once.
            let mut own = Digest::default();
            own.add(found.serial ^ u64::from(entry) << 32);
            digest.add(own.word() ^ (u64::from(parent) << 32 | u64::from(found.draw_order.cast_unsigned())));
        }
        digest
    }

    /// `save` is given a column's number, and the column.
    pub fn save(&mut self, save: impl Fn(usize, &dyn AnyColumn) -> Rc<dyn SavedValues>) -> SavedStore {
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
        self.layout_digest.update(|digest| digest.filter(|_| !has_moved));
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
