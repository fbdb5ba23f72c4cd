//! Sparks: from what breaks, and from the ship's engine.

use crate::{sounds::Noise, space::Body};
use engine::prelude::*;

pub const FLAME: Color = Color::hex(0xffa13d);

#[component(draw_order = -1)]
struct Spark {
    body: Body,
    color: Color,
    /// From 1 down to 0.
    life: f32,
    lifetime: f32,
}

pub fn explode(cx: &Context, broken: &Body, sparks: u32, color: Color, random: &Random) {
    cx.emit(Noise::Blast(broken.position, broken.radius));
    cx.emit(screen_fx::Shake(sparks as f32 / 80.0));
    for _ in 0..sparks {
        let outwards = random.direction() * random.range(0.15..1.0);
        let body = Body {
            position: broken.position + outwards * broken.radius,
            velocity: broken.velocity * 0.5 + outwards * 260.0,
            radius: 0.0,
        };
        cx.add_component(Spark { body, color, life: 1.0, lifetime: random.range(0.4..1.3) });
    }
}

pub fn exhaust(cx: &Context, position: Vec2, velocity: Vec2, random: &Random) {
    let body = Body { position, velocity: velocity + random.direction() * 40.0, radius: 0.0 };
    cx.add_component(Spark { body, color: FLAME, life: 1.0, lifetime: 0.35 });
}

#[hooks]
impl Spark {
    fn update(&mut self, time: &GameTime, this: &This) {
        self.body.drift(time);
        self.body.velocity *= 1.0 - 1.8 * time.delta_seconds();
        self.life -= time.delta_seconds() / self.lifetime;
        if self.life <= 0.0 {
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (at, color) = (self.body.position, self.color.with_alpha(self.life));
        canvas.line(at, at - self.body.velocity * 0.04, color).thickness(2.0).round_ends();
    }
}
