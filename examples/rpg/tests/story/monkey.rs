//! Random play.

use engine::{prelude::*, testing::Monkey};
use engine_tests::monkey_seeds;
use rpg::Rpg;

#[test]
fn the_monkey_finds_no_fault() {
    let monkey = |seed| Monkey::new(|| Rpg).seed(seed);
    for seed in monkey_seeds(2) {
        monkey(seed).without_drawing().run(2_000);
        if seed.is_multiple_of(2) {
            monkey(seed).options(Options::new().size((320, 180))).disturb_every(30).run(300);
        }
    }
}
