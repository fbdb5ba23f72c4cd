//! The monkey in two simple games.

use engine::prelude::*;
use snapshot_benches::{measure_monkey, steps_to_play};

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

#[game(plugins = [])]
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

fn main() -> engine::Result {
    let steps = steps_to_play()?;
    measure_monkey("an almost empty game", steps, false, || Swarm { movers: 0, jumps: 0 });
    measure_monkey("1,000 components", steps, false, || Swarm { movers: 1_000, jumps: 0 });
    Ok(())
}
