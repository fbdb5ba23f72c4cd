//! Values of one erased type that lie side by side, and the borrows of them. All of the store's `unsafe` is here.
//!
//! It rests on three rules. A slot holds a value unless its state is `EMPTY`. A value moves only under `&mut`. A
//! reference to one is made only after [`RawColumn::is_free`], and lives no longer than the mark that makes that false.

#![allow(missing_docs, reason = "nothing here can be named outside the crate")]

use std::{
    alloc::{Layout, alloc, dealloc, handle_alloc_error},
    any::{Any, TypeId},
    cell::{Cell, OnceCell},
    iter::successors,
    marker::PhantomData,
    mem::needs_drop,
    ops::{Deref, DerefMut, Range},
    ptr::{self, NonNull},
};

/// A slot's state is one of these, or the number of its readers. One more than fits is refused as a conflict.
const EMPTY: i16 = i16::MIN;
const WRITTEN: i16 = -1;
const FREE: i16 = 0;
const NOWHERE: usize = usize::MAX;
/// A member is a bit for its field, or all bits for the whole value.
const WHOLE: u64 = u64::MAX;
pub const MOST_FIELDS: usize = 64;

/// A field that can be borrowed apart from the rest of its value.
#[derive(Clone, Copy)]
pub struct FieldPlace {
    owner: TypeId,
    id: TypeId,
    offset: usize,
}

impl FieldPlace {
    /// # Safety
    ///
    /// The struct `T` must have an aligned field of the type `F` at this offset.
    pub const unsafe fn new<T: Any, F: Any>(offset: usize) -> Self {
        Self { owner: TypeId::of::<T>(), id: TypeId::of::<F>(), offset }
    }

    pub fn id(&self) -> TypeId {
        self.id
    }

    pub fn owner(&self) -> TypeId {
        self.owner
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// `None` unless it is a field of the type `F` in a `T`.
    pub fn typed<T: Any, F: Any>(&self) -> Option<TypedField<T, F>> {
        let is_it = (self.owner, self.id) == (TypeId::of::<T>(), TypeId::of::<F>());
        is_it.then_some(TypedField(self.offset, PhantomData))
    }
}

pub struct TypedField<T, F>(usize, PhantomData<*mut (T, F)>);

impl<T, F> Clone for TypedField<T, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, F> Copy for TypedField<T, F> {}

impl<T, F> TypedField<T, F> {
    #[inline]
    pub fn of<'a>(&self, owner: &'a mut T) -> &'a mut F {
        // SAFETY: the maker of the `FieldPlace` has vouched for it.
        unsafe { NonNull::from(owner).byte_add(self.0).cast().as_mut() }
    }
}

/// What a column needs to know of the type that it holds.
#[derive(Clone, Copy)]
pub struct ValueType {
    id: TypeId,
    layout: Layout,
    needs_drop: bool,
    as_any: fn(*mut u8) -> *mut dyn Any,
}

impl ValueType {
    pub const fn of<T: Any>() -> Self {
        fn as_any<T: Any>(value: *mut u8) -> *mut dyn Any {
            value as *mut T
        }
        Self { id: TypeId::of::<T>(), layout: Layout::new::<T>(), needs_drop: needs_drop::<T>(), as_any: as_any::<T> }
    }

    #[inline]
    fn view(&self, value: NonNull<u8>) -> NonNull<dyn Any> {
        // SAFETY: it is the same address.
        unsafe { NonNull::new_unchecked((self.as_any)(value.as_ptr())) }
    }
}

struct Chunk {
    values: NonNull<u8>,
    layout: Layout,
    states: Box<[Cell<i16>]>,
    flags: Box<[Cell<u8>]>,
    entries: Box<[Cell<u32>]>,
    /// Where the column goes on, since this one cannot grow under a shared reference.
    next: OnceCell<Box<Chunk>>,
}

