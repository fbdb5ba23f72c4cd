use super::{
    Address, AnyHandle, AppendOnly, Column, DrawItem, Run, Slot,
    added_parts::AddedParts,
    anchors::Anchors,
    draw_list::DrawList,
    entry::Entry,
    flag,
    layering::Layering,
    layout::Layout,
    motion::{Motion, Track},
    moves::MoveLog,
    raw::RawColumn,
    stacking::Stacking,
    tree::Tree,
};
use rustc_hash::FxHashMap;
use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    rc::Rc,
};

#[derive(Default)]
pub(crate) struct Store {
    pub(super) columns: AppendOnly<Column>,
    pub added_parts: AddedParts,
    pub moves: Rc<MoveLog>,
    /// Every type that has ever had a column. A snapshot from before it came leaves that empty, and out of the next two.
    known_types: RefCell<FxHashMap<TypeId, usize>>,
    pub(super) by_type: RefCell<FxHashMap<TypeId, usize>>,
    /// The columns, in the order that their types were first added.
    pub arrivals: RefCell<Vec<usize>>,
    pub(super) entries: RefCell<Vec<Entry>>,
    pub(super) free_entries: RefCell<Vec<u32>>,
    pub(super) last_serial: Cell<u64>,
    /// By column, how many have not been removed.
    pub(super) counts: AppendOnly<Cell<usize>>,
    /// It changes whenever a component is enabled or disabled.
    pub enabled_version: Cell<u64>,
    has_added: Cell<bool>,
    has_new_gaps: Cell<bool>,
    pub(super) draw_list: DrawList,
    pub(super) tree: RefCell<Tree>,
    /// The parent of components that are added without one.
    pub default_parent: Cell<Option<AnyHandle>>,
    pub stacking: Stacking,
    pub motion: Motion,
    /// These four hold for one frame.
    pub(super) anchors: Anchors,
    pub(super) layering: Layering,
    pub(super) is_layered: bool,
    pub runs: Vec<Run>,
    /// That of the last snapshot, for as long as it still holds.
    pub(super) saved_layout: Cell<Option<Rc<Layout>>>,
    /// The newest copy, whether or not it still holds.
    pub(super) last_layout: Option<Rc<Layout>>,
    /// That of the last checksum, for as long as it still holds.
    pub(super) layout_digest: Cell<Option<crate::base::digest::Digest>>,
    /// Whether `layering` still holds.
    pub(super) is_grouped: Cell<bool>,
}

impl Store {
    #[inline]
    pub(super) fn note_layout_changed(&self) {
        self.saved_layout.take();
        self.layout_digest.take();
        self.is_grouped.set(false);
    }

    #[inline]
    pub fn column_of(&self, id: TypeId) -> Option<usize> {
        self.by_type.borrow().get(&id).copied()
    }

    /// Gives a type its column, which counts for nothing until the type arrives.
    pub fn reserve_column(&self, id: TypeId, values: RawColumn) -> usize {
        *self.known_types.borrow_mut().entry(id).or_insert_with(|| {
            self.columns.push(Column::new(values, Some(&self.moves)));
            self.counts.push(Cell::new(0));
            self.columns.len() - 1
        })
    }

    pub fn note_arrival(&self, id: TypeId, column: usize) {
        self.by_type.borrow_mut().insert(id, column);
        self.arrivals.borrow_mut().push(column);
        self.note_layout_changed();
    }

    #[inline]
    pub fn column(&self, column: usize) -> &Column {
        &self.columns[column]
    }

    pub fn count(&self, column: usize) -> usize {
        self.counts[column].get()
    }

