//! Counts the memory of snapshots, which share much of it.

use rustc_hash::FxHashMap;

/// A smaller block is counted again for each snapshot that has it.
pub(crate) const LEAST_SHARED_BYTES: usize = 1024;

/// An estimate of the memory that a snapshot or a part of one holds.
#[derive(Clone, Default)]
pub struct Weight {
    own: usize,
    /// The address and the size of each block that others may hold too.
    shared: Vec<(usize, usize)>,
    /// Whether it has a value whose heap cannot be seen.
    pub(crate) is_partly_unseen: bool,
}

impl Weight {
    pub(crate) fn add(&mut self, bytes: usize) {
        self.own += bytes;
    }

    pub(crate) fn add_shared(&mut self, address: usize, bytes: usize) {
        if bytes < LEAST_SHARED_BYTES {
            self.own += bytes;
        } else {
            self.shared.push((address, bytes));
        }
    }

    /// Adds the weight of what is at an address.
    pub(crate) fn add_part(&mut self, address: usize, part: &Self) {
        self.add_shared(address, part.own);
        self.shared.extend_from_slice(&part.shared);
        self.is_partly_unseen |= part.is_partly_unseen;
    }

    /// With nothing else to share a block with.
    pub(crate) fn alone(&self) -> usize {
        let mut scales = Scales::default();
        scales.put_on(self);
        scales.bytes()
    }
}

/// The weight of several snapshots together.
#[derive(Default)]
pub(crate) struct Scales {
    bytes: usize,
    /// By a block's address and size: how often it is held.
    holders: FxHashMap<(usize, usize), usize>,
}

impl Scales {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn put_on(&mut self, weight: &Weight) {
        self.bytes += weight.own + size_of_val(&*weight.shared);
        for &(address, bytes) in &weight.shared {
            let holders = self.holders.entry((address, bytes)).or_default();
            if *holders == 0 {
                self.bytes += bytes;
            }
            *holders += 1;
        }
    }

    pub fn take_off(&mut self, weight: &Weight) {
        self.bytes -= weight.own + size_of_val(&*weight.shared);
        for &(address, bytes) in &weight.shared {
            match self.holders.get_mut(&(address, bytes)) {
                Some(holders @ 2..) => *holders -= 1,
                _ => {
                    self.holders.remove(&(address, bytes));
                    self.bytes -= bytes;
                }
            }
        }
    }
}
