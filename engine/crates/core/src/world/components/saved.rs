//! The store in a snapshot.

use super::{AnyHandle, Column, Store, layout::Layout};
use crate::{
    base::{digest::Digest, weight::Weight},
    world::snapshots::values::SavedValues,
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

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
    pub fn save(&mut self, save: impl Fn(usize, &Column) -> Rc<dyn SavedValues>) -> SavedStore {
        self.apply_changes();
        let layout = self.saved_layout.take().unwrap_or_else(|| self.copy_layout());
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

    /// It writes over the last copy if no snapshot has that. Fresh memory of this size can cost ten times the copying.
    fn copy_layout(&mut self) -> Rc<Layout> {
        let mut layout = self.last_layout.take().and_then(Rc::into_inner).unwrap_or_default();
        layout.by_type.clone_from(self.by_type.get_mut());
        layout.entries.clone_from(self.entries.get_mut());
        layout.free_entries.clone_from(self.free_entries.get_mut());
        layout.last_serial = self.last_serial.get();
        layout.draw_list.copy_from(&self.draw_list);
        layout.tree.copy_from(self.tree.get_mut());
        self.last_layout.insert(Rc::new(layout)).clone()
    }

    /// `restore` is given a column's number, the column, and its saved values.
    pub fn restore(&mut self, saved: &SavedStore, restore: impl Fn(usize, &mut Column, &dyn SavedValues)) {
        self.apply_changes();
        let layout = &saved.layout;
        let has_moved = self.saved_layout.take().is_none_or(|current| !Rc::ptr_eq(&current, layout));
        self.layout_digest.update(|digest| digest.filter(|_| !has_moved));
        self.moves.stop_watching();
        if has_moved {
            self.move_survivors(saved);
        }
        for (index, column) in self.columns.iter_mut().enumerate() {
            let found = saved.columns.iter().find(|it| it.column == index);
            self.counts[index].set(found.map_or(0, |it| it.count));
            match found {
                Some(found) => restore(index, column, &*found.values),
                None => column.clear(),
            }
        }
        if has_moved {
            self.arrivals.replace(saved.columns.iter().map(|it| it.column).collect());
            self.by_type.get_mut().clone_from(&layout.by_type);
            self.free_entries.get_mut().clone_from(&layout.free_entries);
            self.last_serial.set(layout.last_serial);
            self.draw_list.copy_from(&layout.draw_list);
            self.tree.get_mut().copy_from(&layout.tree);
            self.motion.are_anchors_stale.set(true);
            self.is_grouped.set(false);
        }
        self.remember_transforms();
        self.saved_layout.set(Some(layout.clone()));
        self.default_parent.set(saved.default_parent);
        self.stacking.roots.get_mut().clone_from(&saved.draw_levels);
    }

    /// Takes the saved entries. Each component that the snapshot has too goes to its index there, and the rest are dropped.
    fn move_survivors(&mut self, saved: &SavedStore) {
        let (entries, saved_entries) = (self.entries.get_mut(), &saved.layout.entries);
        let mut moving = Vec::new();
        for (entry, now) in entries.iter().enumerate() {
            let then = saved_entries.get(entry);
            if then == Some(now) || now.serial == 0 {
                continue;
            }
            match then.filter(|then| (then.serial, then.column) == (now.serial, now.column)) {
                Some(then) if then.index == now.index => {}
                Some(then) => moving.push((now.column as usize, now.index as usize, then.index as usize)),
                None => _ = self.columns[now.column as usize].try_drop(now.index as usize),
            }
        }
        entries.clone_from(saved_entries);
        moving.sort_unstable();
        for moves in moving.chunk_by(|one, other| one.0 == other.0) {
            let column = &mut self.columns[moves[0].0];
            let mut spare = column.raw.empty_twin();
            spare.settle(moves.len());
            for (place, &(_, from, _)) in moves.iter().enumerate() {
                column.raw.move_value(from, Some(&mut spare), place);
            }
            column.resize(moves.iter().fold(column.next_index(), |len, &(.., to)| len.max(to + 1)));
            for (place, &(.., to)) in moves.iter().enumerate() {
                spare.move_value(place, Some(&mut column.raw), to);
            }
        }
    }
}