impl Chunk {
    fn new(value: Layout, capacity: usize) -> Self {
        let layout = value.size().checked_mul(capacity).and_then(|it| Layout::from_size_align(it, value.align()).ok());
        let layout = layout.expect("a column fits in memory");
        let values = match layout.size() {
            0 => ptr::without_provenance_mut(layout.align()),
            // SAFETY: the size is not zero.
            _ => unsafe { alloc(layout) },
        };
        Self {
            values: NonNull::new(values).unwrap_or_else(|| handle_alloc_error(layout)),
            layout,
            states: vec![Cell::new(EMPTY); capacity].into(),
            flags: vec![Cell::new(0); capacity].into(),
            entries: vec![Cell::new(0); capacity].into(),
            next: OnceCell::new(),
        }
    }

    #[inline]
    fn slot(&self, place: usize, size: usize) -> RawSlot<'_> {
        let state = &self.states[place];
        // SAFETY: the place is within the capacity, which all four arrays have.
        unsafe {
            let (flags, entry) = (self.flags.get_unchecked(place), self.entries.get_unchecked(place));
            RawSlot { value: self.values.add(place * size), state, flags, entry }
        }
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        if self.layout.size() > 0 {
            // SAFETY: it was allocated with this layout.
            unsafe { dealloc(self.values.as_ptr(), self.layout) }
        }
    }
}

#[derive(Clone, Copy)]
pub struct RawSlot<'a> {
    value: NonNull<u8>,
    state: &'a Cell<i16>,
    pub flags: &'a Cell<u8>,
    pub entry: &'a Cell<u32>,
}

impl RawSlot<'_> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.state.get() == EMPTY
    }
}

/// What a [`Walk`] has borrowed. It is kept for the next walk.
#[derive(Default)]
struct Loan {
    index: Cell<usize>,
    reads: Cell<u64>,
    writes: Cell<u64>,
    is_taken: Cell<bool>,
    next: OnceCell<Box<Loan>>,
}

pub struct RawColumn {
    value_type: ValueType,
    fields: Vec<FieldPlace>,
    first: Chunk,
    len: Cell<usize>,
    loans: Loan,
    /// The slots of the one [`Run`].
    run: Cell<(usize, usize)>,
    /// How many walks and runs there are.
    loan_count: Cell<usize>,
}

impl RawColumn {
    /// It panics unless the fields are those of the type, each of another type.
    pub fn new(value_type: ValueType, fields: Vec<FieldPlace>) -> Self {
        assert!(fields.len() <= MOST_FIELDS);
        for (place, field) in fields.iter().enumerate() {
            assert!(field.owner == value_type.id && fields[..place].iter().all(|other| other.id != field.id));
        }
        let first = Chunk::new(value_type.layout, 0);
        Self {
            value_type,
            fields,
            first,
            len: Cell::new(0),
            loans: Loan::default(),
            run: Cell::new((0, 0)),
            loan_count: Cell::new(0),
        }
    }

    /// An empty column of the same type.
    pub fn empty_twin(&self) -> Self {
        Self::new(self.value_type, self.fields.clone())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.get()
    }

    /// The memory that each slot takes.
    pub fn slot_bytes(&self) -> usize {
        self.value_size() + size_of::<i16>() + size_of::<u8>() + size_of::<u32>()
    }

    /// For an empty column.
    pub fn reserve(&mut self, capacity: usize) {
        assert_eq!(self.len(), 0);
        self.first = Chunk::new(self.value_type.layout, capacity);
    }

    #[inline]
    fn value_size(&self) -> usize {
        self.value_type.layout.size()
    }

    /// The flags and entries of the slots up to the last [`settle`](Self::settle), and perhaps of more.
    #[inline]
    pub fn headers(&self) -> (&[Cell<u8>], &[Cell<u32>]) {
        (&self.first.flags, &self.first.entries)
    }

