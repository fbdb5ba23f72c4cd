//! macroquad itself has no particles, so these are sprites.

use ::scene::fountain::*;
use macroquad::{prelude::*, rand::gen_range};

struct Particle {
    position: Vec2,
    velocity: Vec2,
    age: f32,
}

pub struct Fountain {
    alive: Vec<Particle>,
    each_step: usize,
}

impl Fountain {
    pub fn running(count: usize) -> Self {
        let mut fountain = Self { alive: Vec::new(), each_step: count / STEPS_ALIVE };
        (0..STEPS_ALIVE).for_each(|_| fountain.step());
        fountain
    }

    pub fn step(&mut self) {
        self.alive.retain_mut(|particle| {
            particle.velocity.y += GRAVITY * STEP;
            particle.position += particle.velocity * STEP;
            particle.age += 1.0 / STEPS_ALIVE as f32;
            particle.age < 1.0
        });
        self.alive.extend((0..self.each_step).map(|_| {
            let velocity = Vec2::from_angle(gen_range(0.0, std::f32::consts::TAU)) * gen_range(SPEED[0], SPEED[1]);
            Particle { position: SOURCE.into(), velocity, age: 0.0 }
        }));
    }

    pub fn draw(&self, texture: &Texture2D) {
        for &Particle { position, age, .. } in &self.alive {
            let (size, left) = (SIZE[0] + (SIZE[1] - SIZE[0]) * age, 1.0 - age);
            let form = DrawTextureParams { dest_size: Some(Vec2::splat(size)), ..Default::default() };
            draw_texture_ex(
                texture,
                position.x - size / 2.0,
                position.y - size / 2.0,
                Color::new(1.0, left, left, left),
                form,
            );
        }
    }
}
