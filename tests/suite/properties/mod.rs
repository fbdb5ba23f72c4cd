//! Random sequences against simple models. Each seed is fixed, and a failure names its seed.

mod bindings;
mod components;
mod input;
mod life;
mod releases;
mod saves;
mod sound;
mod time;
mod widgets;

use crate::support::*;

fn for_seeds(count: u64, check: impl Fn(&Random)) {
    for seed in 0..count {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&Random::with_seed(seed))));
        assert!(outcome.is_ok(), "with the seed {seed}");
    }
}

/// Anything from none to a stall, and often about a step.
fn frame_time(random: &Random) -> Duration {
    let micros = match random.range(0..10) {
        0 => 0,
        1 => random.range(0..600_000),
        2..=4 => random.range(0..50_000),
        _ => random.range(16_000..17_400),
    };
    Duration::from_micros(micros)
}