    #[inline]
    pub fn slot(&self, index: usize) -> RawSlot<'_> {
        if index < self.first.states.len() { self.first.slot(index, self.value_size()) } else { self.later_slot(index) }
    }

    #[cold]
    #[inline(never)]
    fn later_value(&self, index: usize) -> (&Cell<i16>, NonNull<u8>) {
        let slot = self.later_slot(index);
        (slot.state, slot.value)
    }

    #[cold]
    fn later_slot(&self, index: usize) -> RawSlot<'_> {
        assert!(index <= self.len(), "the slot is in the column, or is its next");
        let mut place = index;
        let mut chunk = &self.first;
        while place >= chunk.states.len() {
            place -= chunk.states.len();
            chunk = chunk.next.get_or_init(|| Box::new(Chunk::new(self.value_type.layout, index.max(8))));
        }
        chunk.slot(place, self.value_size())
    }

    #[inline]
    pub fn push<T: Any>(&self, entry: u32, flags: u8, value: T) {
        self.put(self.push_empty(entry, flags), value);
    }

    /// Gives the index of the new slot.
    #[inline]
    pub fn push_empty(&self, entry: u32, flags: u8) -> usize {
        let index = self.len();
        let slot = self.slot(index);
        self.len.set(index + 1);
        slot.entry.set(entry);
        slot.flags.set(flags);
        index
    }

    /// Fills an empty slot.
    #[inline]
    pub fn put<T: Any>(&self, index: usize, value: T) {
        let slot = self.slot(index);
        assert!(const { TypeId::of::<T>() } == self.value_type.id && index < self.len() && slot.is_empty());
        // SAFETY: the slot is made for a `T`, and nothing refers to an empty one.
        unsafe { (slot.value.as_ptr() as *mut T).write(value) };
        slot.state.set(FREE);
    }

    /// Fills empty settled slots, from `start` on, with what `make` gives for each source and the index of its slot.
    #[inline]
    pub fn fill<Source, T: Any>(&mut self, start: usize, sources: &[Source], make: impl Fn(&Source, usize) -> T) {
        let first = self.settled_values(const { TypeId::of::<T>() }, start, sources.len()) as *mut T;
        let mut place = 0;
        while place < sources.len() {
            // SAFETY: the slot is made for a `T`, and `&mut` shows that nothing refers to it. A panic only leaks.
            unsafe { first.add(place).write(make(&sources[place], start + place)) };
            place += 1;
        }
        self.mark_filled(start..start + place);
    }

    fn mark_filled(&mut self, indices: Range<usize>) {
        self.first.states[indices].fill(Cell::new(FREE));
    }

    /// Where this many settled slots begin. It panics unless they are there, and for values of this type.
    #[inline]
    fn settled_values(&self, id: TypeId, start: usize, count: usize) -> *mut u8 {
        let settled = self.len().min(self.first.states.len());
        assert!(id == self.value_type.id && start <= settled && count <= settled - start);
        // SAFETY: the slots lie in the first chunk.
        unsafe { self.first.values.add(start * self.value_size()).as_ptr() }
    }

    /// Drops a slot's value. False if that is borrowed, or gone already.
    pub fn try_drop(&self, index: usize) -> bool {
        let slot = self.slot(index);
        if !self.is_free(slot.state, index, 0, WHOLE) {
            return false;
        }
        // The value's own `Drop` finds the slot in use, and cannot fill it.
        slot.state.set(WRITTEN);
        let _mark = Mark::<EMPTY>(slot.state);
        if self.value_type.needs_drop {
            // SAFETY: nothing refers to it, and the mark empties the slot even if this panics.
            unsafe { self.value_type.view(slot.value).drop_in_place() }
        }
        true
    }

    /// Moves a value, with its flags and entry, into an empty slot: one of `target`, or else of this column.
    #[inline]
    pub fn move_value(&mut self, from: usize, target: Option<&mut Self>, to: usize) {
        let target = target.as_deref().unwrap_or(self);
        let (source, hole) = (self.slot(from), target.slot(to));
        assert!(
            target.value_type.id == self.value_type.id && to < target.len() && hole.is_empty() && !source.is_empty()
        );
        // SAFETY: they are two slots for one type, and `&mut` shows that nothing is borrowed.
        unsafe { source.value.copy_to_nonoverlapping(hole.value, self.value_size()) };
        source.state.set(EMPTY);
        hole.state.set(FREE);
        hole.flags.set(source.flags.get());
        hole.entry.set(source.entry.get());
    }

    /// Drops what lies past `len`, or adds empty slots up to it. All then lie in one array.
    pub fn settle(&mut self, len: usize) {
        for index in len..self.len() {
            self.try_drop(index);
            self.slot(index).state.set(EMPTY);
        }
        let kept = self.len().min(len);
        let capacity = self.first.states.len();
        if len > capacity || self.first.next.get().is_some() || capacity > 1024 + 4 * len {
            let size = self.value_size();
            let mut whole = Chunk::new(self.value_type.layout, len + len / 2);
            let mut start = 0;
            for chunk in successors(Some(&self.first), |chunk| chunk.next.get().map(Box::as_ref)) {
                let count = chunk.states.len().min(kept - start);
                whole.states[start..][..count].clone_from_slice(&chunk.states[..count]);
                whole.flags[start..][..count].clone_from_slice(&chunk.flags[..count]);
                whole.entries[start..][..count].clone_from_slice(&chunk.entries[..count]);
                // SAFETY: both have these slots, and nothing is borrowed. The old chunk is freed without its values.
                unsafe { chunk.values.copy_to_nonoverlapping(whole.values.add(start * size), count * size) };
                start += count;
            }
            self.first = whole;
        }
        self.len.set(len);
    }

    /// Whether the slot has a value of which these members can be borrowed.
    #[inline]
    fn is_free(&self, state: &Cell<i16>, index: usize, reads: u64, writes: u64) -> bool {
        let is_unborrowed = if writes == 0 { (FREE..i16::MAX).contains(&state.get()) } else { state.get() == FREE };
        is_unborrowed && (self.loan_count.get() == 0 || !self.is_on_loan(index, reads, writes))
    }

    #[cold]
    fn is_on_loan(&self, index: usize, reads: u64, writes: u64) -> bool {
        let (start, end) = self.run.get();
        let conflicts = |loan: &Loan| loan.writes.get() & (reads | writes) != 0 || loan.reads.get() & writes != 0;
        (start..end).contains(&index) || self.all_loans().any(|loan| loan.index.get() == index && conflicts(loan))
    }

    fn all_loans(&self) -> impl Iterator<Item = &Loan> {
        successors(Some(&self.loans), |loan| loan.next.get().map(Box::as_ref))
    }

    /// Whether the slot has a value that cannot be borrowed as a whole.
    #[inline]
    pub fn is_busy(&self, index: usize, to_change: bool) -> bool {
        let slot = self.slot(index);
        !slot.is_empty() && !self.is_free(slot.state, index, WHOLE, if to_change { WHOLE } else { 0 })
    }

    /// The offset and the bits of the whole value or of a field, by its type.
    #[inline]
    fn find(&self, id: TypeId) -> Option<(usize, u64)> {
        if id == self.value_type.id {
            return Some((0, WHOLE));
        }
        let place = self.fields.iter().position(|field| field.id == id)?;
        Some((self.fields[place].offset, 1 << place))
    }

    #[inline]
    pub fn value_id(&self) -> TypeId {
        self.value_type.id
    }

    pub fn has_member(&self, id: TypeId) -> bool {
        self.find(id).is_some()
    }

    /// The way to the whole value, if that is a `T`, or else to its field of that type.
    #[inline]
    pub fn member<T: Any>(&self) -> Option<Member<'_, T>> {
        let (offset, bits) = self.find(TypeId::of::<T>())?;
        Some(self.member_at(self.value_size(), offset, bits))
    }

    /// The number of the field that is a `T`.
    pub fn field_number<T: Any>(&self) -> Option<usize> {
        self.fields.iter().position(|field| field.id == TypeId::of::<T>())
    }

    /// As [`member`](Self::member), with no search.
    #[inline]
    pub fn field<T: Any>(&self, number: usize) -> Option<Member<'_, T>> {
        let field = self.fields.get(number).filter(|field| field.id == TypeId::of::<T>())?;
        Some(self.member_at(self.value_size(), field.offset, 1 << number))
    }

    /// As [`member`](Self::member), for the whole value alone. The compiler then knows its size.
    #[inline]
    pub fn values<T: Any>(&self) -> Option<Member<'_, T>> {
        if const { TypeId::of::<T>() } == self.value_type.id {
            Some(self.member_at(const { size_of::<T>() }, 0, WHOLE))
        } else {
            None
        }
    }

    #[inline]
    fn member_at<T>(&self, size: usize, offset: usize, bits: u64) -> Member<'_, T> {
        let Chunk { values, ref states, .. } = self.first;
        Member { column: self, values, states, size, offset, bits, member: PhantomData }
    }

    #[inline]
    fn lend<'a, T: ?Sized>(
        &self,
        state: &'a Cell<i16>,
        index: usize,
        bits: u64,
        value: NonNull<T>,
    ) -> Option<Lent<'a, T>> {
        if !self.is_free(state, index, bits, 0) {
            return None;
        }
        state.set(state.get() + 1);
        Some(Lent { value, _mark: Mark(state) })
    }

    #[inline]
    fn lend_mut<'a, T: ?Sized>(
        &self,
        state: &'a Cell<i16>,
        index: usize,
        bits: u64,
        value: NonNull<T>,
    ) -> Option<LentMut<'a, T>> {
        if !self.is_free(state, index, 0, bits) {
            return None;
        }
        state.set(WRITTEN);
        Some(LentMut { value, _mark: Mark(state), invariant: PhantomData })
    }

    #[inline]
    pub fn borrow_any(&self, index: usize) -> Option<Lent<'_, dyn Any>> {
        let slot = self.slot(index);
        self.lend(slot.state, index, WHOLE, self.value_type.view(slot.value))
    }

    #[inline]
    pub fn borrow_any_mut(&self, index: usize) -> Option<LentMut<'_, dyn Any>> {
        let slot = self.slot(index);
        self.lend_mut(slot.state, index, WHOLE, self.value_type.view(slot.value))
    }

    /// Whether a run or a walk has any of it.
    pub fn is_walked(&self) -> bool {
        self.loan_count.get() != 0
    }

    /// Takes the next stretch of settled slots from the range that are free and have none of the flags.
    #[inline]
    pub fn next_run(&self, range: &mut Range<usize>, skip: u8) -> Option<Run<'_>> {
        Some(Run { indices: self.mark_next_run(range, skip)?, column: self })
    }

    fn mark_next_run(&self, range: &mut Range<usize>, skip: u8) -> Option<Range<usize>> {
        /// Blocks are scanned with vector instructions. That pays only once a run has begun well.
        const BLOCK: usize = 512;
        const GOOD_START: usize = 32;
        assert_eq!(self.loan_count.get(), 0, "a run is taken only between hooks");
        let (states, flags) = (&self.first.states[..range.end], &self.first.flags[..range.end]);
        let is_clean = |index: &usize| states[*index].get() == FREE && flags[*index].get() & skip == 0;
        let end_of_clean =
            |from: usize, limit: usize| from + (from..limit.min(states.len())).take_while(is_clean).count();
        let start = range.find(is_clean)?;
        let mut end = end_of_clean(start, start + GOOD_START);
        if end == start + GOOD_START {
            for (states, flags) in states[end..].chunks(BLOCK).zip(flags[end..].chunks(BLOCK)) {
                if states.iter().fold(0, |all, state| all | state.get()) != FREE
                    || flags.iter().fold(0, |all, flags| all | flags.get()) & skip != 0
                {
                    break;
                }
                end += states.len();
            }
            end = end_of_clean(end, end + BLOCK);
        }
        range.start = end;
        self.run.set((start, end));
        self.loan_count.set(1);
        Some(start..end)
    }

    /// `None` if two of the claims conflict with each other.
    #[inline]
    pub fn walk<C: Claims>(&self) -> Option<Walk<'_, C>> {
        let mut claimed = Claimed::default();
        let claims = C::claim(self, &mut claimed);
        (!claimed.has_conflict).then_some(Walk { column: self, claims, claimed })
    }

    fn take_loan(&self, claimed: &Claimed) -> TakenLoan<'_> {
        let mut loan = &self.loans;
        while loan.is_taken.replace(true) {
            loan = loan.next.get_or_init(Box::default);
        }
        loan.index.set(NOWHERE);
        loan.reads.set(claimed.reads);
        loan.writes.set(claimed.writes);
        self.loan_count.update(|count| count + 1);
        TakenLoan { column: self, loan }
    }
}

