use super::{AppendOnly, anchors::Anchors, entry::Entry, flag, motion::Track};
use crate::world::{Component, MarkedField, Transform};
use glam::Vec2;
use std::{
    any::Any,
    cell::{Cell, Ref, RefCell, RefMut},
    ops::Range,
};

pub(crate) struct Slot<C> {
    pub entry: u32,
    pub flags: Cell<u8>,
    /// `None` once it has been removed and dropped.
    value: RefCell<Option<C>>,
}

/// Shows that a column has been told that its components may change.
#[derive(Clone, Copy)]
pub(crate) struct Changing(());

impl<C> Slot<C> {
    /// `None` if it has one of the flags, or is in use.
    #[inline]
    pub fn borrow(&self, unless: u8) -> Option<Ref<'_, C>> {
        (self.flags.get() & unless == 0).then(|| Ref::filter_map(self.value.try_borrow().ok()?, Option::as_ref).ok())?
    }

    #[inline]
    pub fn borrow_mut(&self, _: Changing, unless: u8) -> Option<RefMut<'_, C>> {
        if self.flags.get() & unless != 0 {
            return None;
        }
        RefMut::filter_map(self.value.try_borrow_mut().ok()?, Option::as_mut).ok()
    }
}

/// The components of one type. An index counts through `settled` and then `added`.
pub(crate) struct Column<C> {
    settled: Vec<Slot<C>>,
    added: AppendOnly<Slot<C>>,
    /// How many of the first are known to be gaps. The oldest tend to go first, and walks start after them.
    leading_gaps: usize,
    gaps: Cell<usize>,
    /// Whether one has come, gone or been lent to be changed since the last snapshot.
    was_lent: Cell<bool>,
    /// For the loops, which are not compiled for components alone.
    pub transform: Option<fn(&C) -> &Transform>,
}

impl<C: Component> Default for Column<C> {
    fn default() -> Self {
        let transform = C::__TRANSFORM.map(|field| field.get);
        Self {
            settled: Vec::new(),
            added: AppendOnly::default(),
            leading_gaps: 0,
            gaps: Cell::new(0),
            was_lent: Cell::new(true),
            transform,
        }
    }
}

impl<C> Column<C> {
    #[inline]
    pub fn changing(&self) -> Changing {
        self.was_lent.set(true);
        Changing(())
    }

    /// For a hook's loop, which borrows every component alike, but gives one that takes `&self` no way to change it.
    #[inline]
    pub fn changing_if(&self, may_change: bool) -> Changing {
        if may_change { self.changing() } else { Changing(()) }
    }

    #[inline]
    pub fn visit_present(&self, mut visit: impl FnMut(&Slot<C>, &C)) {
        // With one call of `visit`, that is inlined.
        for slot in self.slots() {
            if let Some(component) = slot.borrow(flag::REMOVED) {
                visit(slot, &component);
            }
        }
    }

    /// Those that were there when the phase began.
    #[inline]
    pub fn settled(&self) -> &[Slot<C>] {
        &self.settled
    }

    #[inline]
    pub fn slot(&self, index: usize) -> &Slot<C> {
        self.settled.get(index).unwrap_or_else(|| &self.added[index - self.settled.len()])
    }

    /// All that are there now, but none that is added during the walk.
    pub fn slots(&self) -> impl Iterator<Item = &Slot<C>> {
        self.settled[self.leading_gaps..].iter().chain((0..self.added.len()).map(|index| &self.added[index]))
    }

    #[inline]
    pub(super) fn push(&self, entry: u32, flags: u8, component: C) {
        self.was_lent.set(true);
        self.added.push(Slot { entry, flags: Cell::new(flags), value: RefCell::new(Some(component)) });
    }
}

/// A [`Slot`] in a snapshot. The gaps stay, so every index does.
pub(crate) struct SavedSlot<S> {
    pub entry: u32,
    pub flags: u8,
    pub value: Option<S>,
}

/// For a saved component's entry: where that very component is in its column now, if it still exists. There is none if
/// each is still in its place.
pub(crate) type FindSurvivor<'a> = Option<&'a dyn Fn(u32) -> Option<usize>>;

