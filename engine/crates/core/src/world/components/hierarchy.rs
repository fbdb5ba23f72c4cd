//! What passes from a parent to its children: being removed, disabled and hidden.

use super::{Address, AnyHandle, Store, Switch, flag};
use crate::world::context::Group;
use std::cell::Cell;

impl Store {
    pub(super) fn flags_of(&self, entry: u32) -> &Cell<u8> {
        let found = self.entries.borrow()[entry as usize];
        self.column(found.column as usize).flags(found.index as usize)
    }

    /// The nearest group above a component, if that is disabled.
    pub fn disabled_group_of(&self, at: Address) -> Option<AnyHandle> {
        let (column, tree) = (self.column(at.column), self.tree.borrow());
        let is_off = |entry: &u32| self.flags_of(*entry).get() & flag::NOT_UPDATED != 0;
        let mut path = tree.path_to_root(column.entry(at.index)).skip(1).take_while(is_off);
        path.find(|&up| self.flags_of(up).get() & flag::GROUP != 0).map(|group| self.handle(group))
    }

    pub fn parent(&self, handle: AnyHandle) -> Option<AnyHandle> {
        self.find(handle)?;
        self.tree.borrow().parent(handle.entry).map(|parent| self.handle(parent))
    }

    /// Those that have not been removed.
    pub fn children(&self, handle: AnyHandle) -> Vec<AnyHandle> {
        let tree = self.tree.borrow();
        let children = self.find(handle).into_iter().flat_map(|_| tree.children(handle.entry));
        children
            .filter(|&child| self.flags_of(child).get() & flag::REMOVED == 0)
            .map(|child| self.handle(child))
            .collect()
    }

    /// Whether `handle` is `root` or lies under it. Both must exist.
    pub fn is_within(&self, handle: AnyHandle, root: AnyHandle) -> bool {
        let tree = self.tree.borrow();
        handle == root || (tree.has_children(root.entry) && tree.path_to_root(handle.entry).any(|up| up == root.entry))
    }

    /// Among an entry and its ancestors below `outer`, the last whose column is wanted.
    pub fn outermost(&self, entry: u32, outer: Option<u32>, is_wanted: impl Fn(usize) -> bool) -> Option<u32> {
        let entries = self.entries.borrow();
        let tree = self.tree.borrow();
        let path = tree.path_to_root(entry).take_while(|&up| Some(up) != outer);
        path.filter(|&up| entries[up as usize].serial != 0 && is_wanted(entries[up as usize].column as usize)).last()
    }

    /// Both must exist, and the parent must not be within the child.
    pub fn set_parent(&self, child: AnyHandle, parent: Option<AnyHandle>) {
        self.note_layout_changed();
        self.note_new_parent(child, parent);
        self.moves.note(child.entry);
        {
            let mut tree = self.tree.borrow_mut();
            tree.detach(child.entry);
            parent.into_iter().for_each(|parent| tree.attach(child.entry, parent.entry));
        }
        self.follow_parent(child.entry);
    }

    /// Makes it, and all under it, as enabled and visible as a new parent is.
    pub fn follow_parent(&self, entry: u32) {
        for switch in [Switch::Enabled, Switch::Visible] {
            if self.inherit(entry, switch) {
                self.pass_down(entry, switch);
            }
        }
    }

    pub fn set_switch(&self, handle: AnyHandle, switch: Switch, on: bool) {
        let Some(at) = self.find(handle) else { return };
        let flags = self.column(at.column).flags(at.index);
        let old = flags.get();
        let is_in_group = || {
            self.tree.borrow().parent(handle.entry).is_some_and(|parent| self.flags_of(parent).get() & flag::GROUP != 0)
        };
        flags.set(match on {
            false => old | switch.own_off(),
            // A member of a group can be turned back on by itself: clouds that drift on under a pause menu.
            true if old & switch.parent_off() != 0 && is_in_group() => old & !switch.any_off(),
            true => old & !switch.own_off(),
        });
        if flags.get() != old || old & flag::GROUP != 0 {
            self.pass_down(handle.entry, switch);
        }
    }

    fn pass_down(&self, root: u32, switch: Switch) {
        if matches!(switch, Switch::Enabled) {
            self.enabled_version.update(|version| version + 1);
        }
        self.tree.borrow().descendants(root).for_each(|entry| _ = self.inherit(entry, switch));
    }

    /// True if that changed anything.
    fn inherit(&self, entry: u32, switch: Switch) -> bool {
        let parent = self.tree.borrow().parent(entry);
        let is_off = parent.is_some_and(|parent| self.flags_of(parent).get() & switch.any_off() != 0);
        let flags = self.flags_of(entry);
        let new = if is_off { flags.get() | switch.parent_off() } else { flags.get() & !switch.parent_off() };
        flags.replace(new) != new
    }

    /// Makes a component and all under it unreachable, and then hands each to `finish`, children before their parent.
    /// False if it was removed already.
    #[inline]
    pub fn mark_removed(&self, handle: AnyHandle, finish: impl Fn(AnyHandle, Address)) -> bool {
        let Some(at) = self.mark_one_removed(handle) else { return false };
        if self.column(at.column).flags(at.index).get() & flag::GROUP != 0 {
            self.hand_over_members(handle);
        }
        if self.tree.borrow().has_children(handle.entry) {
            self.mark_descendants_removed(handle.entry).into_iter().rev().for_each(|(child, at)| finish(child, at));
        }
        finish(handle, at);
        true
    }

    pub fn make_group(&self, handle: AnyHandle) {
        let Some(at) = self.find(handle) else { return };
        self.column(at.column).flags(at.index).update(|flags| flags | flag::GROUP);
        self.note_layout_changed();
        self.motion.are_anchors_stale.set(true);
    }

    /// A component that acts as a group leaves its members to its parent, whose owner decides when they go.
    #[cold]
    fn hand_over_members(&self, handle: AnyHandle) {
        let Some(parent) = self.parent(handle).filter(|_| self.slot::<Group>(handle).is_none()) else { return };
        for member in self.children(handle) {
            self.set_parent(member, Some(parent));
        }
        if self.default_parent.get() == Some(handle) {
            self.default_parent.set(Some(parent));
        }
    }

    #[cold]
    fn mark_descendants_removed(&self, root: u32) -> Vec<(AnyHandle, Address)> {
        let tree = self.tree.borrow();
        let handles = tree.descendants(root).map(|entry| self.handle(entry));
        handles.filter_map(|handle| Some((handle, self.mark_one_removed(handle)?))).collect()
    }
}