impl Drop for RawColumn {
    fn drop(&mut self) {
        if self.value_type.needs_drop {
            for index in 0..self.len() {
                self.try_drop(index);
            }
        }
    }
}

/// Gives a slot the state `AFTER` when it is dropped.
struct Mark<'a, const AFTER: i16>(&'a Cell<i16>);

const ONE_READER_LESS: i16 = 1;

impl<const AFTER: i16> Drop for Mark<'_, AFTER> {
    #[inline]
    fn drop(&mut self) {
        self.0.update(|state| if AFTER == ONE_READER_LESS { state - 1 } else { AFTER });
    }
}

/// A `T` in each slot of a column.
pub struct Member<'a, T> {
    column: &'a RawColumn,
    /// Those of the first chunk, where a loop can keep them in registers.
    values: NonNull<u8>,
    states: &'a [Cell<i16>],
    size: usize,
    offset: usize,
    bits: u64,
    member: PhantomData<fn(T) -> T>,
}

impl<'a, T> Member<'a, T> {
    #[inline]
    fn find(&self, index: usize) -> (&'a Cell<i16>, NonNull<T>) {
        let (state, value) = match self.states.get(index) {
            // SAFETY: the index lies in the first chunk.
            Some(state) => (state, unsafe { self.values.add(index * self.size) }),
            None => self.column.later_value(index),
        };
        // SAFETY: the field lies within the slot.
        (state, unsafe { value.add(self.offset) }.cast())
    }

