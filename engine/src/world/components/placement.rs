//! Reads and writes the components' transforms without knowing their types.

use super::{
    Address, AnyHandle, Store,
    motion::{NO_ANCHOR, Track},
};
use crate::world::{Transform, WorldTransform};

impl Store {
    fn address_of(&self, entry: u32) -> Address {
        let found = self.entries.borrow()[entry as usize];
        Address { column: found.column as usize, index: found.index as usize }
    }

    /// `None` for a type that has none. One that is in use counts as where it was last seen.
    pub fn transform(&self, entry: u32) -> Option<Transform> {
        let at = self.address_of(entry);
        let column = Some(self.column(at.column)).filter(|column| column.has_transform())?;
        let last_seen = || self.motion.lent(entry).unwrap_or_else(|| self.motion.track(entry).previous);
        Some(column.transform(at.index).unwrap_or_else(last_seen))
    }

    /// False if it is in use. Whoever reads it meanwhile sees the new one.
    pub fn try_set_transform(&self, entry: u32, transform: Transform) -> bool {
        self.motion.change_lent(entry, transform);
        let at = self.address_of(entry);
        self.column(at.column).try_set_transform(at.index, transform)
    }

    pub fn world_transform(&self, entry: u32) -> WorldTransform {
        let own = self.transform(entry).map(WorldTransform::from).unwrap_or_default();
        self.inside_ancestors(entry, own)
    }

    pub fn inside_ancestors(&self, entry: u32, own: WorldTransform) -> WorldTransform {
        let tree = self.tree.borrow();
        let outer = tree.path_to_root(entry).skip(1).filter_map(|up| self.transform(up));
        outer.fold(own, |inner, outer| inner.inside(outer.into()))
    }

    /// Whether it or an ancestor has been teleported in this step. `own` is its transform now.
    pub fn has_jumped(&self, entry: u32, own: Option<Transform>) -> bool {
        let tree = self.tree.borrow();
        let outer = tree.path_to_root(entry).skip(1).map(|up| (up, self.transform(up)));
        outer.chain([(entry, own)]).any(|(entry, now)| now.is_some_and(|now| !self.motion.track(entry).glides_to(now)))
    }

    /// Whether a hook is running that could still move one of its ancestors.
    pub fn is_under_running_transform(&self, at: Address) -> bool {
        let tree = self.tree.borrow();
        self.motion.is_lending()
            && tree.path_to_root(self.column(at.column).entry(at.index)).any(|up| self.motion.lent(up).is_some())
    }

    /// Before a step, and after a snapshot has been put back.
    pub fn remember_transforms(&mut self) {
        let (count, motion) = (self.entries.get_mut().len(), &mut self.motion);
        if !motion.dragged.get_mut().is_empty() {
            motion.dragged.get_mut().clear();
            motion.are_anchors_stale.set(true);
        }
        for column in self.columns.iter_mut().filter(|column| column.has_transform()) {
            let tracks = motion.tracks.get_mut();
            tracks.resize(count.max(tracks.len()), Track::default());
            column.remember_transforms(tracks);
        }
    }

    pub(super) fn note_new_parent(&self, child: AnyHandle, parent: Option<AnyHandle>) {
        if self.motion.tracks.borrow().is_empty() {
            return;
        }
        let is_anchored = |entry| self.motion.track(entry).anchor != NO_ANCHOR;
        let is_anchor = |parent: AnyHandle| is_anchored(parent.entry) || self.transform(parent.entry).is_some();
        self.motion.teleport(child.entry);
        if is_anchored(child.entry) || parent.is_some_and(is_anchor) {
            self.motion.are_anchors_stale.set(true);
        }
    }
}
