//! A sort for short lists, and those that are seldom sorted. The standard library's is 5 to 10 kB of code for each use.

use std::cmp::Ordering;

/// As `sort_by_key`, through one copy of the sorting code.
pub(crate) fn sort_compactly<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_compactly_by(items, |one, other| key(one).cmp(&key(other)));
}

/// The same for `sort_by`.
pub(crate) fn sort_compactly_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps_that_sort(items.len(), &|one, other| compare(&items[one], &items[other]));
    for (place, source) in swaps.into_iter().enumerate() {
        items.swap(place, source);
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    for place in 0..count {
        // An item from an earlier place has been swapped away by now.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_what_a_stable_sort_does() {
        let mut random = 1_u32;
        for count in 0..200 {
            let mut items = Vec::from_iter((0..count).map(|place| {
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                (random >> 28, place)
            }));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_compactly(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