    /// `None` if it is gone, or being changed.
    #[inline]
    pub fn copy(&self, index: usize) -> Option<T>
    where
        T: Copy,
    {
        let (state, value) = self.find(index);
        // SAFETY: the slot has a value, and nobody has this member to change it.
        self.column.is_free(state, index, self.bits, 0).then(|| unsafe { value.read() })
    }

    #[inline]
    pub fn borrow(&self, index: usize) -> Option<Lent<'a, T>> {
        let (state, value) = self.find(index);
        self.column.lend(state, index, self.bits, value)
    }

    #[inline]
    pub fn borrow_mut(&self, index: usize) -> Option<LentMut<'a, T>> {
        let (state, value) = self.find(index);
        self.column.lend_mut(state, index, self.bits, value)
    }
}

pub struct Lent<'a, T: ?Sized> {
    value: NonNull<T>,
    _mark: Mark<'a, ONE_READER_LESS>,
}

pub struct LentMut<'a, T: ?Sized> {
    value: NonNull<T>,
    _mark: Mark<'a, FREE>,
    invariant: PhantomData<*mut T>,
}

impl<T: ?Sized> Deref for Lent<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the mark keeps writers away.
        unsafe { self.value.as_ref() }
    }
}

impl<T: ?Sized> Deref for LentMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: the mark keeps everyone else away.
        unsafe { self.value.as_ref() }
    }
}

