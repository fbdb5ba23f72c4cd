use super::{AppendOnly, store::Entry};
use std::{
    any::Any,
    cell::{Cell, Ref, RefCell, RefMut},
    ops::Range,
};

pub(crate) mod flag {
    pub const REMOVED: u8 = 1;
    /// Its `initialize` and `load_content` have not both returned.
    pub const STARTING: u8 = 2;
    /// They have not even been called.
    pub const WAITING: u8 = 4;
    pub const DISABLED: u8 = 8;
    pub const HIDDEN: u8 = 16;
    pub const NOT_ATTACHED: u8 = REMOVED | STARTING;
}

pub(crate) struct Slot<C> {
    pub entry: u32,
    pub flags: Cell<u8>,
    /// `None` once it has been removed and dropped.
    value: RefCell<Option<C>>,
}

impl<C> Slot<C> {
    /// `None` if it has one of the flags, or is in use.
    #[inline]
    pub fn borrow(&self, unless: u8) -> Option<Ref<'_, C>> {
        (self.flags.get() & unless == 0).then(|| Ref::filter_map(self.value.try_borrow().ok()?, Option::as_ref).ok())?
    }

    #[inline]
    pub fn borrow_mut(&self, unless: u8) -> Option<RefMut<'_, C>> {
        if self.flags.get() & unless != 0 {
            return None;
        }
        RefMut::filter_map(self.value.try_borrow_mut().ok()?, Option::as_mut).ok()
    }
}

/// The components of one type. An index counts through `settled` and then `arrivals`.
pub(crate) struct Column<C> {
    settled: Vec<Slot<C>>,
    arrivals: AppendOnly<Slot<C>>,
    /// How many of the first are known to be gaps. The oldest tend to go first, and walks start after them.
    leading_gaps: usize,
}

impl<C> Default for Column<C> {
    fn default() -> Self {
        Self { settled: Vec::new(), arrivals: AppendOnly::default(), leading_gaps: 0 }
    }
}

impl<C> Column<C> {
    /// Those that were there when the phase began.
    #[inline]
    pub fn settled(&self) -> &[Slot<C>] {
        &self.settled
    }

    #[inline]
    pub fn slot(&self, index: usize) -> &Slot<C> {
        self.settled.get(index).unwrap_or_else(|| &self.arrivals[index - self.settled.len()])
    }

    /// All that are there now, but none that is added during the walk.
    pub fn slots(&self) -> impl Iterator<Item = &Slot<C>> {
        self.settled[self.leading_gaps..].iter().chain((0..self.arrivals.len()).map(|index| &self.arrivals[index]))
    }

    #[inline]
    pub(super) fn push(&self, entry: u32, flags: u8, component: C) {
        self.arrivals.push(Slot { entry, flags: Cell::new(flags), value: RefCell::new(Some(component)) });
    }
}

/// A [`Column`] whose type is not known.
pub(crate) trait AnyColumn: Any {
    /// The indices of the settled ones.
    fn walk(&self) -> Range<usize>;
    fn next_index(&self) -> usize;
    fn flags(&self, index: usize) -> &Cell<u8>;
    fn entry(&self, index: usize) -> u32;
    fn is_in_use(&self, index: usize) -> bool;
    fn borrow_any(&self, index: usize) -> Option<RefMut<'_, dyn Any>>;
    fn drop_value(&self, index: usize);
    fn settle_arrivals(&mut self);
    fn count_leading_gaps(&mut self) -> usize;
    /// Closes the gaps, and gives the entry of each that stays its new index.
    fn compact(&mut self, entries: &mut [Entry]);
}

impl<C: 'static> AnyColumn for Column<C> {
    fn walk(&self) -> Range<usize> {
        self.leading_gaps..self.settled.len()
    }

    fn next_index(&self) -> usize {
        self.settled.len() + self.arrivals.len()
    }

    fn flags(&self, index: usize) -> &Cell<u8> {
        &self.slot(index).flags
    }

    fn entry(&self, index: usize) -> u32 {
        self.slot(index).entry
    }

    fn is_in_use(&self, index: usize) -> bool {
        self.slot(index).value.try_borrow_mut().is_err()
    }

    fn borrow_any(&self, index: usize) -> Option<RefMut<'_, dyn Any>> {
        self.slot(index).borrow_mut(flag::NOT_ATTACHED).map(|value| value as RefMut<dyn Any>)
    }

    fn drop_value(&self, index: usize) {
        self.slot(index).value.take();
    }

    fn settle_arrivals(&mut self) {
        if self.arrivals.len() > 0 {
            self.arrivals.drain_into(&mut self.settled);
        }
    }

    fn count_leading_gaps(&mut self) -> usize {
        while self.settled.get_mut(self.leading_gaps).is_some_and(|slot| slot.value.get_mut().is_none()) {
            self.leading_gaps += 1;
        }
        self.leading_gaps
    }

    fn compact(&mut self, entries: &mut [Entry]) {
        let mut kept = 0;
        for index in std::mem::take(&mut self.leading_gaps)..self.settled.len() {
            if self.settled[index].value.get_mut().is_some() {
                entries[self.settled[index].entry as usize].index = kept as u32;
                self.settled.swap(kept, index);
                kept += 1;
            }
        }
        self.settled.truncate(kept);
    }
}
