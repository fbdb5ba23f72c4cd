//! A rollback of 8 steps in a real match, beside 8 plain steps of the same world.

use engine::{
    netplay::*,
    physics::*,
    prelude::*,
    scene::Transform,
    testing::{TestGame, TestNetwork},
};
use std::{cell::RefCell, time::Duration};

const STEP: Duration = Duration::from_nanos(16_666_667);
const STEPS: u32 = 8;
const SIDE: f32 = 400.0;

#[derive(Actions, Clone, Copy)]
enum Action {
    #[bind(Key::Space)]
    Stir,
}

#[game(plugins = [])]
struct Tank;

#[hooks]
impl Tank {
    fn configure(&mut self, services: &mut Services) {
        services.add_players::<Action>();
    }

    fn initialize(&self, random: &Random, cx: &Context) {
        let place = || Transform::at(vec2(random.range(-SIDE..SIDE), random.range(-SIDE..SIDE)) / 2.0);
        (0..800).for_each(|_| _ = cx.add_component(Mote { at: place(), velocity: random.direction() }));
        (0..200).for_each(|_| _ = cx.add_component(Ball { at: place(), body: Body::dynamic(Shape::circle(8.0)) }));
    }
}

#[component]
struct Mote {
    #[transform]
    at: Transform,
    velocity: Vec2,
}

#[hooks]
impl Mote {
    fn update(&mut self) {
        self.velocity -= self.at.position / SIDE;
        self.at.position += self.velocity;
    }
}

#[component]
struct Ball {
    #[transform]
    at: Transform,
    #[body]
    body: Body,
}

#[hooks]
impl Ball {
    /// They swirl in a heap, so that none falls asleep.
    fn update(&mut self) {
        self.body.velocity = self.body.velocity * 0.98 - self.at.position * 0.05 + self.at.position.perp() * 0.01;
    }
}

fn main() -> engine::Result {
    let [mut plain, mut host, guest] = [(); 3].map(|()| TestGame::setup(Tank).without_drawing().start());
    let (network, guest) = (TestNetwork::new(0), RefCell::new(guest));
    host.service::<Netplay>().host_on(network.socket(), 2)?;
    guest.borrow().service::<Netplay>().join_on(network.socket(), 0)?;
    // The guest's key changes in every step, so each of the host's turns corrects so many steps, and then runs one more.
    let move_guest = || {
        let mut guest = guest.borrow_mut();
        let is_down = guest.service::<Keyboard>().is_down(Key::Space);
        if is_down { guest.release(Key::Space) } else { guest.press(Key::Space) }.step();
        network.advance(STEP);
    };
    network.set_delay(STEP * STEPS);
    for _ in 0..600 {
        host.step();
        move_guest();
    }
    plain.steps(600);

    let before = host.service::<Netplay>().stats();
    let mut works: [timing::Work; 3] = [
        ("9 plain steps", &mut || _ = plain.steps(u64::from(STEPS) + 1)),
        ("a turn with a rollback", &mut || _ = host.step()),
        ("a turn with none", &mut { move_guest }),
    ];
    timing::compare("1,000 components, of which 200 are bodies", 1, &mut works);
    let after = host.service::<Netplay>().stats();
    let (turns, repeated) = (after.steps - before.steps, after.repeated_steps - before.repeated_steps);
    println!("Each turn repeated {:.2} steps.", repeated as f64 / f64::from(turns));
    Ok(())
}