impl<T: ?Sized> DerefMut for LentMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as in `deref`.
        unsafe { self.value.as_mut() }
    }
}

/// Neighbouring values, borrowed as one slice.
pub struct Run<'a> {
    column: &'a RawColumn,
    indices: Range<usize>,
}

impl Run<'_> {
    #[inline]
    pub fn indices(&self) -> Range<usize> {
        self.indices.clone()
    }

    #[inline]
    pub fn values<T: Any>(&mut self) -> &mut [T] {
        self.values_at(self.indices.start, self.indices.len())
    }

    /// Some of them, from an index of the column on.
    #[inline]
    pub fn values_at<T: Any>(&mut self, start: usize, count: usize) -> &mut [T] {
        assert!(self.indices.start <= start && start <= self.indices.end && count <= self.indices.end - start);
        let first = self.column.settled_values(const { TypeId::of::<T>() }, start, count);
        // SAFETY: they are of this type, each slot was free, and the column's `run` keeps everyone else away.
        unsafe { std::slice::from_raw_parts_mut(first as *mut T, count) }
    }
}

impl Drop for Run<'_> {
    #[inline]
    fn drop(&mut self) {
        self.column.run.set((0, 0));
        self.column.loan_count.update(|count| count - 1);
    }
}

/// Lends the members that `C` claims, of one slot at a time. A walk that begins inside a visit also ends there.
pub struct Walk<'a, C> {
    column: &'a RawColumn,
    claims: C,
    claimed: Claimed,
}

