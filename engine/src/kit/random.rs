use crate::{GameInfo, graphics::Rect, hooks, service};
use glam::{Vec2, vec2};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use std::{
    cell::RefCell,
    ops::{Range, RangeInclusive},
};

/// The service that gives random numbers. They are for games, not for secrets.
///
/// A seed gives the same numbers on every platform and in every release. It works through `&Random`.
///
/// ```
/// # use engine::prelude::*;
/// let random = Random::with_seed(7);
/// assert!((1..=6).contains(&random.range(1..=6)));
/// ```
#[service]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Random(RefCell<Pcg32>);

#[hooks]
impl Random {
    fn new(info: &GameInfo) -> Self {
        Self::with_seed(info.seed())
    }
}

impl Random {
    /// A generator of its own: for a level that must come out the same, whatever else drew numbers.
    pub fn with_seed(seed: u64) -> Self {
        Self(RefCell::new(Pcg32::new(seed, 54)))
    }

    /// Any `u64`.
    pub fn u64(&self) -> u64 {
        self.0.borrow_mut().next_u64()
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&self) -> f32 {
        (self.0.borrow_mut().next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number in a range of integers or of `f32`. An empty range gives its start.
    pub fn range<T>(&self, range: impl RandomRange<T>) -> T {
        range.pick(self)
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// An angle in radians.
    pub fn angle(&self) -> f32 {
        self.unit() * std::f32::consts::TAU
    }

    /// A vector of length 1.
    pub fn direction(&self) -> Vec2 {
        Vec2::from_angle(self.angle())
    }

    /// A point in a rectangle.
    pub fn point_in(&self, area: Rect) -> Vec2 {
        area.top_left() + area.size() * vec2(self.unit(), self.unit())
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.range(0..=last)));
    }
}

/// A range that [`Random::range`] can pick a `T` from.
pub trait RandomRange<T>: Pick<T> {}

impl<T, R: Pick<T>> RandomRange<T> for R {}

/// Not reachable from outside, so that no other crate implements it.
pub trait Pick<T> {
    fn pick(self, random: &Random) -> T;
}

impl Pick<f32> for Range<f32> {
    fn pick(self, random: &Random) -> f32 {
        (self.start..=self.end.next_down()).pick(random)
    }
}

impl Pick<f32> for RangeInclusive<f32> {
    fn pick(self, random: &Random) -> f32 {
        let (start, end) = self.into_inner();
        (start + (end - start) * random.unit()).min(end).max(start)
    }
}

fn pick_integer(start: i128, count: i128, random: &Random) -> i128 {
    start + ((u128::from(random.u64()) * count.max(0) as u128) >> 64) as i128
}

macro_rules! integer_ranges {
    ($($integer:ty),*) => {$(
        impl Pick<$integer> for Range<$integer> {
            fn pick(self, random: &Random) -> $integer {
                pick_integer(self.start as i128, self.end as i128 - self.start as i128, random) as $integer
            }
        }

        impl Pick<$integer> for RangeInclusive<$integer> {
            fn pick(self, random: &Random) -> $integer {
                pick_integer(*self.start() as i128, *self.end() as i128 - *self.start() as i128 + 1, random) as $integer
            }
        }
    )*};
}

integer_ranges!(i8, i16, i32, i64, u8, u16, u32, u64, usize);

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn a_seed_gives_the_published_numbers_of_pcg32() {
        assert_eq!(Random::with_seed(42).u64(), 0x7b47_f409_a15c_02b7);
    }

    #[test]
    fn ranges_reach_both_ends_and_nothing_else() {
        let random = Random::with_seed(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| random.range(-2..=2)).collect();
        assert_eq!(Vec::from_iter(seen), [-2, -1, 0, 1, 2]);
        assert_eq!((random.range(3..3), random.range(2.0..2.0), random.pick::<u8>(&[])), (3, 2.0, None));
        assert_ne!(random.range(0..=u64::MAX), random.range(0..=u64::MAX));
    }
}
