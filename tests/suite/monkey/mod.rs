//! The monkey: that it finds faults which were put into small games, and that it finds none in the engine.

mod differences;
mod faults;
mod playing;
mod world;

use crate::support::*;
use engine::testing::Monkey;

fn monkey_for<G: Game>(make_game: impl Fn() -> G + Send + Sync + 'static) -> Monkey<G> {
    capture_log();
    Monkey::new(make_game)
}
