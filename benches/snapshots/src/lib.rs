//! What the benchmarks of the monkey share. Asteroids has a program of its own, since its services join any game.

use engine::{
    prelude::*,
    testing::{Monkey, TestGame},
};
use timing::compare_whole_process;

/// The program's argument, or else 50,000.
///
/// # Errors
///
/// If the argument is no whole number.
pub fn steps_to_play() -> engine::Result<u64> {
    Ok(std::env::args().nth(1).map_or(Ok(50_000), |steps| steps.parse())?)
}

/// Prints the monkey's time beside that of a plain `TestGame`. At a ratio of 2 it runs half as many steps a second.
pub fn measure_monkey<G: Game>(title: &str, steps: u64, draws: bool, make_game: fn() -> G) {
    let mut plain = || {
        let setup = TestGame::setup(make_game());
        let mut test = if draws { setup.start() } else { setup.without_drawing().start() };
        test.steps(steps);
    };
    let monkey = if draws { Monkey::new(make_game) } else { Monkey::new(make_game).without_drawing() };
    let title = format!("{title}, {steps} steps");
    compare_whole_process(&title, &mut [("TestGame", &mut plain), ("Monkey", &mut || _ = monkey.run(steps))]);
}
