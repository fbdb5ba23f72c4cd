//! Draws one family of components above another, whatever their draw orders: an overlay above the scene that it covers.

use super::{AnyHandle, DrawItem, entry::Entry, tree::Tree};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

#[derive(Default)]
pub(crate) struct Stacking {
    pub(super) roots: RefCell<FxHashMap<AnyHandle, u32>>,
    is_arranged: bool,
    arranged: Vec<DrawItem>,
    /// The roots' depths and entries, with their levels.
    outer_first: Vec<(usize, u32, u32)>,
    /// Each level once, sorted, with the place of the last item that is drawn at a lower one.
    levels: Vec<(u32, usize)>,
    /// By entry: its place in `levels`.
    ranks: Vec<Option<u32>>,
    /// The ranks and places of the items that move.
    lifted: Vec<(usize, usize)>,
}

impl Stacking {
    pub fn set(&self, root: AnyHandle, level: Option<u32>) {
        let mut roots = self.roots.borrow_mut();
        match level {
            Some(level) => roots.insert(root, level),
            None => roots.remove(&root),
        };
    }

    /// The draw list of this frame, unless it is the plain one.
    pub(super) fn arranged(&self) -> Option<&[DrawItem]> {
        self.is_arranged.then_some(&self.arranged)
    }

    pub(super) fn rank_of(&self, entry: u32) -> Option<u32> {
        *self.ranks.get(entry as usize).filter(|_| self.is_arranged)?
    }

    /// Moves as little as it can: only what would be drawn under a lower level goes to just above it.
    pub(super) fn arrange(
        &mut self,
        items: &[DrawItem],
        entries: &[Entry],
        tree: &Tree,
        is_drawn: impl Fn(&DrawItem) -> bool,
    ) {
        let is_current = |entry: u32, serial| entries.get(entry as usize).is_some_and(|it| it.serial == serial);
        let roots = self.roots.get_mut();
        roots.retain(|root, _| is_current(root.entry, root.serial));
        self.is_arranged = roots.len() > 1;
        if !self.is_arranged {
            return;
        }
        self.rank_entries(entries.len(), tree);
        let Self { levels, ranks, lifted, arranged, .. } = self;
        let rank_of = |item: &DrawItem| {
            ranks[item.entry as usize].filter(|_| is_current(item.entry, item.serial)).map(|rank| rank as usize)
        };
        let ranked = || items.iter().enumerate().filter_map(|(place, item)| Some((rank_of(item)?, place)));
        for (rank, place) in ranked().filter(|&(_, place)| is_drawn(&items[place])) {
            levels.get_mut(rank + 1).into_iter().for_each(|above| above.1 = place);
        }
        (1..levels.len()).for_each(|rank| levels[rank].1 = levels[rank].1.max(levels[rank - 1].1));

        lifted.extend(ranked().filter(|&(rank, place)| place < levels[rank].1));
        lifted.sort_unstable();
        let mut lifted = lifted.drain(..).peekable();
        arranged.clear();
        for (place, item) in items.iter().enumerate() {
            arranged.extend(rank_of(item).is_none_or(|rank| place >= levels[rank].1).then_some(item));
            let follow = std::iter::from_fn(|| lifted.next_if(|&(rank, _)| levels[rank].1 == place));
            arranged.extend(follow.map(|(_, from)| items[from]));
        }
    }

    fn rank_entries(&mut self, entry_count: usize, tree: &Tree) {
        let roots = &*self.roots.get_mut();
        self.levels.clear();
        self.levels.extend(roots.values().map(|&level| (level, 0)));
        self.levels.sort_unstable();
        self.levels.dedup();
        // Outer families first, so that one inside another keeps its own level.
        self.outer_first
            .extend(roots.iter().map(|(root, &level)| (tree.path_to_root(root.entry).count(), root.entry, level)));
        self.outer_first.sort_unstable();
        self.ranks.clear();
        self.ranks.resize(entry_count, None);
        for (_, root, level) in self.outer_first.drain(..) {
            let rank = self.levels.partition_point(|other| other.0 < level) as u32;
            tree.descendants(root).chain([root]).for_each(|entry| self.ranks[entry as usize] = Some(rank));
        }
    }
}
