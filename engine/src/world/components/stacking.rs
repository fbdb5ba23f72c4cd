//! Draws one family of components above another, whatever their draw orders: an overlay above the scene that it covers.

use super::{AnyHandle, DrawItem, entry::Entry, tree::Tree};
use std::cell::RefCell;

#[derive(Default)]
pub(crate) struct Stacking {
    /// The root of each family, with its level.
    roots: RefCell<Vec<(AnyHandle, u32)>>,
    is_arranged: bool,
    arranged: Vec<DrawItem>,
    /// By entry.
    levels: Vec<Option<u32>>,
    lifted: Vec<DrawItem>,
}

impl Stacking {
    pub fn set(&self, root: AnyHandle, level: Option<u32>) {
        let mut roots = self.roots.borrow_mut();
        roots.retain(|(other, _)| *other != root);
        roots.extend(level.map(|level| (root, level)));
    }

    /// The draw list of this frame, unless it is the plain one.
    pub(super) fn arranged(&self) -> Option<&[DrawItem]> {
        self.is_arranged.then_some(&self.arranged)
    }

    /// Moves as little as it can: only what would be drawn under a lower level goes to just above it.
    pub(super) fn arrange(
        &mut self,
        items: &[DrawItem],
        entries: &[Entry],
        tree: &Tree,
        is_drawn: impl Fn(&DrawItem) -> bool,
    ) {
        let roots = self.roots.get_mut();
        roots.retain(|(root, _)| entries.get(root.entry as usize).is_some_and(|entry| entry.serial == root.serial));
        self.is_arranged = roots.len() > 1;
        if !self.is_arranged {
            return;
        }
        // Outer families first, so that one inside another keeps its own level.
        roots.sort_unstable_by_key(|(root, _)| tree.path_to_root(root.entry).count());
        self.levels.clear();
        self.levels.resize(entries.len(), None);
        for &(root, level) in &*roots {
            tree.descendants(root.entry)
                .chain([root.entry])
                .for_each(|entry| self.levels[entry as usize] = Some(level));
        }
        let level_of = |item: &DrawItem| {
            self.levels[item.entry as usize].filter(|_| entries[item.entry as usize].serial == item.serial)
        };

        self.arranged.clear();
        self.arranged.extend_from_slice(items);
        roots.sort_unstable_by_key(|(_, level)| *level);
        for &(_, level) in &roots[1..] {
            let is_below = |item: &DrawItem| level_of(item).is_some_and(|other| other < level) && is_drawn(item);
            let Some(last_below) = self.arranged.iter().rposition(is_below) else { continue };
            self.lifted.extend(self.arranged.extract_if(..last_below, |item| level_of(item) == Some(level)));
            let place = last_below + 1 - self.lifted.len();
            self.arranged.splice(place..place, self.lifted.drain(..));
        }
    }
}
