//! The components of one type, or the added parts of one type, in the order added.

use super::{
    flag,
    moves::MoveLog,
    raw::{Claims, Lent, LentMut, Member, RawColumn, Run, Walk},
};
use crate::world::Transform;
use std::{
    any::{Any, TypeId},
    cell::Cell,
    ops::Range,
    rc::Rc,
};

pub(crate) struct Column {
    pub(super) raw: RawColumn,
    /// How many were there when the phase began.
    pub(super) settled: usize,
    /// How many of the first are known to be gaps. The oldest tend to go first, and walks start after them.
    pub(super) leading_gaps: usize,
    pub(super) gaps: Cell<usize>,
    /// Whether one has come, gone or been lent to be changed since the last snapshot.
    was_lent: Cell<bool>,
    /// The number of the field that places its values.
    transform_field: Option<usize>,
    /// Only if there is such a field.
    moves: Option<Rc<MoveLog>>,
}

/// One place in a column.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub column: &'a Column,
    pub index: usize,
    pub entry: u32,
    pub flags: &'a Cell<u8>,
}

impl<'a> Slot<'a> {
    /// The value or its part. `None` if that is gone or being changed.
    #[inline]
    pub fn borrow<T: Any>(self) -> Option<Lent<'a, T>> {
        self.column.raw.member()?.borrow(self.index)
    }

    #[inline]
    pub fn borrow_mut<T: Any>(self) -> Option<LentMut<'a, T>> {
        let lent = self.column.raw.member()?.borrow_mut(self.index)?;
        self.column.note_change(self.entry);
        Some(lent)
    }
}

impl Column {
    pub fn new(raw: RawColumn, moves: Option<&Rc<MoveLog>>) -> Self {
        let transform_field = raw.field_number::<Transform>();
        let moves = moves.filter(|_| transform_field.is_some()).cloned();
        Self { raw, settled: 0, leading_gaps: 0, gaps: Cell::new(0), was_lent: Cell::new(true), transform_field, moves }
    }

    #[inline]
    pub fn holds(&self, id: TypeId) -> bool {
        self.raw.value_id() == id
    }

    /// Whether its values are of this type, or have a part of it as a field.
    pub fn has_member(&self, id: TypeId) -> bool {
        self.raw.has_member(id)
    }

