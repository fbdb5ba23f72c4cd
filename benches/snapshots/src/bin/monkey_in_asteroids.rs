//! The monkey in a whole game.

use asteroids::Asteroids;
use snapshot_benches::{measure_monkey, steps_to_play};

fn main() -> engine::Result {
    let steps = steps_to_play()?;
    measure_monkey("Asteroids", steps, false, Asteroids::default);
    measure_monkey("Asteroids, drawn", steps / 50, true, Asteroids::default);
    Ok(())
}
