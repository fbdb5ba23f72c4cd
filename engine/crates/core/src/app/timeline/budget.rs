//! Keeps a set of snapshots within so much memory.
//!
//! Their sizes are estimated, which is the same in every run. An estimate cannot see into every type, so it also measures
//! how much the process grows while they are taken. Where that is far more, it limits their number.

use crate::{
    Context, Error, Result,
    base::weight::{Scales, Weight},
    platform::memory_in_use,
    world::SavedWorld,
};
use std::rc::Rc;

/// Other threads take and free memory meanwhile, so less than this above the estimate proves nothing.
const NOISE: usize = 64 << 20;
/// The same, where a type is known to have a heap that cannot be seen.
const NOISE_WITH_UNSEEN_HEAP: usize = 2 << 20;

/// For snapshots in memory that the process had already, which no measurement shows.
const LEAST_RESERVE: usize = 12 << 20;

/// A snapshot that a budget has paid for.
#[derive(Clone)]
pub(super) struct Held {
    pub world: Rc<SavedWorld>,
    weight: Rc<Weight>,
}

pub(super) struct Budget {
    most_bytes: usize,
    scales: Scales,
    count: usize,
    /// Those that are given up. They are dropped while the next is measured, as that may take their memory over.
    released: Vec<Held>,
    /// How much the process has grown through taking and dropping snapshots.
    growth: usize,
    size_at_start: Option<usize>,
    highest_estimate: usize,
    limit: Option<Limit>,
}

#[derive(Clone, Copy)]
struct Limit {
    count: usize,
    /// The growth at which it was set. Dropping small blocks gives nothing back to the system, so that may never fall.
    growth: usize,
}

impl Budget {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            most_bytes,
            scales: Scales::default(),
            count: 0,
            released: Vec::new(),
            growth: 0,
            size_at_start: None,
            highest_estimate: 0,
            limit: None,
        }
    }

    pub fn bytes(&self) -> usize {
        self.scales.bytes()
    }

    /// `other_bytes` is what the owner keeps beside the snapshots.
    pub fn is_exceeded(&self, other_bytes: usize) -> bool {
        self.bytes() + other_bytes > self.most_bytes || self.limit.is_some_and(|limit| self.count > limit.count)
    }

    pub fn take_snapshot(&mut self, cx: &mut Context) -> Result<Held> {
        let before = memory_in_use().unwrap_or(0);
        self.released.clear();
        let world = cx.snapshot()?;
        let after = memory_in_use().unwrap_or(0);

        let weight = world.weight();
        let noise = if weight.is_partly_unseen { NOISE_WITH_UNSEEN_HEAP } else { NOISE };
        let bytes = weight.alone().max(after.saturating_sub(before).saturating_sub(NOISE));
        if bytes > self.most_bytes {
            let mebibytes = bytes.div_ceil(1 << 20);
            return Err(Error::invalid(format!(
                "one snapshot takes {mebibytes} MiB; raise `rewind_mebibytes`, or mark large fields `#[transient]`"
            )));
        }
        let held = Held { world: Rc::new(world), weight: Rc::new(weight) };
        self.pay_for(&held);
        self.highest_estimate = self.highest_estimate.max(self.bytes());
        let growth_of_process = after.saturating_sub(*self.size_at_start.get_or_insert(before));
        self.growth = (self.growth + after).saturating_sub(before).min(growth_of_process);
        self.adjust_limit(noise);
        Ok(held)
    }

    pub fn pay_for(&mut self, held: &Held) {
        self.scales.put_on(&held.weight);
        self.count += 1;
    }

    fn adjust_limit(&mut self, noise: usize) {
        let reserve = (self.most_bytes / 8).max(LEAST_RESERVE);
        let allowed = self.most_bytes.saturating_sub(reserve).max(self.highest_estimate + noise);
        let tolerated = self.limit.map_or(allowed, |limit| limit.growth + allowed / 64);
        if self.growth > tolerated {
            let count = (self.count as f64 * allowed as f64 / self.growth as f64) as usize;
            self.limit = Some(Limit { count: count.saturating_sub(1), growth: self.growth });
        } else if self.growth < allowed / 4 * 3 {
            self.limit = None;
        }
    }

    pub fn release(&mut self, held: Held) {
        self.scales.take_off(&held.weight);
        self.count -= 1;
        self.released.push(held);
    }

    /// For when no snapshot may follow.
    pub fn drop_released(&mut self) {
        if !self.released.is_empty() {
            let before = memory_in_use().unwrap_or(0);
            self.released.clear();
            self.growth = (self.growth + memory_in_use().unwrap_or(0)).saturating_sub(before);
        }
    }
}
