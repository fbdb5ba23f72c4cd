//! One column in a snapshot: a [`RawColumn`] of what is kept of each value. The gaps stay, so every index does.

use super::{
    Column,
    raw::{RawColumn, Run},
};
use std::cell::Cell;

fn copy_cells<T: Copy>(from: &[Cell<T>], to: &[Cell<T>]) {
    for (from, to) in from.iter().zip(to) {
        to.set(from.get());
    }
}

/// They need a column with nothing waiting to be merged.
impl Column {
    pub fn has_flags_of(&self, saved: &RawColumn) -> bool {
        let (own, flags) = (self.headers().0, &saved.headers().0[..saved.len()]);
        own.len() == flags.len()
            && own.iter().zip(flags).fold(0, |all, (own, other)| all | own.get() ^ other.get()) == 0
    }

    /// `saved` is empty, and `save` fills the slots of one run in it.
    pub fn save(&self, saved: &mut RawColumn, save: &dyn Fn(&mut Run<'_>, &mut RawColumn)) {
        saved.reserve(self.settled);
        saved.settle(self.settled);
        copy_cells(self.headers().0, saved.headers().0);
        copy_cells(self.headers().1, saved.headers().1);
        let mut left = self.walk();
        while let Some(mut run) = self.next_run(&mut left, 0, false) {
            save(&mut run, saved);
        }
    }

    /// Each value that the column has must be at its saved index already. It is assigned to, and so keeps its transient
    /// fields. `assign` gets a run of those and a saved run within it, and `build` fills the empty slot at an index.
    pub fn restore(
        &mut self,
        saved: &RawColumn,
        assign: &dyn Fn(&mut Run<'_>, &mut Run<'_>),
        build: &dyn Fn(&RawColumn, usize),
    ) {
        self.resize(saved.len());
        copy_cells(saved.headers().0, self.headers().0);
        copy_cells(saved.headers().1, self.headers().1);
        let mut left = 0..self.settled;
        let mut gaps = 0;
        while !left.is_empty() {
            let mut holes = left.clone();
            if let Some(mut survivors) = self.next_run(&mut left, 0, false) {
                let mut indices = survivors.indices();
                holes.end = indices.start;
                while let Some(mut states) = saved.next_run(&mut indices, 0) {
                    assign(&mut survivors, &mut states);
                }
            }
            for index in holes {
                if saved.slot(index).is_empty() { gaps += 1 } else { build(&self.raw, index) }
            }
        }
        self.gaps.set(gaps);
        self.leading_gaps = (0..saved.len()).take_while(|&index| saved.slot(index).is_empty()).count();
    }
}
