//! Sorts places by a height that changes from frame to frame. Equal heights stay in the order of their places.

use super::radix::sort_by_upper_halves;
use std::ops::Range;

/// Mending the last order is given up once the items have moved this far on average.
const MOVES_EACH: usize = 1;
/// What a radix sort costs however short the list is, in such moves.
const SPARE_MOVES: usize = 512;

/// A key is a height in its upper half, and a place in its lower.
#[derive(Default)]
pub(super) struct YSort {
    /// As the last frame left them.
    keys: Vec<u64>,
    spare: Vec<u64>,
}

/// In the order of `f32::total_cmp`, but with one zero.
#[inline(always)]
pub(super) fn key(height: f32, place: usize) -> u64 {
    let bits = (height + 0.0).to_bits();
    u64::from(bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31)) << 32 | place as u64
}

impl YSort {
    pub fn forget(&mut self, count: usize) {
        self.keys.clear();
        self.keys.extend(0..count as u64);
        self.spare.resize(count, 0);
    }

    /// The ranges must be the same in each frame, until `forget`.
    pub fn sort(&mut self, places: Range<usize>, height: impl Fn(usize) -> f32) -> impl Iterator<Item = usize> {
        let (keys, spare) = (&mut self.keys[places.clone()], &mut self.spare[places.clone()]);
        if !mend(keys, &height) {
            keys.iter_mut().zip(places).for_each(|(slot, place)| *slot = key(height(place), place));
            sort_by_upper_halves(keys, spare);
        }
        keys.iter().map(|&key| key as u32 as usize)
    }
}

/// An insertion sort. False, with the keys spoilt, if too much has changed.
fn mend(keys: &mut [u64], height: impl Fn(usize) -> f32) -> bool {
    let mut moves = 0;
    for index in 0..keys.len() {
        let place = keys[index] as u32 as usize;
        let (key, mut gap) = (key(height(place), place), index);
        while gap > 0 && keys[gap - 1] > key {
            keys[gap] = keys[gap - 1];
            gap -= 1;
        }
        keys[gap] = key;
        moves += index - gap;
        if moves > index * MOVES_EACH + SPARE_MOVES {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_stable_sort_however_far_things_move() {
        let mut sort = YSort::default();
        let mut state = 5_u32;
        let mut unit = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 8) as f32 / (1 << 24) as f32
        };
        let mut heights = Vec::from_iter((0..3000).map(|_| (unit() * 80.0 - 40.0).floor()));
        heights[7..13].copy_from_slice(&[f32::NAN, f32::INFINITY, f32::MIN, -0.0, 0.0, 1e-40]);
        sort.forget(heights.len());
        for reach in [0.0, 0.0, 0.001, 0.01, 0.1, 30.0, 1e9, 0.0] {
            heights[13..].iter_mut().for_each(|height| *height += (unit() - 0.5) * reach);
            for places in [0..2900, 2900..2910, 2910..3000] {
                let mut expected = Vec::from_iter(places.clone());
                expected.sort_by(|&one, &other| (heights[one] + 0.0).total_cmp(&(heights[other] + 0.0)));
                assert_eq!(Vec::from_iter(sort.sort(places, |place| heights[place])), expected, "{reach}");
            }
        }
    }
}
