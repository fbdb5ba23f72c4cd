//! What a loop over components does between two calls of its hook, whatever their type.

use crate::world::{
    Context, Transform,
    components::{Column, Lending, raw::Member},
};
use std::{
    cell::{Cell, Ref},
    ops::Range,
};

/// Says which component's hook is running, so that it does not find itself, and a service knows who calls it.
pub(super) struct Running<'a> {
    entry: &'a Cell<Option<u32>>,
    outer: Option<u32>,
}

impl<'a> Running<'a> {
    #[inline]
    pub fn new(cx: &'a Context) -> Self {
        Self { entry: cx.running_component(), outer: cx.running_component().get() }
    }

    #[inline]
    pub fn set(&self, entry: u32) {
        self.entry.set(Some(entry));
    }
}

impl Drop for Running<'_> {
    #[inline]
    fn drop(&mut self) {
        self.entry.set(self.outer);
    }
}

/// Goes through a range of a column, and leaves in it what is still to do if it is interrupted.
pub(super) struct Cursor<'a> {
    column: &'a Column,
    left: &'a mut Range<usize>,
    skip: u8,
    to_change: bool,
    /// `None` until the first call, since the flag may be up for an outer hook.
    interrupted: Option<&'a Cell<bool>>,
    cx: &'a Context,
    running: Running<'a>,
    placed: Option<(Member<'a, Transform>, Lending<'a>)>,
    _loan: Ref<'a, ()>,
}

impl<'a> Cursor<'a> {
    /// `sees_components` says whether the hook could ask where its component is.
    #[inline]
    pub fn new(
        cx: &'a Context,
        column: &'a Column,
        left: &'a mut Range<usize>,
        skip: u8,
        to_change: bool,
        sees_components: bool,
    ) -> Self {
        let transforms = column.transforms().filter(|_| sees_components);
        let placed = transforms.map(|transforms| (transforms, cx.store().motion.begin_lending()));
        let running = Running::new(cx);
        Self { column, left, skip, to_change, interrupted: None, cx, running, placed, _loan: cx.note_loan() }
    }

    /// The index and the entry of the next component.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<(usize, u32)> {
        if self.interrupted.replace(self.cx.interrupted()).is_some_and(Cell::get) {
            return None;
        }
        let slot = loop {
            let slot = self.column.slot(self.left.next()?);
            if slot.flags.get() & self.skip == 0 {
                break slot;
            }
        };
        self.running.set(slot.entry);
        if self.to_change {
            self.column.note_change(slot.entry);
        }
        if let Some((transforms, lending)) = &self.placed
            && let Some(transform) = transforms.copy(slot.index)
        {
            lending.lend(slot.entry, transform);
        }
        Some((slot.index, slot.entry))
    }

    /// Calls `visit` with what `advance` gives. It is compiled once, for all hooks that have no loop of their own.
    pub fn drive(mut self, visit: &mut dyn FnMut(usize, u32) -> crate::Result) -> crate::Result {
        while let Some((index, entry)) = self.advance() {
            visit(index, entry)?;
        }
        Ok(())
    }
}
