//! What a `for` loop keeps while it waits. A range stays a range, and anything else becomes a list.

use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, ops::RangeInclusive};

const MOST_ITEMS: usize = 1_000_000;

/// # Panics
///
/// If there are too many. That ends the game with an error, as in any hook.
#[track_caller]
pub fn items_of<I: IntoIterator>(items: I) -> VecDeque<I::Item> {
    let items = VecDeque::from_iter(items.into_iter().take(MOST_ITEMS + 1));
    assert!(
        items.len() <= MOST_ITEMS,
        "a `for` loop that waits lists its items first, and this one has over a million; use a plain range, or `loop`"
    );
    items
}

/// `a..=b`. serde would forget that a plain one has given its last item.
#[derive(Clone, Serialize, Deserialize)]
pub struct Through<T>(pub Option<RangeInclusive<T>>);

impl<T: PartialOrd> Iterator for Through<T>
where
    RangeInclusive<T>: Iterator<Item = T>,
{
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let item = self.0.as_mut()?.next();
        self.0.take_if(|range| range.is_empty());
        item
    }
}