/// They need a column with nothing waiting to be merged.
impl<C> Column<C> {
    pub fn has_flags_of<S>(&self, saved: &[SavedSlot<S>]) -> bool {
        self.settled.len() == saved.len()
            && self.settled.iter().zip(saved).all(|(slot, saved)| slot.flags.get() == saved.flags)
    }

    /// `save` is given a component and its index.
    pub fn save<S>(&self, save: impl Fn(&C, usize) -> S) -> Vec<SavedSlot<S>> {
        let save_slot = |(index, slot): (usize, &Slot<C>)| SavedSlot {
            entry: slot.entry,
            flags: slot.flags.get(),
            value: slot.value.borrow().as_ref().map(|component| save(component, index)),
        };
        self.settled.iter().enumerate().map(save_slot).collect()
    }

    /// A component that still exists is assigned to, and so keeps its transient fields.
    pub fn restore<S>(
        &mut self,
        saved: &[SavedSlot<S>],
        find_survivor: FindSurvivor<'_>,
        assign: impl Fn(&mut C, &S),
        build: impl Fn(&S) -> C,
    ) {
        self.was_lent.set(true);
        if let Some(find_survivor) = find_survivor {
            self.rearrange(saved, find_survivor);
        }
        for (slot, saved) in self.settled.iter_mut().zip(saved) {
            slot.flags.set(saved.flags);
            match (slot.value.get_mut(), &saved.value) {
                (Some(survivor), Some(state)) => assign(survivor, state),
                (value @ None, Some(state)) => *value = Some(build(state)),
                (_, None) => {}
            }
        }
    }

    fn rearrange<S>(&mut self, saved: &[SavedSlot<S>], find_survivor: &dyn Fn(u32) -> Option<usize>) {
        let mut old = std::mem::take(&mut self.settled);
        (self.leading_gaps, self.gaps) = Default::default();
        self.settled.reserve(saved.len());
        for (index, &SavedSlot { entry, ref value, .. }) in saved.iter().enumerate() {
            let mut survivor = None;
            if value.is_none() {
                *self.gaps.get_mut() += 1;
                self.leading_gaps += usize::from(self.leading_gaps == index);
            } else if let Some(place) = find_survivor(entry) {
                survivor = old[place].value.get_mut().take();
            }
            self.settled.push(Slot { entry, flags: Cell::new(0), value: RefCell::new(survivor) });
        }
    }
}

/// A [`Column`] whose type is not known.
pub(crate) trait AnyColumn: Any {
    /// The indices of the settled ones.
    fn walk(&self) -> Range<usize>;
    /// The first index in the range whose flags differ from the first one's in these bits, or else the range's end.
    fn end_of_run(&self, range: Range<usize>, bits: u8) -> usize;
    fn next_index(&self) -> usize;
    /// Whether any may have changed since this was last asked.
    fn take_was_lent(&self) -> bool;
    fn flags(&self, index: usize) -> &Cell<u8>;
    fn entry(&self, index: usize) -> u32;
    fn is_in_use(&self, index: usize) -> bool;
    /// Whether any of them is in use in a way that conflicts with a new borrow.
    fn refuses_a_borrow(&self, to_change: bool) -> bool;
    fn borrow_any(&self, index: usize) -> Option<RefMut<'_, dyn Any>>;
    fn drop_value(&self, index: usize);
    fn has_transform(&self) -> bool;
    /// `None` if it is being changed.
    fn transform(&self, index: usize) -> Option<Transform>;
    /// False if it is in use.
    fn try_set_transform(&self, index: usize, transform: Transform) -> bool;
    /// Notes where each settled one is, in the track of its entry.
    fn remember_transforms(&mut self, tracks: &mut [Track]);
    /// Notes where in the world each settled one is drawn, by its entry.
    fn drawn_places(&mut self, tracks: &[Track], anchors: &Anchors, step_fraction: f32, places: &mut [Vec2]);
    fn merge_added(&mut self);
    fn clear(&mut self);
    /// Closes the gaps if that is cheap for each gap, and gives the entry of each that stays its new index. True if it did.
    fn compact_if_worthwhile(&mut self, entries: &mut [Entry]) -> bool;
}

