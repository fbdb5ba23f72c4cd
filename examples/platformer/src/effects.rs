//! Sounds and particles.

use engine::prelude::*;

#[service]
pub struct Sounds {
    pub jump: Sound,
    pub coin: Sound,
    pub stomp: Sound,
    pub hurt: Sound,
    pub flag: Sound,
    pub click: Sound,
}

#[hooks]
impl Sounds {
    fn new(content: &Content) -> engine::Result<Self> {
        let load = |name| content.load(format!("sounds/{name}.wav"));
        Ok(Self {
            jump: load("jump")?,
            coin: load("coin")?,
            stomp: load("stomp")?,
            hurt: load("hurt")?,
            flag: load("flag")?,
            click: load("click")?,
        })
    }
}

/// One burst of particles, which removes itself.
#[component(draw_order = 3)]
struct Puff(Particles);

pub fn puff(cx: &Context, position: Vec2, count: usize, color: Color, random: &Random) {
    let look = Particles::new().lifetime(0.25..=0.6).size(4.0, 0.5).color(color, color.with_alpha(0.6));
    let mut particles = look.speed(15.0..=20.0 + 4.0 * count as f32).gravity(vec2(0.0, 120.0));
    particles.burst(position, count, random);
    cx.add_component(Puff(particles));
}

#[hooks]
impl Puff {
    fn update(&mut self, time: &GameTime, this: &This) {
        self.0.advance(time);
        if self.0.is_empty() {
            this.remove();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }
}