impl<C: Claims> Walk<'_, C> {
    #[inline]
    pub fn claims(&self) -> &C {
        &self.claims
    }

    /// Whether no other walk or run is under way in the column.
    pub fn is_alone(&self) -> bool {
        self.column.loan_count.get() == 0
    }

    /// Visits each settled slot of the range that has none of the flags, with its entry and a copy of the member `T`
    /// if the walk may change that. It stops early at a slot that is empty or borrowed, and gives that index. The walk
    /// must be [alone](Self::is_alone).
    #[inline]
    pub fn visit_range<T: Any + Copy>(
        &self,
        range: Range<usize>,
        skip: u8,
        mut visit: impl FnMut(u32, Option<T>, C::Members<'_>),
    ) -> usize {
        assert!(self.is_alone());
        let Chunk { values, states, flags, entries, .. } = &self.column.first;
        let (states, flags, entries) = (&states[..range.end], &flags[..range.end], &entries[..range.end]);
        let copied = self.column.find(TypeId::of::<T>()).filter(|(_, bits)| bits & !self.claimed.writes == 0);
        let (values, size) = (*values, self.column.value_size());
        let taken = self.column.take_loan(&self.claimed);
        for index in range.start..range.end {
            if flags[index].get() & skip != 0 {
                continue;
            }
            if states[index].get() != FREE {
                return index;
            }
            taken.loan.index.set(index);
            // SAFETY: the slot lies in the first chunk and is free. The loan keeps others from the claimed members.
            let (copy, members) = unsafe {
                let value = values.add(index * size);
                (copied.map(|(offset, _)| value.add(offset).cast().read()), self.claims.members(value))
            };
            visit(entries[index].get(), copy, members);
        }
        range.end
    }

    /// Visits one slot. False if it is empty, or a claimed member is borrowed.
    #[inline]
    pub fn visit(&self, index: usize, visit: impl FnOnce(C::Members<'_>)) -> bool {
        let slot = self.column.slot(index);
        let Claimed { reads, writes, .. } = self.claimed;
        if reads | writes != 0 && !self.column.is_free(slot.state, index, reads, writes) {
            return false;
        }
        let _taken = (reads | writes != 0).then(|| {
            let taken = self.column.take_loan(&self.claimed);
            taken.loan.index.set(index);
            taken
        });
        // SAFETY: the claimed members are free, and the loan keeps others from them.
        visit(unsafe { self.claims.members(slot.value) });
        true
    }
}

struct TakenLoan<'a> {
    column: &'a RawColumn,
    loan: &'a Loan,
}

