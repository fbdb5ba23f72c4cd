//! Lets a batch grow for ribbons, which have many quads each.
//!
//! They get a buffer of their own, so that the usual one stays small enough for the processor's cache.

use super::Batch;
use std::mem::{replace, swap};

/// 12 MiB.
const MOST_QUADS: usize = 1 << 18;
/// For what is drawn between two ribbons.
const SPARE_QUADS: usize = 256;

impl Batch {
    /// Makes room for so many quads without drawing those that wait, if it can.
    pub fn lengthen_for(&mut self, count: usize) {
        let wanted = self.quads.len() + count + SPARE_QUADS;
        if wanted <= self.quads.capacity() || wanted > MOST_QUADS || self.is_in_group || self.recording.is_on {
            return;
        }
        if !replace(&mut self.is_long, true) {
            self.long.clone_from(&self.quads);
            swap(&mut self.quads, &mut self.long);
        }
        self.quads.reserve(count + SPARE_QUADS);
    }

    pub(super) fn shorten(&mut self) {
        if replace(&mut self.is_long, false) {
            swap(&mut self.quads, &mut self.long);
        }
    }
}
