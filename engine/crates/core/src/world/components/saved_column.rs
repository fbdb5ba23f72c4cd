//! One column in a snapshot.

use super::Column;
use std::{any::Any, cell::Cell};

/// `S` is what a snapshot keeps of one value. The gaps stay, so every index does.
pub(crate) struct SavedSlots<S> {
    pub entries: Vec<u32>,
    pub flags: Vec<u8>,
    pub values: Vec<Option<S>>,
}

impl<S> SavedSlots<S> {
    /// With this one value, or empty.
    pub fn only(value: Option<S>) -> Self {
        let count = usize::from(value.is_some());
        Self { entries: vec![0; count], flags: vec![0; count], values: Vec::from_iter(value.map(Some)) }
    }
}

/// They need a column with nothing waiting to be merged.
impl Column {
    pub fn has_flags(&self, flags: &[u8]) -> bool {
        let own = self.headers().0;
        own.len() == flags.len() && own.iter().zip(flags).fold(0, |all, (own, other)| all | own.get() ^ other) == 0
    }

    fn copy_headers(&self) -> (Vec<u8>, Vec<u32>) {
        let (flags, entries) = self.headers();
        (flags.iter().map(Cell::get).collect(), entries.iter().map(Cell::get).collect())
    }

    /// `save` is given a component and its index.
    pub fn save<C: Any, S>(&self, save: impl Fn(&C, usize) -> S) -> SavedSlots<S> {
        let mut values = Vec::with_capacity(self.settled);
        let mut left = self.walk();
        while let Some(mut run) = self.next_run::<C>(&mut left, 0, false) {
            let indices = run.indices();
            values.resize_with(indices.start, || None);
            values.extend(run.values().iter().zip(indices).map(|(component, index)| Some(save(component, index))));
        }
        values.resize_with(self.settled, || None);
        let (flags, entries) = self.copy_headers();
        SavedSlots { entries, flags, values }
    }

    fn set_headers(&mut self, flags: &[u8], entries: &[u32]) {
        self.resize(flags.len());
        let (own_flags, own_entries) = self.headers();
        for (own, &flags) in own_flags.iter().zip(flags) {
            own.set(flags);
        }
        for (own, &entry) in own_entries.iter().zip(entries) {
            own.set(entry);
        }
    }

    /// Each value that the column has must be at its saved index already. It is assigned to, and so keeps its transient
    /// fields.
    pub fn restore<C: Any, S>(&mut self, saved: &SavedSlots<S>, assign: impl Fn(&mut C, &S), build: impl Fn(&S) -> C) {
        self.set_headers(&saved.flags, &saved.entries);
        let mut left = 0..self.settled;
        let mut gaps = 0;
        while !left.is_empty() {
            let first = left.start;
            let mut holes = first..left.end;
            if let Some(mut run) = self.next_run::<C>(&mut left, 0, false) {
                let indices = run.indices();
                holes.end = indices.start;
                for (survivor, state) in run.values().iter_mut().zip(&saved.values[indices]) {
                    if let Some(state) = state {
                        assign(survivor, state);
                    }
                }
            }
            for index in holes {
                match &saved.values[index] {
                    Some(state) => self.raw.put(index, build(state)),
                    None => gaps += 1,
                }
            }
        }
        self.gaps.set(gaps);
        self.leading_gaps = saved.values.iter().take_while(|value| value.is_none()).count();
    }
}
