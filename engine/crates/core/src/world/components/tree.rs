//! Who is whose parent, as linked lists over the numbers of entries. A game without parents leaves it empty.

use std::iter::successors;

#[derive(Clone, Copy, Default)]
struct Links {
    parent: Option<u32>,
    first_child: Option<u32>,
    last_child: Option<u32>,
    previous: Option<u32>,
    next: Option<u32>,
}

#[derive(Default)]
pub(super) struct Tree(Vec<Links>);

impl Tree {
    #[inline]
    fn links(&self, entry: u32) -> Links {
        self.0.get(entry as usize).copied().unwrap_or_default()
    }

    fn links_mut(&mut self, entry: u32) -> &mut Links {
        &mut self.0[entry as usize]
    }

    /// It keeps its own memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    pub fn parent(&self, entry: u32) -> Option<u32> {
        self.links(entry).parent
    }

    #[inline]
    pub fn has_children(&self, entry: u32) -> bool {
        self.links(entry).first_child.is_some()
    }

    pub fn children(&self, entry: u32) -> impl Iterator<Item = u32> {
        successors(self.links(entry).first_child, |&child| self.links(child).next)
    }

    /// The entry, its parent, and so on up.
    pub fn path_to_root(&self, entry: u32) -> impl Iterator<Item = u32> {
        successors(Some(entry), |&entry| self.parent(entry))
    }

    /// Each comes after its parent. It needs no stack, so a chain of any length is fine.
    pub fn descendants(&self, root: u32) -> impl Iterator<Item = u32> {
        successors(self.links(root).first_child, move |&entry| {
            let next_sibling =
                || self.path_to_root(entry).take_while(|&up| up != root).find_map(|up| self.links(up).next);
            self.links(entry).first_child.or_else(next_sibling)
        })
    }

    /// Every entry below `count`, each after its parent.
    pub fn top_down(&self, count: u32) -> impl Iterator<Item = u32> {
        let roots = (0..count).filter(|&entry| self.parent(entry).is_none());
        roots.flat_map(|root| [root].into_iter().chain(self.descendants(root)))
    }

    /// Makes it the last child. It must have no parent.
    pub fn attach(&mut self, child: u32, parent: u32) {
        self.0.resize(self.0.len().max(child.max(parent) as usize + 1), Links::default());
        let previous = self.links_mut(parent).last_child.replace(child);
        match previous {
            Some(previous) => self.links_mut(previous).next = Some(child),
            None => self.links_mut(parent).first_child = Some(child),
        }
        *self.links_mut(child) = Links { parent: Some(parent), previous, next: None, ..self.links(child) };
    }

    pub fn detach(&mut self, child: u32) {
        let links @ Links { parent: Some(parent), previous, next, .. } = self.links(child) else { return };
        match previous {
            Some(previous) => self.links_mut(previous).next = next,
            None => self.links_mut(parent).first_child = next,
        }
        match next {
            Some(next) => self.links_mut(next).previous = previous,
            None => self.links_mut(parent).last_child = previous,
        }
        *self.links_mut(child) = Links { parent: None, previous: None, next: None, ..links };
    }

    /// Frees the entry of all its links, so that another component can have it.
    #[inline]
    pub fn remove(&mut self, entry: u32) {
        if (entry as usize) < self.0.len() {
            self.detach(entry);
            while let Some(child) = self.links(entry).first_child {
                self.detach(child);
            }
        }
    }
}
