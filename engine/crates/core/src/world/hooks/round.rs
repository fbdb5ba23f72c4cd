//! What a loop over components does between two calls of its hook, whatever their type.

use crate::{
    Result,
    world::{
        Context, Transform,
        components::{Column, Lending, MoveLog, raw::Member},
    },
};
use std::{cell::Cell, ops::Range};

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

/// What a loop has to do for components that have a transform.
struct Placing<'a> {
    transforms: Member<'a, Transform>,
    /// Only if the hook can move them.
    moves: Option<&'a MoveLog>,
    /// Only if the hook can ask where they are.
    lending: Option<Lending<'a>>,
}

impl<'a> Placing<'a> {
    /// `None` if there is nothing to do.
    fn new(cx: &'a Context, column: &'a Column, to_change: bool, sees_components: bool) -> Option<Self> {
        let store = cx.store();
        let may_be_watched = to_change && (sees_components || store.moves.is_watched());
        let transforms = column.transforms().filter(|_| sees_components || may_be_watched)?;
        let moves = may_be_watched.then_some(&*store.moves);
        Some(Self { transforms, moves, lending: sees_components.then(|| store.motion.begin_lending()) })
    }

    #[inline(never)]
    fn before_hook(&self, index: usize, entry: u32) {
        if let Some(moves) = self.moves {
            moves.note(entry);
        }
        if let Some(lending) = &self.lending
            && let Some(transform) = self.transforms.copy(index)
        {
            lending.lend(entry, transform);
        }
    }
}

/// The components that a loop is to go through, and what it has to do for each.
pub(super) struct Round<'a> {
    pub cx: &'a Context,
    pub column: &'a Column,
    /// If the loop is interrupted, what is still to do stays here.
    pub left: &'a mut Range<usize>,
    pub skip: u8,
    pub to_change: bool,
    /// Whether the hook could ask where its component is.
    pub sees_components: bool,
}

impl Round<'_> {
    /// Calls `visit` with the index and the entry of each.
    #[inline(always)]
    pub fn run(self, mut visit: impl FnMut(usize, u32) -> Result) -> Result {
        let Self { cx, column, left, skip, to_change, sees_components } = self;
        let placing = Placing::new(cx, column, to_change, sees_components);
        let running = Running::new(cx);
        let interrupted = cx.interrupted();
        let _loan = cx.note_loan();
        if to_change {
            column.note_lent();
        }
        let (flags, entries) = column.headers_of(left.clone());
        for (index, (flags, entry)) in (left.start..).zip(flags.iter().zip(entries)) {
            if flags.get() & skip != 0 {
                continue;
            }
            let entry = entry.get();
            running.set(entry);
            if let Some(placing) = &placing {
                placing.before_hook(index, entry);
            }
            visit(index, entry)?;
            if interrupted.get() {
                left.start = index + 1;
                return Ok(());
            }
        }
        left.start = left.end;
        Ok(())
    }

    /// As `run`, compiled once for all the hooks that have no loop of their own.
    pub fn run_erased(self, visit: &mut dyn FnMut(usize, u32) -> Result) -> Result {
        self.run(visit)
    }
}
