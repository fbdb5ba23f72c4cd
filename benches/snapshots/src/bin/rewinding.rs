//! Steps of Asteroids' demo, with and without a history. Two runs without one show the noise.

use asteroids::Asteroids;
use engine::{prelude::*, testing::TestGame};
use timing::compare;

fn main() {
    for (title, draws, calls) in [("a step", false, 1024), ("a step and its frame", true, 32)] {
        let [mut off, mut also_off, mut on] = [0.0, 0.0, 10.0].map(|seconds| {
            let setup = TestGame::setup(Asteroids::default()).options(Options::new().rewind(seconds));
            let mut test = if draws { setup.start() } else { setup.without_drawing().start() };
            test.steps(700);
            test
        });
        let mut works: [timing::Work<'_>; 3] = [
            ("off", &mut || _ = off.step()),
            ("off, again", &mut || _ = also_off.step()),
            ("rewind = 10", &mut || _ = on.step()),
        ];
        compare(title, calls, &mut works);
    }
}
