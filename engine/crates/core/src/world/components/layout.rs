use super::{draw_list::DrawList, entry::Entry, tree::Tree};
use rustc_hash::FxHashMap;
use std::any::TypeId;

/// A copy of where each component is. Snapshots share one until a component comes, goes or moves.
#[derive(Default)]
pub(super) struct Layout {
    pub by_type: FxHashMap<TypeId, usize>,
    pub entries: Vec<Entry>,
    pub free_entries: Vec<u32>,
    pub last_serial: u64,
    pub draw_list: DrawList,
    pub tree: Tree,
}

impl Layout {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.entries) + size_of_val(&*self.free_entries) + self.draw_list.bytes() + self.tree.bytes()
    }
}
