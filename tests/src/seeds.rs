//! How long the monkey plays.

use std::time::{Duration, Instant};

/// The seeds for one of the monkey's tests: this many, counted from `MONKEY_SEED` or 0.
///
/// With `MONKEY_SECONDS` there are more, until that time has passed.
pub fn monkey_seeds(count: u64) -> impl Iterator<Item = u64> {
    let number = |name| std::env::var(name).map_or(0, |text| text.parse().expect("it is a whole number"));
    let first = number("MONKEY_SEED");
    let deadline = Instant::now() + Duration::from_secs(number("MONKEY_SECONDS"));
    (first..).take_while(move |seed| *seed < first + count || Instant::now() < deadline)
}