    #[inline]
    pub fn slots<C: Any>(&self) -> impl Iterator<Item = Slot<'_>> {
        self.column_of(TypeId::of::<C>()).into_iter().flat_map(|column| self.column(column).slots())
    }

    /// `None` unless the component is a `C`.
    #[inline]
    pub fn slot<C: Any>(&self, handle: AnyHandle) -> Option<Slot<'_>> {
        self.any_slot(handle).filter(|slot| slot.column.holds(TypeId::of::<C>()))
    }

    #[inline]
    pub fn any_slot(&self, handle: AnyHandle) -> Option<Slot<'_>> {
        self.find(handle).map(|at| self.column(at.column).slot(at.index))
    }

    #[inline]
    pub fn insert<C: Any>(&self, column: usize, component: C, draw_order: i32, draws: bool, flags: u8) -> AnyHandle {
        let own = self.column(column);
        let index = own.next_index();
        let handle = self.enter(Address { column, index }, draw_order, draws);
        own.push(handle.entry, flags, component);
        if let Some(previous) = own.transform(index) {
            self.motion.set_track(handle.entry, Track { previous, ..Track::default() });
        }
        handle
    }

    #[inline]
    fn enter(&self, address: Address, draw_order: i32, draws: bool) -> AnyHandle {
        self.last_serial.update(|serial| serial + 1);
        self.has_added.set(true);
        self.counts[address.column].update(|count| count + 1);
        let serial = self.last_serial.get();
        self.note_layout_changed();
        let found = Entry { serial, column: address.column as u32, index: address.index as u32, draw_order };
        let mut entries = self.entries.borrow_mut();
        let entry = self.free_entries.borrow_mut().pop().unwrap_or_else(|| {
            entries.push(found);
            entries.len() as u32 - 1
        });
        entries[entry as usize] = found;
        if draws {
            self.draw_list.add(DrawItem::new(entry, &found));
        }
        AnyHandle { serial, entry }
    }

    #[inline]
    pub fn handle(&self, entry: u32) -> AnyHandle {
        AnyHandle { serial: self.entries.borrow()[entry as usize].serial, entry }
    }

    pub fn try_handle(&self, entry: u32) -> Option<AnyHandle> {
        self.entries.borrow().get(entry as usize).map(|found| AnyHandle { serial: found.serial, entry })
    }

    /// The serial of the newest component. Those that are added later have higher ones.
    pub fn last_serial(&self) -> u64 {
        self.last_serial.get()
    }

    /// Flags each component that is newer than `serial` as one whose start-up did not complete.
    #[cold]
    pub fn mark_unstarted_after(&self, serial: u64) {
        for handle in self.handles().filter(|handle| handle.serial > serial) {
            if let Some(at) = self.find(handle) {
                self.column(at.column).flags(at.index).update(|flags| flags | flag::STARTING | flag::WAITING);
            }
        }
    }

    pub fn entry_count(&self) -> usize {
        self.entries.borrow().len()
    }

    /// One for each entry. That of a free one finds nothing.
    pub fn handles(&self) -> impl Iterator<Item = AnyHandle> {
        (0..self.entries.borrow().len() as u32).map(|entry| self.handle(entry))
    }

    #[inline]
    fn entry(&self, handle: AnyHandle) -> Option<Entry> {
        let entry = *self.entries.borrow().get(handle.entry as usize)?;
        (entry.serial == handle.serial && handle.serial != 0).then_some(entry)
    }

    /// It finds a removed component too, until that is dropped.
    #[inline]
    pub fn find(&self, handle: AnyHandle) -> Option<Address> {
        self.entry(handle).map(|entry| Address { column: entry.column as usize, index: entry.index as usize })
    }

    /// Whether the component exists and has none of the flags.
    pub fn has_none_of(&self, handle: AnyHandle, flags: u8) -> bool {
        self.find(handle).is_some_and(|at| self.column(at.column).flags(at.index).get() & flags == 0)
    }

    pub fn draw_order(&self, handle: AnyHandle) -> Option<i32> {
        self.entry(handle).map(|entry| entry.draw_order)
    }

    pub fn set_draw_order(&self, handle: AnyHandle, draw_order: i32) {
        if self.draw_order(handle).is_some_and(|old| old != draw_order) {
            self.entries.borrow_mut()[handle.entry as usize].draw_order = draw_order;
            self.draw_list.note_reordered();
            self.note_layout_changed();
        }
    }

    /// Makes one component unreachable, and gives its place unless it was already.
    #[inline]
    pub(super) fn mark_one_removed(&self, handle: AnyHandle) -> Option<Address> {
        let at = self.find(handle)?;
        let flags = self.column(at.column).flags(at.index);
        let was_there = flags.replace(flags.get() | flag::REMOVED) & flag::REMOVED == 0;
        self.counts[at.column].update(|count| count - usize::from(was_there));
        was_there.then_some(at)
    }

    /// Drops a removed component, which must not be in use.
    #[inline]
    pub fn discard(&self, handle: AnyHandle, at: Address) {
        self.entries.borrow_mut()[handle.entry as usize].serial = 0;
        self.note_layout_changed();
        self.free_entries.borrow_mut().push(handle.entry);
        self.tree.borrow_mut().remove(handle.entry);
        self.motion.forget(handle.entry);
        self.has_new_gaps.set(true);
        self.column(at.column).try_drop(at.index);
    }

    /// Lets new components into the walks.
    pub fn apply_changes(&mut self) {
        self.added_parts.apply_changes();
        if self.has_added.take() {
            self.note_layout_changed();
            self.columns.iter_mut().for_each(Column::merge_added);
        }
        if self.has_new_gaps.take() {
            self.note_layout_changed();
            let entries = self.entries.get_mut();
            for (index, column) in self.columns.iter_mut().enumerate() {
                if column.compact_if_worthwhile(|entry, place| entries[entry as usize].index = place as u32) {
                    self.draw_list.note_moved(index);
                }
            }
            self.draw_list.forget_removed(entries);
        }
    }
}
