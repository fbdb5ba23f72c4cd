//! The monkey, against a plain `TestGame` that runs as many steps. At a ratio of 2 it runs half as many steps a second.
//!
//! An argument sets the number of steps, which is otherwise 50,000.

use asteroids::Asteroids;
use engine::{
    prelude::*,
    testing::{Monkey, TestGame},
};
use timing::compare_whole_process;

#[component]
struct Mover {
    position: Vec2,
    velocity: Vec2,
}

#[hooks]
impl Mover {
    fn update(&mut self, time: &GameTime) {
        self.position += self.velocity * time.delta_seconds();
    }
}

#[game]
struct Swarm {
    movers: u32,
    jumps: u32,
}

#[hooks]
impl Swarm {
    fn initialize(&self, random: &Random, cx: &Context) {
        for _ in 0..self.movers {
            cx.add_component(Mover { position: Vec2::ZERO, velocity: random.direction() });
        }
    }

    fn update(&mut self, keys: &Keyboard) {
        self.jumps += u32::from(keys.was_pressed(Key::Space));
    }
}

fn measure<G: Game>(title: &str, steps: u64, draws: bool, make_game: fn() -> G) {
    let mut plain = || {
        let setup = TestGame::setup(make_game());
        let mut test = if draws { setup.start() } else { setup.without_drawing().start() };
        test.steps(steps);
    };
    let monkey = if draws { Monkey::new(make_game) } else { Monkey::new(make_game).without_drawing() };
    let title = format!("{title}, {steps} steps");
    compare_whole_process(&title, &mut [("TestGame", &mut plain), ("Monkey", &mut || _ = monkey.run(steps))]);
}

fn main() -> engine::Result {
    let steps = std::env::args().nth(1).map_or(Ok(50_000), |steps| steps.parse())?;
    measure("an almost empty game", steps, false, || Swarm { movers: 0, jumps: 0 });
    measure("1,000 components", steps, false, || Swarm { movers: 1_000, jumps: 0 });
    measure("Asteroids", steps, false, Asteroids::default);
    measure("Asteroids, drawn", steps / 50, true, Asteroids::default);
    Ok(())
}