    /// Whoever changes a value through it calls [`note_change`](Self::note_change).
    #[inline]
    pub fn member<T: Any>(&self) -> Option<Member<'_, T>> {
        self.raw.member()
    }

    /// As `member`, for the whole value alone.
    #[inline]
    pub fn values<T: Any>(&self) -> Option<Member<'_, T>> {
        self.raw.values()
    }

    /// The same goes for this. `None` if two of the claims conflict with each other.
    #[inline]
    pub fn walk_members<C: Claims>(&self) -> Option<Walk<'_, C>> {
        self.raw.walk()
    }

    #[inline]
    pub fn note_change(&self, entry: u32) {
        self.note_lent();
        if let Some(moves) = &self.moves {
            moves.note(entry);
        }
    }

    /// As `note_change`, for one who cannot move anything.
    #[inline]
    pub fn note_lent(&self) {
        self.was_lent.set(true);
    }

    /// Whether any may have changed since this was last asked.
    pub fn take_was_lent(&self) -> bool {
        self.was_lent.take()
    }

    /// The indices of those that were there when the phase began.
    pub fn walk(&self) -> Range<usize> {
        self.leading_gaps..self.settled
    }

    /// Those that have been added since.
    pub fn unsettled(&self) -> Range<usize> {
        self.settled..self.raw.len()
    }

    #[inline]
    pub fn next_index(&self) -> usize {
        self.raw.len()
    }

    /// The flags and the entries of the settled ones.
    #[inline]
    pub fn headers(&self) -> (&[Cell<u8>], &[Cell<u32>]) {
        let (flags, entries) = self.raw.headers();
        (&flags[..self.settled], &entries[..self.settled])
    }

    /// The flags of the settled ones, and perhaps of more.
    #[inline]
    pub fn first_flags(&self) -> &[Cell<u8>] {
        self.raw.headers().0
    }

    /// The flags and the entries of some settled ones, or of a single new one.
    #[inline]
    pub fn headers_of(&self, range: Range<usize>) -> (&[Cell<u8>], &[Cell<u32>]) {
        if range.end <= self.settled {
            let (flags, entries) = self.headers();
            return (&flags[range.clone()], &entries[range]);
        }
        let slot = self.raw.slot(range.start);
        (std::slice::from_ref(slot.flags), std::slice::from_ref(slot.entry))
    }

    #[inline]
    pub fn slot(&self, index: usize) -> Slot<'_> {
        let raw = self.raw.slot(index);
        Slot { column: self, index, entry: raw.entry.get(), flags: raw.flags }
    }

    /// All that are there now, but none that is added during the walk.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        (self.leading_gaps..self.raw.len()).map(|index| self.slot(index))
    }

    #[inline]
    pub fn flags(&self, index: usize) -> &Cell<u8> {
        self.raw.slot(index).flags
    }

    #[inline]
    pub fn entry(&self, index: usize) -> u32 {
        self.raw.slot(index).entry.get()
    }

    /// The first index in the range whose flags differ from the first one's in these bits, or else the range's end.
    pub fn end_of_run(&self, range: Range<usize>, bits: u8) -> usize {
        let flags = &self.headers().0[range.clone()];
        range.start + flags.iter().take_while(|own| (own.get() ^ flags[0].get()) & bits == 0).count()
    }

    pub fn is_walked(&self) -> bool {
        self.raw.is_walked()
    }

    /// The next stretch of the range with none of the flags, as a slice. It is for loops that no hook lies around.
    #[inline]
    pub fn next_run(&self, range: &mut Range<usize>, skip: u8, to_change: bool) -> Option<Run<'_>> {
        let run = self.raw.next_run(range, skip)?;
        if to_change {
            self.note_changes(run.indices());
        }
        Some(run)
    }

    fn note_changes(&self, indices: Range<usize>) {
        self.note_lent();
        if let Some(moves) = self.moves.as_ref().filter(|moves| moves.is_watched()) {
            for entry in &self.headers().1[indices] {
                moves.note(entry.get());
            }
        }
    }

    #[inline]
    pub fn is_in_use(&self, index: usize) -> bool {
        self.raw.is_busy(index, true)
    }

    /// Whether any of them is in use in a way that conflicts with a new borrow.
    pub fn refuses_a_borrow(&self, to_change: bool) -> bool {
        (self.leading_gaps..self.raw.len()).any(|index| self.raw.is_busy(index, to_change))
    }

    /// `None` unless it has started, has not been removed, and is free.
    pub fn borrow_any(&self, index: usize) -> Option<LentMut<'_, dyn Any>> {
        if self.flags(index).get() & flag::NOT_ATTACHED != 0 {
            return None;
        }
        self.note_change(self.entry(index));
        self.raw.borrow_any_mut(index)
    }

    #[inline]
    pub(super) fn push<T: Any>(&self, entry: u32, flags: u8, value: T) {
        self.raw.push(entry, flags, value);
        self.note_change(entry);
    }

    /// False if it is in use.
    #[inline]
    pub(super) fn try_drop(&self, index: usize) -> bool {
        self.note_change(self.entry(index));
        let is_dropped = self.raw.try_drop(index);
        self.gaps.update(|gaps| gaps + usize::from(is_dropped));
        is_dropped
    }

    #[inline]
    pub fn has_transform(&self) -> bool {
        self.transform_field.is_some()
    }

    #[inline]
    pub fn transforms(&self) -> Option<Member<'_, Transform>> {
        self.raw.field(self.transform_field?)
    }

    /// `None` if it has none, or that is being changed.
    #[inline]
    pub fn transform(&self, index: usize) -> Option<Transform> {
        self.transforms()?.copy(index)
    }

    /// False if it is in use.
    pub fn try_set_transform(&self, index: usize, transform: Transform) -> bool {
        if !self.has_transform() {
            return true;
        }
        let Some(mut own) = self.slot(index).borrow_mut() else { return false };
        *own = transform;
        true
    }

    pub(super) fn clear(&mut self) {
        self.resize(0);
        self.leading_gaps = 0;
        self.gaps.set(0);
    }

    pub(super) fn resize(&mut self, len: usize) {
        self.note_lent();
        self.raw.settle(len);
        self.settled = len;
    }

    pub(super) fn merge_added(&mut self) {
        if !self.unsettled().is_empty() {
            self.resize(self.raw.len());
        }
    }

    /// Closes the gaps if that is cheap for each gap, and gives `on_move` the entry and new index of each that moves.
    /// True if it did.
    pub(super) fn compact_if_worthwhile(&mut self, mut on_move: impl FnMut(u32, usize)) -> bool {
        while self.leading_gaps < self.settled && self.raw.slot(self.leading_gaps).is_empty() {
            self.leading_gaps += 1;
        }
        let gaps = self.gaps.get();
        let present = self.settled - gaps;
        if (gaps - self.leading_gaps) * 4 <= present && gaps <= present {
            return false;
        }
        self.gaps.set(0);
        let mut kept = 0;
        for index in std::mem::take(&mut self.leading_gaps)..self.settled {
            if self.raw.slot(index).is_empty() {
                continue;
            }
            if kept < index {
                self.raw.move_value(index, None, kept);
                on_move(self.entry(kept), kept);
            }
            kept += 1;
        }
        self.resize(kept);
        true
    }
}
