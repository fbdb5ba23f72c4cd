use engine::{GameInfo, graphics::Rect, hooks, service};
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
#[service(plugin = "engine")]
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

// One impl for each kind of range, not one for each number, lets the compiler infer that an index is a `usize`.
impl<T: Number> Pick<T> for Range<T> {
    fn pick(self, random: &Random) -> T {
        T::below(self.start, self.end, random)
    }
}

impl<T: Number> Pick<T> for RangeInclusive<T> {
    fn pick(self, random: &Random) -> T {
        T::up_to(*self.start(), *self.end(), random)
    }
}

/// A type that ranges can be picked from. It is not reachable from outside either.
pub trait Number: Copy {
    fn below(start: Self, end: Self, random: &Random) -> Self;
    fn up_to(start: Self, last: Self, random: &Random) -> Self;
}

impl Number for f32 {
    fn below(start: f32, end: f32, random: &Random) -> f32 {
        Self::up_to(start, end.next_down(), random)
    }

    fn up_to(start: f32, last: f32, random: &Random) -> f32 {
        (start + (last - start) * random.unit()).min(last).max(start)
    }
}

fn pick_integer(start: i128, count: i128, random: &Random) -> i128 {
    start + ((u128::from(random.u64()) * count.max(0) as u128) >> 64) as i128
}

macro_rules! integer_ranges {
    ($($integer:ty),*) => {$(
        impl Number for $integer {
            fn below(start: Self, end: Self, random: &Random) -> Self {
                pick_integer(start as i128, end as i128 - start as i128, random) as Self
            }

            fn up_to(start: Self, last: Self, random: &Random) -> Self {
                pick_integer(start as i128, last as i128 - start as i128 + 1, random) as Self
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

    #[test]
    fn literals_in_a_range_need_no_suffix() {
        let random = Random::with_seed(1);
        assert_eq!((["a", "b"][random.range(1..2)], ["a", "b"][random.range(0..=0)]), ("b", "a"));
        assert_eq!(random.range(-2.0..=-2.0).abs(), 2.0);
    }
}
