//! The particles of `particles` and `rpg`.

use engine::prelude::*;
use scene::fountain::*;
use std::time::Duration;

pub fn running(count: usize, texture: &Texture, random: &Random) -> Particles {
    let seconds = STEP * STEPS_ALIVE as f32;
    let mut particles = Particles::new()
        .lifetime(seconds..=seconds)
        .speed(SPEED[0]..=SPEED[1])
        .gravity(vec2(0.0, GRAVITY))
        .size(SIZE[0], SIZE[1])
        .color(Color::WHITE, Color::RED.with_alpha(0.0))
        .texture(texture.clone());
    (0..STEPS_ALIVE).for_each(|_| step(&mut particles, count, random));
    particles
}

pub fn step(particles: &mut Particles, count: usize, random: &Random) {
    particles.advance_by(Duration::from_secs_f32(STEP));
    particles.burst(SOURCE.into(), count / STEPS_ALIVE, random);
}
