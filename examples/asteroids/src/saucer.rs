//! The saucer that keeps a careful player from dawdling.

use crate::{
    bullet::{Bullet, Side},
    debris,
    score::Score,
    ship::Ship,
    space::{self, Body},
};
use engine::prelude::*;

pub(crate) const COLOR: Color = Color::hex(0x8dff8a);
const POINTS: u32 = 500;
const SPEED: f32 = 130.0;
const HULL: [Vec2; 6] =
    [vec2(-26.0, 2.0), vec2(-12.0, -6.0), vec2(12.0, -6.0), vec2(26.0, 2.0), vec2(12.0, 10.0), vec2(-12.0, 10.0)];

/// A saucer, which crosses the field once.
#[component(draw_order = 1)]
pub struct Saucer {
    /// Where it is.
    pub body: Body,
    /// Set by a bullet that hits it.
    pub struck: bool,
    /// How far its shots stray, in radians.
    inaccuracy: f32,
    reload: f32,
    age: f32,
}

impl Saucer {
    /// At the edge of the field. It aims better in later waves.
    pub fn entering(wave: u32, random: &Random) -> Self {
        let velocity = vec2(if random.chance(0.5) { SPEED } else { -SPEED }, 0.0);
        let body = Body { position: vec2(0.0, random.range(100.0..space::SIZE.y - 100.0)), velocity, radius: 20.0 };
        Self { body, struck: false, inaccuracy: 0.7 / wave.max(1) as f32, reload: 1.5, age: 0.0 }
    }
}

#[hooks]
impl Saucer {
    fn update(&mut self, time: &GameTime, cx: &Context, this: &This, score: &mut Score, random: &Random) {
        self.age += time.delta_seconds();
        self.reload -= time.delta_seconds();
        self.body.velocity.y = 90.0 * (self.age * 1.6).sin();
        self.body.drift(time);
        if let Some(ship) = cx.get_component::<Ship>().filter(|_| self.reload <= 0.0) {
            self.reload = 1.3;
            let aim = self.body.way_to(ship.body.position).to_angle() + random.range(-self.inaccuracy..self.inaccuracy);
            cx.add_component(Bullet::new(Side::Saucer, self.body.position, Vec2::from_angle(aim), Vec2::ZERO));
        }
        if self.struck {
            score.add(POINTS);
            debris::explode(cx, &self.body, 40, COLOR, random);
        }
        if self.struck || self.age > space::SIZE.x / SPEED {
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas, time: &GameTime) {
        // It grows out of the edge where it appears, and shrinks back into it.
        let size = (self.age.min(space::SIZE.x / SPEED - self.age) * 3.0).clamp(0.0, 1.0);
        self.body.draw(canvas, time, |canvas| {
            canvas.scale(size);
            canvas.circle(vec2(0.0, -6.0), 10.0, COLOR).outline(2.0);
            space::draw_hull(canvas, &HULL, COLOR);
            canvas.line(HULL[0], HULL[3], COLOR);
        });
    }
}
