//! These peers have no particles of their own, so each is a sprite.

use super::{Painter, cell};
use crate::fountain::*;
use std::f32::consts::TAU;

struct Particle {
    position: [f32; 2],
    velocity: [f32; 2],
    age: f32,
}

pub struct Fountain {
    alive: Vec<Particle>,
    each_step: usize,
    seed: u32,
}

impl Fountain {
    pub fn running(count: usize) -> Self {
        let mut fountain = Self { alive: Vec::new(), each_step: count / STEPS_ALIVE, seed: 1 };
        (0..STEPS_ALIVE).for_each(|_| fountain.step());
        fountain
    }

    fn step(&mut self) {
        self.alive.retain_mut(|Particle { position, velocity, age }| {
            velocity[1] += GRAVITY * STEP;
            *position = [0, 1].map(|axis| position[axis] + velocity[axis] * STEP);
            *age += 1.0 / STEPS_ALIVE as f32;
            *age < 1.0
        });
        let mut unit = || {
            self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (self.seed >> 8) as f32 / (1 << 24) as f32
        };
        self.alive.extend((0..self.each_step).map(|_| {
            let ((sin, cos), speed) = ((unit() * TAU).sin_cos(), SPEED[0] + (SPEED[1] - SPEED[0]) * unit());
            Particle { position: SOURCE, velocity: [cos * speed, sin * speed], age: 0.0 }
        }));
    }

    pub fn step_and_draw<P: Painter>(&mut self, painter: &mut P, sheet: &P::Texture, scroll: [f32; 2]) {
        self.step();
        for &Particle { position: [x, y], age, .. } in &self.alive {
            let (size, left) = (SIZE[0] + (SIZE[1] - SIZE[0]) * age, (255.0 - age * 255.0) as u8);
            let area = [x - size / 2.0 - scroll[0], y - size / 2.0 - scroll[1], size, size];
            painter.sprite(sheet, cell(0, 4), area, [255, left, left, left]);
        }
    }
}
