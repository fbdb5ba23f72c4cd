use crate::{
    Component, GameTime, Random,
    graphics::{Blend, Canvas, Color, Texture},
    hooks::{ComponentHooks, Draw, Update},
};
use glam::Vec2;
use std::{f32::consts::TAU, ops::RangeInclusive};

const MAX_PARTICLES: usize = 1 << 20;

/// Many short-lived specks of one look. Call `update` and `draw` yourself, or add it as a component.
///
/// ```
/// # use engine::prelude::*;
/// let mut sparks = Particles::new().speed(50.0..=200.0).gravity(vec2(0.0, 400.0)).color(Color::YELLOW, Color::RED);
/// sparks.burst(vec2(100.0, 100.0), 30, &Random::with_seed(1));
/// assert_eq!(sparks.len(), 30);
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    alive: Vec<Particle>,
    /// The part of a particle that `stream` still owes.
    owed: f32,
    lifetime: RangeInclusive<f32>,
    speed: RangeInclusive<f32>,
    direction: f32,
    spread: f32,
    gravity: Vec2,
    drag: f32,
    size: (f32, f32),
    color: (Color, Color),
    texture: Option<Texture>,
    blend: Option<Blend>,
}

#[derive(Clone, Copy, Debug)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    /// From 0 to 1.
    age: f32,
    ageing: f32,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            alive: Vec::new(),
            owed: 0.0,
            lifetime: 0.5..=1.0,
            speed: 50.0..=100.0,
            direction: 0.0,
            spread: TAU,
            gravity: Vec2::ZERO,
            drag: 0.0,
            size: (4.0, 4.0),
            color: (Color::WHITE, Color::WHITE.with_alpha(0.0)),
            texture: None,
            blend: None,
        }
    }
}

/// The look and the motion.
#[allow(clippy::return_self_not_must_use)]
impl Particles {
    /// None yet: white dots of 4 pixels that will fly every way, and fade within a second.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many seconds each lives.
    pub fn lifetime(self, seconds: RangeInclusive<f32>) -> Self {
        Self { lifetime: seconds, ..self }
    }

    /// How fast each starts.
    pub fn speed(self, speed: RangeInclusive<f32>) -> Self {
        Self { speed, ..self }
    }

    /// Sends them into a cone: its direction and its whole width, in radians.
    pub fn direction(self, direction: f32, spread: f32) -> Self {
        Self { direction, spread, ..self }
    }

    /// What is added to their velocity in a second.
    pub fn gravity(self, gravity: Vec2) -> Self {
        Self { gravity, ..self }
    }

    /// How fast they slow down: at 1, they keep about a third of their speed after a second.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Their width at birth and at death.
    pub fn size(self, from: f32, to: f32) -> Self {
        Self { size: (from, to), ..self }
    }

    /// Their colour at birth and at death.
    pub fn color(self, from: Color, to: Color) -> Self {
        Self { color: (from, to), ..self }
    }

    /// Draws each as this texture, tinted, in place of a dot.
    pub fn texture(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Draws them in this blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend: Some(blend), ..self }
    }
}

impl Particles {
    /// Adds some at once. About a million can be alive; any more are left out.
    pub fn burst(&mut self, position: Vec2, count: usize, random: &Random) {
        for _ in 0..count.min(MAX_PARTICLES - self.alive.len()) {
            let velocity = Vec2::from_angle(self.direction + self.spread * (random.unit() - 0.5))
                * random.range(self.speed.clone());
            self.alive.push(Particle {
                position,
                velocity,
                age: 0.0,
                ageing: random.range(self.lifetime.clone()).max(1e-3).recip(),
            });
        }
    }

    /// Adds this hook's share of so many a second.
    pub fn stream(&mut self, position: Vec2, per_second: f32, time: &GameTime, random: &Random) {
        let due = self.owed + per_second.max(0.0) * time.delta_seconds();
        self.owed = due.fract().max(0.0);
        self.burst(position, due as usize, random);
    }

    /// Moves them, and removes those whose time is up.
    pub fn update(&mut self, time: &GameTime) {
        let seconds = time.delta_seconds();
        let (kept, pull) = ((-self.drag * seconds).exp(), self.gravity * seconds);
        self.alive.retain_mut(|particle| {
            particle.velocity = particle.velocity * kept + pull;
            particle.position += particle.velocity * seconds;
            particle.age += particle.ageing * seconds;
            particle.age < 1.0
        });
    }

    /// Draws them, oldest first.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.scope(|canvas| {
            self.blend.into_iter().for_each(|blend| canvas.set_blend(blend));
            for &Particle { position, age, .. } in &self.alive {
                let (size, color) =
                    (self.size.0 + (self.size.1 - self.size.0) * age, self.color.0.lerp(self.color.1, age));
                match &self.texture {
                    Some(texture) => {
                        _ = canvas.sprite(texture, position).centered().scale(size / texture.size().x).tint(color)
                    }
                    None => _ = canvas.circle(position, size / 2.0, color),
                }
            }
        });
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.alive.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.alive.is_empty()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.alive.clear();
    }
}

impl Component for Particles {
    fn hooks(hooks: &mut ComponentHooks<Self>) {
        hooks.on(Update, Self::update).on(Draw, Self::draw);
    }
}