impl Drop for TakenLoan<'_> {
    #[inline]
    fn drop(&mut self) {
        self.loan.index.set(NOWHERE);
        self.loan.is_taken.set(false);
        self.column.loan_count.update(|count| count - 1);
    }
}

/// Claims a `T` to read it. A column with no such member gives `None`.
pub struct Reads<T>(Option<usize>, PhantomData<T>);
/// Claims a `T` to change it.
pub struct Writes<T>(Option<usize>, PhantomData<T>);

impl<T> Reads<T> {
    #[inline]
    pub fn is_there(&self) -> bool {
        self.0.is_some()
    }
}

impl<T> Writes<T> {
    #[inline]
    pub fn is_there(&self) -> bool {
        self.0.is_some()
    }
}

/// The bits of the members that have been claimed.
#[derive(Default)]
pub struct Claimed {
    reads: u64,
    writes: u64,
    has_conflict: bool,
}

impl Claimed {
    fn add(&mut self, column: &RawColumn, id: TypeId, to_change: bool) -> Option<usize> {
        let (offset, bits) = column.find(id)?;
        self.has_conflict |= bits & self.writes != 0 || (to_change && bits & self.reads != 0);
        *if to_change { &mut self.writes } else { &mut self.reads } |= bits;
        Some(offset)
    }
}

/// [`Reads`], [`Writes`], or nested pairs of them.
///
/// # Safety
///
/// `members` may refer only to what `claim` has added.
pub unsafe trait Claims: 'static {
    type Members<'a>;

    fn claim(column: &RawColumn, claimed: &mut Claimed) -> Self;

    /// # Safety
    ///
    /// The value must be one of the column's, with the claimed members free for all of `'a`.
    unsafe fn members<'a>(&self, value: NonNull<u8>) -> Self::Members<'a>;
}

// SAFETY: it refers to nothing.
unsafe impl Claims for () {
    type Members<'a> = ();

    fn claim(_: &RawColumn, _: &mut Claimed) {}

    unsafe fn members<'a>(&self, _: NonNull<u8>) -> Self::Members<'a> {}
}

// SAFETY: each half keeps the rule.
unsafe impl<A: Claims, B: Claims> Claims for (A, B) {
    type Members<'a> = (A::Members<'a>, B::Members<'a>);

    fn claim(column: &RawColumn, claimed: &mut Claimed) -> Self {
        (A::claim(column, claimed), B::claim(column, claimed))
    }

    #[inline]
    unsafe fn members<'a>(&self, value: NonNull<u8>) -> Self::Members<'a> {
        // SAFETY: the caller vouches for both.
        unsafe { (self.0.members(value), self.1.members(value)) }
    }
}

// SAFETY: the offset is that of the claimed member.
unsafe impl<T: Any> Claims for Reads<T> {
    type Members<'a> = Option<&'a T>;

    fn claim(column: &RawColumn, claimed: &mut Claimed) -> Self {
        Self(claimed.add(column, TypeId::of::<T>(), false), PhantomData)
    }

    #[inline]
    unsafe fn members<'a>(&self, value: NonNull<u8>) -> Option<&'a T> {
        // SAFETY: a `T` lies there, and the caller vouches for the borrow.
        self.0.map(|offset| unsafe { value.add(offset).cast().as_ref() })
    }
}

// SAFETY: the offset is that of the claimed member.
unsafe impl<T: Any> Claims for Writes<T> {
    type Members<'a> = Option<&'a mut T>;

    fn claim(column: &RawColumn, claimed: &mut Claimed) -> Self {
        Self(claimed.add(column, TypeId::of::<T>(), true), PhantomData)
    }

    #[inline]
    unsafe fn members<'a>(&self, value: NonNull<u8>) -> Option<&'a mut T> {
        // SAFETY: a `T` lies there, and the caller vouches for the borrow.
        self.0.map(|offset| unsafe { value.add(offset).cast().as_mut() })
    }
}

#[cfg(test)]
#[path = "raw_tests.rs"]
mod tests;
