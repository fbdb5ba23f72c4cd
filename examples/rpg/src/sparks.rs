//! The specks that fly from blows and from what breaks.

use engine::prelude::*;

#[component(layer = "glow")]
pub struct Sparks {
    pub embers: Particles,
    pub dust: Particles,
}

#[hooks]
impl Sparks {
    fn new() -> Self {
        let specks = Particles::new().lifetime(0.2..=0.5).drag(4.0);
        let dust = Color::hex(0xb8a8a0);
        Self {
            embers: specks.clone().speed(40.0..=110.0).size(2.5, 0.5).color(Color::hex(0xfff0a8), Color::hex(0xf0502a)),
            dust: specks.speed(10.0..=50.0).size(4.0, 1.0).color(dust.with_alpha(0.8), dust.with_alpha(0.0)),
        }
    }

    fn update(&mut self, time: &GameTime) {
        self.embers.advance(time);
        self.dust.advance(time);
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.dust.draw(canvas);
        self.embers.draw(canvas);
    }
}