impl<C: Component> AnyColumn for Column<C> {
    fn walk(&self) -> Range<usize> {
        self.leading_gaps..self.settled.len()
    }

    fn end_of_run(&self, range: Range<usize>, bits: u8) -> usize {
        let slots = &self.settled[range.clone()];
        range.start + slots.iter().take_while(|slot| (slot.flags.get() ^ slots[0].flags.get()) & bits == 0).count()
    }

    fn next_index(&self) -> usize {
        self.settled.len() + self.added.len()
    }

    fn take_was_lent(&self) -> bool {
        self.was_lent.take()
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

    fn refuses_a_borrow(&self, to_change: bool) -> bool {
        self.slots()
            .any(|slot| if to_change { slot.value.try_borrow_mut().is_err() } else { slot.value.try_borrow().is_err() })
    }

    fn borrow_any(&self, index: usize) -> Option<RefMut<'_, dyn Any>> {
        self.slot(index).borrow_mut(self.changing(), flag::NOT_ATTACHED).map(|value| value as RefMut<dyn Any>)
    }

    fn drop_value(&self, index: usize) {
        self.was_lent.set(true);
        self.gaps.update(|gaps| gaps + 1);
        self.slot(index).value.take();
    }

    fn has_transform(&self) -> bool {
        C::__TRANSFORM.is_some()
    }

    fn transform(&self, index: usize) -> Option<Transform> {
        let MarkedField { get, .. } = C::__TRANSFORM?;
        self.slot(index).borrow(0).map(|component| *get(&component))
    }

    fn try_set_transform(&self, index: usize, transform: Transform) -> bool {
        let Some(MarkedField { get_mut, .. }) = C::__TRANSFORM else { return true };
        self.slot(index)
            .borrow_mut(self.changing(), 0)
            .map(|mut component| *get_mut(&mut component) = transform)
            .is_some()
    }

    fn remember_transforms(&mut self, tracks: &mut [Track]) {
        let Some(MarkedField { get, .. }) = C::__TRANSFORM else { return };
        for slot in &mut self.settled[self.leading_gaps..] {
            if let Some(component) = slot.value.get_mut() {
                let track = &mut tracks[slot.entry as usize];
                (track.previous, track.was_teleported) = (*get(component), false);
            }
        }
    }

    fn drawn_places(&mut self, tracks: &[Track], anchors: &Anchors, step_fraction: f32, places: &mut [Vec2]) {
        let Some(MarkedField { get, .. }) = C::__TRANSFORM else { return };
        for slot in &mut self.settled[self.leading_gaps..] {
            if let Some((component, track)) = slot.value.get_mut().as_ref().zip(tracks.get(slot.entry as usize)) {
                let fraction = if slot.flags.get() & flag::NOT_UPDATED == 0 { step_fraction } else { 1.0 };
                places[slot.entry as usize] =
                    anchors.to_world(track.anchor, track.drawn_position(get(component), fraction));
            }
        }
    }

    fn clear(&mut self) {
        *self = Self::default();
    }

    fn merge_added(&mut self) {
        if self.added.len() > 0 {
            self.added.drain_into(&mut self.settled);
        }
    }

    fn compact_if_worthwhile(&mut self, entries: &mut [Entry]) -> bool {
        while self.settled.get_mut(self.leading_gaps).is_some_and(|slot| slot.value.get_mut().is_none()) {
            self.leading_gaps += 1;
        }
        let (gaps, present) = (self.gaps.get(), self.settled.len() - self.gaps.get());
        if (gaps - self.leading_gaps) * 4 <= present && gaps <= present {
            return false;
        }
        self.gaps.set(0);
        let mut kept = 0;
        for index in std::mem::take(&mut self.leading_gaps)..self.settled.len() {
            if self.settled[index].value.get_mut().is_some() {
                entries[self.settled[index].entry as usize].index = kept as u32;
                self.settled.swap(kept, index);
                kept += 1;
            }
        }
        self.settled.truncate(kept);
        true
    }
}
