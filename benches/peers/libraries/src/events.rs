//! A step in which every listener gets every event.

use crate::{beside, idle_game};
use engine::prelude::*;
use std::hint::black_box;

struct Hit(u32);

#[component]
struct Target {
    number: u32,
    health: i32,
}

#[hooks]
impl Target {
    #[event]
    fn hit(&mut self, hit: &Hit) {
        if hit.0 == self.number {
            self.health -= 1;
        }
    }
}

pub fn time() {
    for (events, listeners) in [(5, 100), (200, 10_000)] {
        let (mut game, target) = (idle_game(), |number| Target { number, health: 0 });
        let mut plain = Vec::from_iter((0..listeners).map(target));
        (0..listeners).for_each(|number| _ = game.cx().add_component(target(number)));
        let theirs = || (0..events).for_each(|hit| black_box(&mut plain).iter_mut().for_each(|it| it.hit(&Hit(hit))));
        let ours = || {
            (0..events).for_each(|hit| game.cx().emit(Hit(hit)));
            game.step();
        };
        beside(&format!("{events} events to {listeners} listeners"), "a plain loop", theirs, ours);
    }
}
