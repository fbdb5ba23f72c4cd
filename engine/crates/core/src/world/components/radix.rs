//! Sorts long lists by keys of 32 bits, in a few passes over them.

const MOST_DIGIT_BITS: u32 = 11;
/// A shorter list is sorted as fast by comparing.
const WORTH_PASSES: usize = 256;

/// Sorts by the upper halves, and keeps equal ones in their order. `spare` is as long as `keys`.
pub(super) fn sort_by_upper_halves(keys: &mut [u64], spare: &mut [u64]) {
    let upper = |key: &u64| (key >> 32) as u32;
    let Some(first) = keys.first().map(upper) else { return };
    let (least, most, differing) = keys.iter().map(upper).fold((first, first, 0), |(least, most, differing), key| {
        (least.min(key), most.max(key), differing | (key ^ first))
    });
    // Only the bits in which the keys differ need passes.
    let (lowest_bit, end_bit) = (differing.trailing_zeros(), u32::BITS - (most - least).leading_zeros());
    let bits = end_bit.saturating_sub(lowest_bit);
    let passes = bits.div_ceil(MOST_DIGIT_BITS);
    let digit_bits = bits.div_ceil(passes.max(1));
    let (mut from, mut to) = (keys, spare);
    for pass in 0..passes {
        let (shift, mask) = (lowest_bit + pass * digit_bits, ((1 << digit_bits) - 1) % (1 << MOST_DIGIT_BITS));
        let digit = |key: &u64| ((upper(key) - least) >> shift) as usize & mask;
        let mut starts = [0_u32; 1 << MOST_DIGIT_BITS];
        from.iter().for_each(|key| starts[digit(key)] += 1);
        starts[..=mask].iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for key in &*from {
            let next = &mut starts[digit(key)];
            to[*next as usize] = *key;
            *next += 1;
        }
        (from, to) = (to, from);
    }
    if passes % 2 == 1 {
        to.copy_from_slice(from);
    }
}

/// Brings a long list into the order that a comparing sort is about to ask for, which then only has to check it.
pub(super) struct Presort<T> {
    keys: Vec<u64>,
    spare: Vec<u64>,
    items: Vec<T>,
}

impl<T> Default for Presort<T> {
    fn default() -> Self {
        Self { keys: Vec::new(), spare: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Presort<T> {
    /// Equal keys keep their order.
    pub fn by(&mut self, items: &mut [T], key: impl Fn(&T) -> u32) {
        if items.len() < WORTH_PASSES {
            return;
        }
        self.keys.clear();
        self.keys.extend(items.iter().zip(0..).map(|(item, place)| u64::from(key(item)) << 32 | place));
        self.rearrange(items);
    }

    fn rearrange(&mut self, items: &mut [T]) {
        if self.keys.is_sorted() {
            return;
        }
        self.spare.resize(items.len(), 0);
        sort_by_upper_halves(&mut self.keys, &mut self.spare);
        self.items.clear();
        self.items.extend_from_slice(items);
        items.iter_mut().zip(&self.keys).for_each(|(item, &key)| *item = self.items[key as u32 as usize]);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_a_stable_sort_whichever_bits_differ() {
        let mut state = 9_u32;
        for (bits, shift) in (0..=32).flat_map(|bits| (0..=32 - bits).map(move |shift| (bits, shift))) {
            let base = state;
            let mut keys = Vec::from_iter((0..state % 200).map(|place| {
                state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let offset = (u64::from(state) >> (32 - bits) << shift) as u32;
                u64::from(base.wrapping_add(offset)) << 32 | u64::from(place)
            }));
            state = state.wrapping_add(77);
            let (mut expected, mut spare) = (keys.clone(), keys.clone());
            expected.sort_unstable();
            super::sort_by_upper_halves(&mut keys, &mut spare);
            assert_eq!(keys, expected, "{bits} bits from {shift}");
        }
    }
}
