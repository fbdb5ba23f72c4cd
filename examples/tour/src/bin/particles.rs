//! A fire whose options are in assets/fire.json, which can be edited while it burns; a portal; and spinning coins.

use engine::{kit::Emitter, prelude::*};
use std::f32::consts::PI;

#[game(size = (640, 360), clear_color = Color::hex(0x12141f))]
struct Camp {
    fire: Particles,
    portal: Particles,
    coins: Particles,
}

#[hooks]
impl Camp {
    fn new(content: &Content) -> engine::Result<Self> {
        let portal =
            Particles::new().emitter(Emitter::Ring(85.0)).outwards().direction(PI - 0.9, 0.2).speed(60.0..=90.0);
        let portal = portal.size(0.0, 1.0).size_at(0.2, 7.0).color(Color::CYAN, Color::MAGENTA).blend(Blend::Add);
        let coins = Particles::new().texture(content.load("coin.png")?).size(32.0, 32.0).frames(4, 1).frame_rate(10.0);
        let coins = coins.direction(-PI / 2.0, 0.5).speed(380.0..=520.0).gravity(vec2(0.0, 600.0)).lifetime(1.4..=1.6);
        let coins = coins.color_at(0.8, Color::WHITE).spin(-4.0..=4.0);
        Ok(Self { fire: Particles::from_effect(&content.load("fire.json")?), portal, coins })
    }

    fn update(&mut self, time: &GameTime, random: &Random) {
        self.fire.stream(vec2(110.0, 290.0), 260.0, time, random);
        self.portal.stream(vec2(320.0, 180.0), 900.0, time, random);
        self.coins.stream(vec2(530.0, 320.0), 24.0, time, random);
        for particles in [&mut self.fire, &mut self.portal, &mut self.coins] {
            particles.advance(time);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        for particles in [&self.fire, &self.portal, &self.coins] {
            particles.draw(canvas);
        }
    }
}

fn main() -> engine::Result {
    Camp::unbuilt().run()
}
