//! Reads and writes the components' transforms without knowing their types.

use super::{
    Address, AnyHandle, Store, flag,
    motion::{Move, NO_ANCHOR, Track},
};
use crate::world::{Transform, WorldTransform};

impl Store {
    #[inline]
    pub fn address_of(&self, entry: u32) -> Address {
        let found = self.entries.borrow()[entry as usize];
        Address { column: found.column as usize, index: found.index as usize }
    }

    /// `None` for a type that has none. One that is in use counts as where it was last seen.
    pub fn transform(&self, entry: u32) -> Option<Transform> {
        let at = self.address_of(entry);
        let column = Some(self.column(at.column)).filter(|column| column.has_transform())?;
        let last_seen = || self.motion.lent(entry).unwrap_or_else(|| self.motion.loaned(entry));
        let mut transform = column.transform(at.index).unwrap_or_else(last_seen);
        for &(handle, change) in self.motion.waiting.borrow().iter() {
            if handle == self.handle(entry) {
                transform = change.applied_to(transform);
            }
        }
        Some(transform)
    }

    /// Whether it or an ancestor has a transform.
    pub fn has_place(&self, entry: u32) -> bool {
        self.tree.borrow().path_to_root(entry).any(|up| self.column(self.address_of(up).column).has_transform())
    }

    /// Calls `visit` with the entry of each component that lies under this one.
    pub fn for_each_descendant(&self, entry: u32, visit: impl FnMut(u32)) {
        self.tree.borrow().descendants(entry).for_each(visit);
    }

    /// The field itself, unless the component is being changed.
    pub fn stored_transform(&self, entry: u32) -> Option<Transform> {
        let at = self.address_of(entry);
        self.column(at.column).transform(at.index)
    }

    /// Whether it has a transform, and a look-up has lent it to be changed.
    fn is_transform_on_loan(&self, entry: u32) -> bool {
        let at = self.address_of(entry);
        let column = self.column(at.column);
        column.has_transform() && column.transform(at.index).is_none() && self.motion.lent(entry).is_none()
    }

    /// True if the transform is on loan, and this is its first read since that began.
    pub fn note_read(&self, entry: u32) -> bool {
        self.is_transform_on_loan(entry) && self.motion.note_read(entry)
    }

    /// Whether whoever has borrowed one of its ancestors could still move that.
    pub fn is_under_borrowed_transform(&self, at: Address) -> bool {
        let tree = self.tree.borrow();
        tree.path_to_root(self.column(at.column).entry(at.index)).skip(1).any(|up| self.is_transform_on_loan(up))
    }

    /// Calls `on_first_read` with the component and each of its ancestors for which `note_read` is true.
    pub fn note_world_read(&self, entry: u32, on_first_read: impl Fn(AnyHandle)) {
        for up in self.tree.borrow().path_to_root(entry) {
            if self.note_read(up) {
                on_first_read(self.handle(up));
            }
        }
    }

    /// False if the component is in use. The move then waits, and whoever reads the transform meanwhile sees it.
    pub fn try_move(&self, handle: AnyHandle, change: Move) -> bool {
        if let Some(transform) = self.transform(handle.entry)
            && self.try_store_transform(handle, change.applied_to(transform))
        {
            return true;
        }
        self.motion.waiting.borrow_mut().push((handle, change));
        self.moves.note(handle.entry);
        false
    }

    /// Makes the moves that wait for a component. False if it is still in use.
    pub fn try_finish_move(&self, handle: AnyHandle) -> bool {
        let Some(transform) = self.find(handle).and_then(|_| self.transform(handle.entry)) else {
            self.motion.waiting.borrow_mut().retain(|(other, _)| *other != handle);
            return true;
        };
        self.try_store_transform(handle, transform)
    }

    fn try_store_transform(&self, handle: AnyHandle, transform: Transform) -> bool {
        let at = self.address_of(handle.entry);
        let is_stored = self.column(at.column).try_set_transform(at.index, transform);
        if is_stored {
            self.motion.waiting.borrow_mut().retain(|(other, _)| *other != handle);
        }
        is_stored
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

    /// Whether a hook is running that could still move one of its ancestors. A scene does not count.
    pub fn is_under_running_transform(&self, at: Address) -> bool {
        let tree = self.tree.borrow();
        let may_move = |up| self.motion.lent(up).is_some() && self.flags_of(up).get() & flag::GROUP == 0;
        self.motion.is_lending() && tree.path_to_root(self.column(at.column).entry(at.index)).any(may_move)
    }

    /// Before a step, and after a snapshot has been put back.
    pub fn remember_transforms(&mut self) {
        self.motion.forget_reads();
        // Moves that were asked for outside any hook.
        while let Some(&(handle, _)) = self.motion.waiting.get_mut().first() {
            if !self.try_finish_move(handle) {
                break;
            }
        }
        let (count, motion) = (self.entries.get_mut().len(), &mut self.motion);
        if !motion.dragged.get_mut().is_empty() {
            motion.dragged.get_mut().clear();
            motion.are_anchors_stale.set(true);
        }
        for column in self.columns.iter() {
            let Some(transforms) = column.transforms() else { continue };
            let tracks = motion.tracks.get_mut();
            tracks.resize(count.max(tracks.len()), Track::default());
            let entries = column.headers().1;
            for index in column.walk() {
                if let Some(transform) = transforms.copy(index) {
                    let track = &mut tracks[entries[index].get() as usize];
                    track.previous = transform;
                    track.was_teleported = false;
                }
            }
        }
    }

    pub(super) fn note_new_parent(&self, child: AnyHandle, parent: Option<AnyHandle>) {
        if self.motion.tracks.borrow().is_empty() {
            return;
        }
        let is_anchored = |entry| self.motion.track(entry).anchor != NO_ANCHOR;
        let is_placed =
            |parent: AnyHandle| self.transform(parent.entry).is_some() && !self.anchors.idle.contains(&parent);
        let is_anchor = |parent: AnyHandle| is_anchored(parent.entry) || is_placed(parent);
        self.motion.teleport(child.entry);
        if is_anchored(child.entry) || parent.is_some_and(is_anchor) {
            self.motion.are_anchors_stale.set(true);
        }
    }
}
